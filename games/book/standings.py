"""Each person's figures, for the latest night and for all time."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeAlias

from django.db.models import Avg, Count, Min, Q, QuerySet, Sum

from games.book import memo
from games.book.accuracy import SUMS, Accuracy, effort_in, overall
from games.book.money.ledger import VOID
from games.book.nights import Night, Span, spans
from games.book.people import People
from games.book.recalls import recalled
from games.book.units import Unit
from games.engine.formats import REFEREES
from games.engine.rules import Rules
from games.models import Game, LedgerEntry, Player, Pool, Seat, Table, Turn
from games.solver.review.puzzles import Effort

# A turn that was cut short or finished by the stand-in is not the player's, and a tie-break adds to nothing.
OWN_TURN = Q(stand_in=False, round__tie_break=False) & ~Q(reason="left")
UNSCORED = [kind for kind, referee in REFEREES.items() if not referee.scored]

Sums: TypeAlias = dict[str, Any]  # Some of one player's figures, over one span.


@dataclass(slots=True)
class Standing:
    player: Player
    wins: int = 0
    draws: int = 0
    losses: int = 0
    boxes_shut: int = 0
    scored: int = 0  # The turns that count towards the mean and the best.
    mean: float | None = None
    best: int | None = None
    net: int = 0  # In the table's present unit.
    stakes: dict[Unit, int] = field(default_factory=dict)  # In each unit that they have played for.
    luck: float | None = None
    choices: float | None = None
    earlier: Effort = field(default_factory=Effort)
    latest: Effort = field(default_factory=Effort)  # On the latest night.

    @property
    def accuracy(self) -> Accuracy | None:
        return overall(self.earlier, self.latest)

    def add(self, sums: Sums) -> None:
        self.wins += sums.get("wins", 0)
        self.draws += sums.get("draws", 0)
        self.losses += sums.get("losses", 0)
        self.boxes_shut += sums.get("shut", 0)
        if "net" in sums:
            unit = Unit(sums["unit"], sums["decimals"])
            self.stakes[unit] = self.stakes.get(unit, 0) + sums["net"]
        if sums.get("all_luck") is not None:
            self.luck = (self.luck or 0) + sums["all_luck"]
            self.choices = (self.choices or 0) + sums["all_choices"]
        if count := sums.get("scored"):
            self.mean = ((self.mean or 0) * self.scored + sums["mean"] * count) / (self.scored + count)
            self.best = sums["best"] if self.best is None else min(self.best, sums["best"])
            self.scored += count


class Standings(NamedTuple):
    latest: list[Standing]  # Empty if the table has had only one night.
    all_time: list[Standing]
    has_accuracy: bool


def latest_rules(table: Table) -> Rules | None:
    """The house rules under which scores are compared: those of the last game that had scores."""
    game = table.games.exclude(kind__in=UNSCORED).order_by("-number").first()
    return game.rules if game else None


def under(rules: Rules | None, games: QuerySet[Game]) -> QuerySet[Game]:
    return games.exclude(kind__in=UNSCORED).filter(rules_key=(rules or Rules()).key)


def standings(
    table: Table, people: People, unit: Unit, rules: Rules | None, nights: list[Night]
) -> Standings:
    past, night = spans(nights)
    latest, earlier = _sums(table, rules, night), []
    if past:
        inputs = past, rules, table.games.filter(reviewed=True, ended_at__lt=past.until).count()
        earlier = memo.remember(table.id, "standings", inputs, lambda: _sums(table, rules, past))
    all_time = _ranked(people, unit, latest, earlier)
    tonight = _ranked(people, unit, latest) if past else []
    return Standings(tonight, all_time, any(row.accuracy for row in all_time))


def _ranked(
    people: People, unit: Unit, latest: Iterable[Sums], earlier: Iterable[Sums] = ()
) -> list[Standing]:
    found: dict[str, Standing] = {}

    def add(sums: Sums) -> Standing:
        player = people[sums["player"]]
        found.setdefault(player.id, Standing(player)).add(sums)
        return found[player.id]

    for sums in earlier:
        add(sums).earlier += effort_in(sums)
    for sums in latest:
        add(sums).latest += effort_in(sums)
    for each in found.values():
        each.net = each.stakes.get(unit, 0)
    return sorted((each for each in found.values() if each.player is not people.kitty), key=_rank)


def _rank(each: Standing) -> tuple[object, ...]:
    return -each.wins, -each.draws, -each.net, each.mean is None, each.mean or 0, each.player.name


def _sums(table: Table, rules: Rules | None, span: Span) -> list[Sums]:
    return [*_results(table, span), *_scores(table, rules, span), *_stakes(table, span)]


def _results(table: Table, span: Span) -> QuerySet[Any, Any]:
    return (
        Seat.objects.filter(span.covers("game__ended_at", "game"), game__table=table)
        .values("player")
        .annotate(
            wins=Count("pk", filter=Q(result="win")),
            draws=Count("pk", filter=Q(result="draw")),
            losses=Count("pk", filter=Q(result="loss")),
            all_luck=Sum("luck"),
            all_choices=Sum("choices"),
            **SUMS,
        )
    )


def _scores(table: Table, rules: Rules | None, span: Span) -> QuerySet[Any, Any]:
    comparable = OWN_TURN & Q(round__game__in=under(rules, table.games.filter(number__gte=span.first_game)))
    return (
        Turn.objects.filter(span.covers("round__ended_at", "round__game"), round__game__table=table)
        .values("player")
        .annotate(
            shut=Count("pk", filter=OWN_TURN & Q(score=0)),
            scored=Count("pk", filter=comparable),
            mean=Avg("score", filter=comparable),
            best=Min("score", filter=comparable),
        )
    )


def _stakes(table: Table, span: Span) -> QuerySet[Any, Any]:
    """Net winnings by player and unit. A pool counts only once paid, so these and the kitty's sum to zero."""
    # A night's pool belongs to the game that opened it, which may be long before it is paid.
    within = span.covers("paid_at", "game") | Q(
        replace(span, first_game=1).covers("paid_at", "game"), kind="night"
    )
    returned = VOID | recalled(table.games.filter(number__gte=span.first_game))
    paid = LedgerEntry.objects.filter(~returned, pool__in=Pool.objects.filter(within, game__table=table))
    return paid.values("player", "unit", "decimals").annotate(net=Sum("amount"))
