"""Balances over time, in a bounded number of points."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate

from django.db.models import F, Max, Min, OuterRef, Q, Subquery, Sum
from django.db.models.functions import Coalesce

from games.book.people import Party, People
from games.book.units import Unit
from games.models import LedgerEntry, Table

MOST_POINTS = 60
MOST_LINES = 8


@dataclass(frozen=True, slots=True)
class Course:
    times: list[datetime]
    lines: list[tuple[Party, list[int]]]  # Each starts at zero, and has a balance for each of the times.
    left_out: int


def course(table: Table, people: People, unit: Unit) -> Course | None:
    """The parties whose balances have swung furthest. Stakes count when their pool is paid."""
    entries = table.entries.filter(
        Q(pool=None) | Q(pool__paid_at__isnull=False), unit=unit.name, decimals=unit.decimals
    )
    span = entries.aggregate(first=Min("version"), last=Max("version"), began=Min("at"))
    if span["first"] is None:
        return None
    payout = LedgerEntry.objects.filter(pool=OuterRef("pool"), share=0).values("version")
    moment = Coalesce(Subquery(payout), F("version")) - span["first"]
    stride = (span["last"] - span["first"]) // (MOST_POINTS - 1) + 1
    steps = entries.filter(version__lte=span["last"]).annotate(point=moment / stride)
    times: dict[int, datetime] = {}
    changes: dict[str, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for point, player, change, at in steps.values_list("point", "player").annotate(Sum("amount"), Max("at")):
        times[point] = max(at, times.get(point, at))
        changes[people.party(player)][point] += change
    points = sorted(times)
    lines = [
        (party, list(accumulate((changes[party.ref][point] for point in points), initial=0)))
        for party in people.parties()
        if party.ref in changes
    ]
    widest = sorted(lines, key=lambda line: -max(map(abs, line[1])))[:MOST_LINES]
    shown = [line for line in lines if line in widest]
    return Course([span["began"], *(times[point] for point in points)], shown, len(lines) - len(shown))
