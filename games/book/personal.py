"""One person's solo scores and their record against the computer, over any number of tables."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, get_args

from django.db.models import Avg, Count, Max, Min, OuterRef, Q, QuerySet, Subquery

from games.book.standings import OWN_TURN, under
from games.engine.rules import Rules
from games.engine.table.player import Level
from games.models import Game, Player, Seat, Turn

MOST_BOXES = 6


@dataclass(frozen=True, slots=True)
class Solo:
    rules: Rules
    best: int
    mean: float
    turns: int
    boxes_shut: int


@dataclass(frozen=True, slots=True)
class Rivalry:
    level: str
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True, slots=True)
class Records:
    solo: list[Solo]  # One for each set of house rules, the last played first.
    rivals: list[Rivalry]

    def __bool__(self) -> bool:
        return bool(self.solo or self.rivals)


@dataclass(frozen=True, slots=True)
class Best:
    """Solo turns under one set of house rules. `previous_best` leaves out the latest game."""

    best: int | None = None
    previous_best: int | None = None
    mean: float | None = None
    turns: int = 0
    boxes_shut: int = 0


def records(players: Iterable[Player]) -> Records:
    entries = _entries(players)
    return Records(_solo(entries), _rivals(entries))


def best(players: Iterable[Player], latest: Game) -> Best:
    entries = _entries(players)
    games = under(latest.rules, Game.objects.filter(table__players__in=entries))
    turns = _solo_turns(entries).filter(round__game__in=games)
    return Best(**turns.aggregate(previous_best=Min("score", filter=~Q(round__game=latest)), **_figures()))


def _entries(players: Iterable[Player]) -> QuerySet[Player]:
    kept = [player.merged_into_id or player.id for player in players]
    return Player.objects.filter(Q(pk__in=kept) | Q(merged_into__in=kept))


def _solo_turns(entries: QuerySet[Player]) -> QuerySet[Turn]:
    return Turn.objects.filter(OWN_TURN, player__in=entries, round__seats__1__isnull=True)


def _figures() -> dict[str, Any]:
    return {
        "best": Min("score"),
        "mean": Avg("score"),
        "turns": Count("pk"),
        "boxes_shut": Count("pk", filter=Q(score=0)),
    }


def _solo(entries: QuerySet[Player]) -> list[Solo]:
    boxes = (
        _solo_turns(entries)
        .values_list("round__game__rules_key")
        .annotate(example=Max("round__game"), **_figures())
        .alias(last_played=Max("round__ended_at"))
        .order_by("-last_played")
    )
    return [Solo(Game.objects.get(pk=game).rules, *figures) for _key, game, *figures in boxes[:MOST_BOXES]]


def _rivals(entries: QuerySet[Player]) -> list[Rivalry]:
    """Head to head: a game that a third seat won counts for neither side."""
    own = Seat.objects.filter(player__in=entries)
    rows = (
        Seat.objects.filter(game__in=own.values("game"))
        .exclude(player__level="")
        .alias(own=Subquery(own.filter(game=OuterRef("game")).order_by("place").values("result")[:1]))
        .values_list("player__level")
        .annotate(
            wins=Count("game", distinct=True, filter=Q(own__in=("win", "draw"), result="loss")),
            draws=Count("game", distinct=True, filter=Q(own="draw", result="draw")),
            losses=Count("game", distinct=True, filter=Q(own="loss", result__in=("win", "draw"))),
        )
    )
    rivals = [Rivalry(*row) for row in rows if any(row[1:])]
    return sorted(rivals, key=lambda rival: get_args(Level).index(rival.level))
