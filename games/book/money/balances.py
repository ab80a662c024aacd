"""Balances over time, in a bounded number of points."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from typing import NamedTuple

from django.db.models import F, Max, Min, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from games.book import memo
from games.book.money.ledger import TAKES_BACK, VOID
from games.book.nights import Night, spans
from games.book.people import Party, People
from games.book.recalls import recalled
from games.book.units import Unit
from games.models import LedgerEntry, Table

MOST_POINTS = 60


@dataclass(frozen=True, slots=True)
class Course:
    began: datetime
    ended: datetime
    lines: list[tuple[Party, list[int]]]  # Each starts at zero, and has a balance after each step.
    widest: list[str]  # Party refs, the largest swing first.


class _Stretch(NamedTuple):
    began: datetime
    ended: datetime
    steps: list[dict[str, int]]  # Changes, by player.


def course(table: Table, people: People, unit: Unit, nights: list[Night]) -> Course | None:
    """Every party's balance over time. Stakes count when their pool is paid."""
    if not (stretches := [each for each in _stretches(table, unit, nights) if each]):
        return None
    steps = [step for stretch in stretches for step in stretch.steps]
    changes: dict[str, Counter[int]] = defaultdict(Counter)
    for point, step in enumerate(steps):
        for player, change in step.items():
            changes[people.party(player)][point] += change
    lines = [
        (party, list(accumulate((changes[party.ref][point] for point in range(len(steps))), initial=0)))
        for party in people.parties()
        if party.ref in changes
    ]
    widest = sorted(lines, key=lambda line: -max(map(abs, line[1])))
    return Course(stretches[0].began, stretches[-1].ended, lines, [party.ref for party, _line in widest])


def _stretches(table: Table, unit: Unit, nights: list[Night]) -> list[_Stretch | None]:
    """The chart's two stretches: earlier nights, then the latest. Each gets half of the points."""
    entries = table.entries.filter(unit=unit.name, decimals=unit.decimals).exclude(
        recalled(table.games.all())
    )
    past, _latest = spans(nights)
    if past is None:
        return [_stretch(entries, MOST_POINTS)]
    earlier = Q(pool=None, at__lt=past.until) | Q(pool__paid_at__lt=past.until)

    def add_up_the_past() -> tuple[_Stretch | None, int]:
        first_since = table.entries.exclude(earlier).aggregate(first=Min("number"))["first"]
        return _stretch(entries.filter(earlier), MOST_POINTS // 2), first_since or table.entries.count()

    stretch, first = memo.remember(table.id, "balances", (past, unit), add_up_the_past)
    return [stretch, _stretch(entries.filter(number__gte=first).exclude(earlier), MOST_POINTS // 2)]


def _stretch(entries: QuerySet[LedgerEntry], most: int) -> _Stretch | None:
    entries = entries.filter(Q(pool=None) | Q(pool__paid_at__isnull=False)).exclude(VOID | TAKES_BACK)
    span = entries.aggregate(first=Min("version"), last=Max("version"), began=Min("at"), ended=Max("at"))
    if span["first"] is None:
        return None
    payout = (
        LedgerEntry.objects.filter(pool=OuterRef("pool"), share__gte=0)
        .order_by("-share")
        .values("version")[:1]
    )
    moment = Coalesce(Subquery(payout), F("version")) - span["first"]
    stride = (span["last"] - span["first"]) // (most - 1) + 1
    pointed = entries.filter(version__lte=span["last"]).annotate(point=moment / stride)
    changes: dict[int, dict[str, int]] = defaultdict(dict)
    for point, player, change in pointed.values_list("point", "player").annotate(Sum("amount")):
        changes[point][player] = change
    return _Stretch(span["began"], span["ended"], [changes[point] for point in sorted(changes)])
