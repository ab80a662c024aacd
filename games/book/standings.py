"""Each person's figures, for the latest evening and for all time."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Avg, Count, F, Min, Q, QuerySet, Sum, Window
from django.db.models.functions import Lag

from games.book.people import People
from games.book.units import Unit
from games.engine.rules import Rules
from games.models import Game, Player, Round, Seat, Table, Turn

# The server knows nobody's time zone, so an evening is a run of rounds with no break this long.
BREAK = timedelta(hours=6)

# A turn that was cut short, or finished by the stand-in, says nothing of the player.
OWN_TURN = Q(stand_in=False) & ~Q(reason="left")


@dataclass(frozen=True, slots=True)
class Evening:
    since: datetime | None  # None: the table has had no other.
    last_round_at: datetime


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
    net: int = 0
    luck: float | None = None
    choices: float | None = None

    def add_scores(self, count: int, mean: float, best: int) -> None:
        self.mean = ((self.mean or 0) * self.scored + mean * count) / (self.scored + count)
        self.best = best if self.best is None else min(self.best, best)
        self.scored += count


def latest_evening(table: Table) -> Evening | None:
    rounds = Round.objects.filter(game__table=table, ended_at__isnull=False).order_by("-ended_at")
    last = rounds.values_list("ended_at", flat=True).first()
    breaks = rounds.annotate(previous=Window(Lag("ended_at"), order_by="ended_at"))
    before = breaks.filter(previous__lte=F("ended_at") - BREAK).values_list("previous", flat=True).first()
    # From the middle of the break, since a pool can be paid a little before its round ends.
    return Evening(before + BREAK / 2 if before else None, last) if last else None


def latest_rules(table: Table) -> Rules | None:
    """The house rules under which scores are compared: those of the last game that had scores."""
    game = table.games.exclude(kind="tug").order_by("-number").first()
    return game.rules if game else None


def under(rules: Rules | None, games: QuerySet[Game]) -> QuerySet[Game]:
    return games.exclude(kind="tug").filter(rules_key=(rules or Rules()).key)


def standings(
    table: Table, people: People, unit: Unit, rules: Rules | None, since: datetime | None = None
) -> list[Standing]:
    """Everyone who has played since then: the most wins first."""
    found: dict[str, Standing] = {}

    def of(rows: QuerySet[Any, Any]) -> Iterator[tuple[Standing, dict[str, Any]]]:
        for row in rows:
            player = people[row["player"]]
            yield found.setdefault(player.id, Standing(player)), row

    for standing, row in of(_results(table, since)):
        standing.wins += row["wins"]
        standing.draws += row["draws"]
        standing.losses += row["losses"]
        if row["all_luck"] is not None:
            standing.luck = (standing.luck or 0) + row["all_luck"]
            standing.choices = (standing.choices or 0) + row["all_choices"]
    for standing, row in of(_scores(table, rules, since)):
        standing.boxes_shut += row["shut"]
        if row["scored"]:
            standing.add_scores(row["scored"], row["mean"], row["best"])
    for standing, row in of(_stakes(table, unit, since)):
        standing.net += row["net"]
    return sorted(found.values(), key=_rank)


def _rank(each: Standing) -> tuple[object, ...]:
    return -each.wins, -each.draws, -each.net, each.mean is None, each.mean or 0, each.player.name


def _results(table: Table, since: datetime | None) -> QuerySet[Any, Any]:
    seats = Seat.objects.filter(game__table=table)
    return (
        (seats.filter(game__ended_at__gte=since) if since else seats)
        .values("player")
        .annotate(
            wins=Count("pk", filter=Q(result="win")),
            draws=Count("pk", filter=Q(result="draw")),
            losses=Count("pk", filter=Q(result="loss")),
            all_luck=Sum("luck"),
            all_choices=Sum("choices"),
        )
    )


def _scores(table: Table, rules: Rules | None, since: datetime | None) -> QuerySet[Any, Any]:
    turns = Turn.objects.filter(round__game__table=table)
    comparable = OWN_TURN & Q(round__game__in=under(rules, table.games.all()))
    return (
        (turns.filter(round__ended_at__gte=since) if since else turns)
        .values("player")
        .annotate(
            shut=Count("pk", filter=OWN_TURN & Q(score=0)),
            scored=Count("pk", filter=comparable),
            mean=Avg("score", filter=comparable),
            best=Min("score", filter=comparable),
        )
    )


def _stakes(table: Table, unit: Unit, since: datetime | None) -> QuerySet[Any, Any]:
    """A pool counts whole, when it is paid, so that the column always adds up to zero."""
    paid = Q(pool__paid_at__gte=since) if since else Q(pool__paid_at__isnull=False)
    entries = table.entries.filter(paid, unit=unit.name, decimals=unit.decimals)
    return entries.values("player").annotate(net=Sum("amount"))
