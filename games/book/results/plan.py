"""What a file would add to a table, and the events that add it."""

from dataclasses import dataclass, field
from datetime import date

from games.book.results.reading import Results, check_counts
from games.book.results.roll import Roll
from games.book.results.stored import GameKey, ImportedGame, by_person, game_key, imported_games
from games.engine.errors import Illegal
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId
from games.engine.names import likeness
from games.engine.table.events import Event
from games.engine.table.league import MOST_IMPORTS, Best, PastGame, ResultsImported, Season, SeasonChanged
from games.engine.table.state import Table

MOST_SHOWN = 200  # Of the results that an answer spells out, of each kind.


@dataclass(frozen=True, slots=True)
class Shown:
    date: date
    game: str
    name: str
    score: int
    was: int | None


@dataclass(slots=True)
class Additions:
    games: int = 0
    results: int = 0
    new_players: list[str] = field(default_factory=list)
    mended: int = 0
    known: int = 0
    teams: dict[str, str] = field(default_factory=dict)
    dates: list[date] = field(default_factory=list)  # The file's first and last.
    ignored: list[str] = field(default_factory=list)
    shown: list[Shown] = field(default_factory=list)
    season: int | None = None  # Once something is stored,
    number: int | None = None  # with its number for `take_back_import`.


def grounds(table: Table) -> object:
    """All that a plan rests on. Play can go on while it is made."""
    return (
        (table.league.last_import, tuple(table.league.imports), table.league.season, table.league.seasons),
        [(p.id, p.name, p.merged_into, p.is_member) for p in table.players.values()],
    )


class Plan:
    """`season` is a number, a name for a past season of its own, or None for the one in play."""

    def __init__(
        self, table_id: str, table: Table, read: Results, season: int | str | None, best: Best
    ) -> None:
        league = table.league
        days = [day for day, _name in read.games]
        self.additions = Additions(dates=[min(days), max(days)], ignored=read.ignored)
        self._best = best
        self._roll = Roll(
            table_id, table, dict.fromkeys(name for each in read.games.values() for name in each)
        )
        self._names = {player.id: player.name for player in table.players.values()} | self._roll.newcomers
        self.additions.new_players = list(self._roll.newcomers.values())

        held = imported_games(table_id, list(league.imports), lambda ref: table.players[ref].kept)
        games = self._new_games(read, held)
        results = sum(len(game.scores) for game in held.values()) + self.additions.results
        check_counts(results, len(held) + self.additions.games)

        self.events: list[Event] = []
        if isinstance(season, str):
            number = league.new_number()
            teams = self._new_teams(read, Season()) if games else {}
            opening: list[Event] = [SeasonChanged(number, season, None)]
        else:
            number, opening = league.season if season is None else season, []
            teams = self._new_teams(read, league.get(number))
        self.season = number
        if games or teams:
            if league.last_import >= MOST_IMPORTS:
                raise Illegal(_("This table has had its %(most)s imports."), most=MOST_IMPORTS)
            newcomers = tuple(self._roll.newcomers)
            imported = ResultsImported(league.last_import + 1, number, best, newcomers, teams, tuple(games))
            self.events = [*opening, *self._roll.events, imported]

    def _new_games(self, read: Results, held: dict[GameKey, ImportedGame]) -> list[PastGame]:
        games = []
        for (day, name), by_name in sorted(read.games.items()):
            old = held.get(game_key(day, name))
            before = old.scores if old else {}
            ids = self._roll.in_game(by_name, before)
            scores = by_person(by_name, ids.__getitem__, old.best if old else self._best)
            if new := {player: score for player, score in scores.items() if before.get(player) != score}:
                games.append((day.isoformat(), name, new))
            self.additions.games += old is None
            self.additions.known += len(scores) - len(new)
            for player, score in reversed(new.items()):
                self._count(Shown(day, name, self._names[player], score, before.get(player)))
        return games

    def _count(self, result: Shown) -> None:
        additions = self.additions
        if (additions.results if result.was is None else additions.mended) < MOST_SHOWN:
            additions.shown.append(result)
        additions.results += result.was is None
        additions.mended += result.was is not None

    def _new_teams(self, read: Results, season: Season) -> dict[PlayerId, str]:
        spelt = {likeness(team): team for team in season.teams.values()}
        teams = {self._roll.ids[name]: spelt.get(likeness(team), team) for name, team in read.teams.items()}
        changed = {player: team for player, team in teams.items() if season.teams.get(player) != team}
        self.additions.teams = {self._names[player]: team for player, team in changed.items()}
        return changed
