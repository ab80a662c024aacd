"""A table's seasons, and where everyone stands in each."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.utils.translation import gettext

from games.book import memo
from games.book.league import scoring
from games.book.league.points import Line, ranking
from games.book.league.scoring import LeagueNight
from games.book.nights import nights
from games.book.people import People
from games.engine.points import team_points
from games.models import Player, Season, Table


@dataclass(frozen=True)
class LeagueTable:
    season: Season
    nights: list[LeagueNight]  # The oldest first.
    rows: list[tuple[Player, Line]]
    teams: list[Line]
    casual: bool  # Its games were played before anyone asked for a league, so it has no champion.

    @property
    def name(self) -> str:
        return self.season.name or gettext("Season %(number)s") % {"number": self.season.number}

    @cached_property
    def lines(self) -> dict[str, Line]:
        """Each player's line, by ref."""
        return {player.ref: line for player, line in self.rows}

    @property
    def leaders(self) -> list[str]:
        return [player.name for player, line in self.rows if line.place == 1]

    @property
    def leading_teams(self) -> list[str]:
        return [line.key for line in self.teams if line.place == 1]


class League:
    def __init__(self, table: Table, people: People) -> None:
        self._id, self._people = table.id, people
        stored = {season.number: season for season in Season.objects.filter(table=table).order_by("number")}
        self.seasons = {1: Season(number=1, name="", first_game=1, teams={})} | stored
        imported = dict(table.imports.filter(taken_back=False).values_list("number", "season"))
        self.imports, self._imported_into = tuple(imported), set(imported.values())
        # Until the owner has asked for a league, no page speaks of one.
        self.asked = bool(self.imports) or any(
            each.first_game and (each.name or each.teams) for each in stored.values()
        )
        self._starts = [(each.first_game, number) for number, each in self.seasons.items() if each.first_game]
        self.current = self.seasons[self._starts[-1][1]]

    @cached_property
    def _nights(self) -> list[LeagueNight]:
        imported = scoring.imported(self._id, self._people, self.imports)
        played = scoring.played(self._id, self._people, nights(self._id), self._starts)
        return sorted(imported + played, key=lambda night: night.day)

    def table(self, season: Season) -> LeagueTable:
        own = [night for night in self._nights if night.season == season.number]

        def rank() -> tuple[list[Line], list[Line]]:
            people = [night.points for night in own]
            teams = [team_points(points, season.teams) for points in people]
            return ranking(people, season.best_nights), ranking(teams, season.best_nights)

        inputs = own, season.teams, season.best_nights
        people, teams = memo.remember(self._id, f"season {season.number}", inputs, rank)
        return self._named(season, own, people, teams)

    def night(self, season: Season, night: LeagueNight) -> LeagueTable:
        return self._named(
            season, [night], ranking([night.points]), ranking([team_points(night.points, season.teams)])
        )

    def past(self) -> list[LeagueTable]:
        """The closed seasons that have a champion, the latest first."""
        tables = [self.table(season) for season in self.seasons.values() if season is not self.current]
        return sorted(
            (each for each in tables if each.nights and not each.casual), key=_last_day, reverse=True
        )

    def closed(self, game: int) -> dict[str, object] | None:
        """The name and champions of the season that a game counts for, if that season is closed."""
        season = self.seasons[scoring.season_of(game, self._starts)]
        found = None if season is self.current else self.table(season)
        return (
            {"name": found.name, "champions": found.leaders}
            if found and found.rows and not found.casual
            else None
        )

    def _named(
        self, season: Season, own: list[LeagueNight], people: list[Line], teams: list[Line]
    ) -> LeagueTable:
        rows = [(self._people[line.key], line) for line in people]
        rows.sort(key=lambda row: (row[1].place, row[0].name.casefold()))
        casual = not (season.name or season.teams or season.number in self._imported_into)
        return LeagueTable(
            season, own, rows, sorted(teams, key=lambda line: (line.place, line.key.casefold())), casual
        )


def _last_day(table: LeagueTable) -> tuple[date, int]:
    return table.nights[-1].day, table.season.number
