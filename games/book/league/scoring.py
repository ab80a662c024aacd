"""Each night's points, from the games that were played and those that were imported."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from itertools import groupby
from typing import NamedTuple

from django.db.models import Q

from games.book import memo
from games.book.imported import by_person, imported_games
from games.book.nights import Night
from games.book.people import People
from games.engine.points import game_points
from games.models import Seat


class LeagueNight(NamedTuple):
    season: int
    day: date
    at: datetime | None  # None if it was imported.
    games: list[int]  # Game numbers. Empty for an imported night.
    points: dict[str, float]  # By players' refs.

    @property
    def key(self) -> str:
        return f"g{self.games[0]}" if self.games else self.day.isoformat()


def season_of(game: int, starts: Sequence[tuple[int, int]]) -> int:
    """A game's season. `starts` holds (first game, season number) pairs, in order."""
    return starts[max(bisect_right(starts, game, key=lambda start: start[0]), 1) - 1][1]


def played(
    table_id: str, people: People, nights: Sequence[Night], starts: Sequence[tuple[int, int]]
) -> list[LeagueNight]:
    if not nights:
        return []

    def score(games: Q) -> list[LeagueNight]:
        found: dict[tuple[int, Night], list[tuple[int, dict[str, float]]]] = defaultdict(list)
        for number, points in _games(table_id, people, games):
            # A game that goes on over several nights counts for its last.
            night = nights[max(bisect_right(nights, number, key=lambda night: night.first_game), 1) - 1]
            found[season_of(number, starts), night].append((number, points))
        return [
            LeagueNight(
                season,
                night.first_at.date(),
                night.first_at,
                [number for number, _ in each],
                _added(points for _, points in each),
            )
            for (season, night), each in found.items()
        ]

    first = nights[-1].first_game
    inputs = first, tuple(starts), people.merges
    past = memo.remember(table_id, "played", inputs, lambda: score(Q(game__number__lt=first)))
    # Bounded above too, in case another night has begun since the nights were read.
    return past + score(Q(game__number__range=(first, nights[-1].last_game)))


def imported(table_id: str, people: People, numbers: tuple[int, ...]) -> list[LeagueNight]:
    def score() -> list[LeagueNight]:
        found: dict[tuple[int, date], list[dict[str, float]]] = defaultdict(list)
        for game in imported_games(table_id, numbers, people.ref).values():
            if points := game_points(game.places):
                found[game.season, game.day].append(points)
        return [LeagueNight(season, day, None, [], _added(each)) for (season, day), each in found.items()]

    return memo.remember(table_id, "imported", (numbers, people.merges), score) if numbers else []


def _games(table_id: str, people: People, games: Q) -> Iterator[tuple[int, dict[str, float]]]:
    seats = Seat.objects.filter(games, game__table=table_id, game__ended_early=False)
    rows = seats.order_by("game__number").values_list("game__number", "player", "place")
    for number, seated in groupby(rows, key=lambda row: row[0]):
        places = {player: place for _, player, place in seated if not people[player].level}
        if points := game_points(by_person(places, people.ref, "low")):
            yield number, points


def _added(games: Iterable[dict[str, float]]) -> dict[str, float]:
    total: Counter[str] = Counter()
    for points in games:
        total.update(points)
    return dict(total)
