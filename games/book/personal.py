"""One person's scores, results, accuracy and mistakes, over any number of tables."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, get_args

from django.db.models import Avg, Count, Exists, Max, Min, OuterRef, Q, QuerySet, Subquery

from games.book.accuracy import RECENT, Accuracy, lately
from games.book.standings import OWN_TURN, UNSCORED, under
from games.engine.rules import Rules
from games.engine.table.player import Level
from games.models import Appraisal, Game, Player, Seat, Turn
from games.solver.review.puzzles import Effort

MOST_BOXES = 6
MOST_MISTAKES = 50


@dataclass(frozen=True, slots=True)
class Scores:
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
class Results:
    games: int
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True, slots=True)
class Records:
    solo: list[Scores]  # One for each set of house rules, the last played first.
    in_company: list[Scores]
    rivals: list[Rivalry]
    friends: Results | None
    accuracy: Accuracy | None

    def __bool__(self) -> bool:
        return bool(self.solo or self.in_company or self.rivals or self.friends or self.accuracy)


@dataclass(frozen=True, slots=True)
class Best:
    """Solo turns under one set of house rules. `previous_best` leaves out the latest game."""

    best: int | None = None
    previous_best: int | None = None
    mean: float | None = None
    turns: int = 0
    boxes_shut: int = 0


def records(players: Iterable[Player]) -> Records:
    players = list(players)
    entries, own = _entries(players), holder(players)
    turns = Turn.objects.filter(OWN_TURN, player__in=own, round__seats__1__isnull=False)
    return Records(
        solo=_scores(_solo_turns(entries)),
        in_company=_scores(turns.exclude(round__game__kind__in=UNSCORED)),
        rivals=_rivals(entries),
        friends=_with_friends(own),
        accuracy=_accuracy(own),
    )


def holder(players: Iterable[Player]) -> QuerySet[Player]:
    """The phone owner's own entries: its first player at each table. Later ones are friends who shared it."""
    latest_first = sorted(players, key=lambda player: (len(player.ref), player.ref), reverse=True)
    return _entries({player.table_id: player for player in latest_first}.values())


def mistakes(own: QuerySet[Player]) -> dict[str, Any]:
    """Each game's costliest mistake as stored, newest first, under a key that does not reveal the table."""
    found = _appraisals(own).filter(given_up__gt=0)
    lessons = found.values_list("seat__game__commitment", "lesson")[:MOST_MISTAKES]
    return {commitment[:12]: lesson["mistake"] for commitment, lesson in lessons if lesson}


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


def _scores(turns: QuerySet[Turn]) -> list[Scores]:
    boxes = (
        turns.values_list("round__game__rules_key")
        .annotate(example=Max("round__game"), **_figures())
        .alias(last_played=Max("round__ended_at"))
        .order_by("-last_played")
    )
    return [Scores(Game.objects.get(pk=game).rules, *figures) for _key, game, *figures in boxes[:MOST_BOXES]]


def _rivals(entries: QuerySet[Player]) -> list[Rivalry]:
    """The record against each computer level. A game that a third seat won counts for neither side."""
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


def _with_friends(own: QuerySet[Player]) -> Results | None:
    friends = Seat.objects.filter(game=OuterRef("game"), player__level="").exclude(player__in=own)
    seats = Seat.objects.filter(Exists(friends), player__in=own).exclude(result=Seat.Result.NONE)
    counts = dict(seats.values_list("result").annotate(Count("game", distinct=True)))
    results = [counts.get(result, 0) for result in ("win", "draw", "loss")]
    return Results(sum(results), *results) if counts else None


def _appraisals(own: QuerySet[Player]) -> QuerySet[Appraisal]:
    return Appraisal.objects.filter(seat__player__in=own).order_by("-seat__game__ended_at")


def _accuracy(own: QuerySet[Player]) -> Accuracy | None:
    games = _appraisals(own).filter(decisions__gt=0).values_list("decisions", "at_stake", "given_up")
    return lately(Effort(*game) for game in games[: 2 * RECENT])
