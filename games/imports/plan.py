"""What a file would change at a table, and the events that change it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from games.book.imported import GameKey, ImportedGame, by_person, game_key, imported_games
from games.engine.errors import Illegal, Invalid
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId
from games.engine.names import likeness
from games.engine.table.events import Event, Moved
from games.engine.table.league import (
    MOST_IMPORTS,
    Best,
    ImportTakenBack,
    PastGame,
    ResultsImported,
    Season,
    SeasonChanged,
)
from games.engine.table.state import Table
from games.imports.mending import Mending, Scores
from games.imports.roster import Bearers, Roster
from games.imports.sheets.grid import check_counts
from games.imports.sheets.memory import Choice, Memory
from games.imports.sheets.results import Results

MOST_SHOWN = 200  # The most results of each kind that an answer lists.


@dataclass(frozen=True, slots=True)
class Shown:
    date: date
    game: str
    name: str
    score: int
    was: int | None


@dataclass
class Additions:
    games: int = 0
    results: int = 0
    new_players: list[str] = field(default_factory=list)
    mended: int = 0
    known: int = 0
    removed: int = 0
    teams: dict[str, str] = field(default_factory=dict)
    dates: list[date] = field(default_factory=list)  # The file's first and last dates.
    ignored: list[str] = field(default_factory=list)
    shown: list[Shown] = field(default_factory=list)
    shown_removed: list[Shown] = field(default_factory=list)
    replaced: list[int] = field(default_factory=list)  # The numbers of the imports that are taken back.
    season: int | None = None  # None until something is stored.
    number: int | None = None  # The import's number, for `take_back_import`. None until stored.


def inputs(table: Table) -> object:
    """The state that a plan depends on. It is compared at commit, so that play can go on meanwhile."""
    return (
        (table.league.last_import, tuple(table.league.imports), table.league.season, table.league.seasons),
        [(p.id, p.name, p.merged_into, p.is_member) for p in table.players.values()],
    )


class Comparison:
    """A file's results beside those in the book, with its names turned into players."""

    def __init__(
        self, table_id: str, table: Table, known: Bearers, read: Results, gone: Collection[PlayerId] = ()
    ) -> None:
        self.table_id, self.table, self.read = table_id, table, read
        self.roster = Roster(table, known, read, gone)
        self.names = {player.id: player.name for player in table.players.values()} | self.roster.newcomers
        self.held = imported_games(table_id, list(table.league.imports), lambda ref: table.players[ref].kept)
        self.labels = {game_key(day, label): label for day, label in read.games}
        self.mending = Mending(self.held, self.scores("low"))

    def scores(self, best: Best) -> dict[GameKey, Scores]:
        found = {}
        for (day, label), by_name in sorted(self.read.games.items()):
            old = self.held.get(key := game_key(day, label))
            ids = self.roster.in_game(by_name, old.scores if old else ())
            found[key] = by_person(by_name, ids.__getitem__, old.best if old else best)
        return found

    @property
    def mended(self) -> ImportedGame | None:
        """The first of the book's games that the file has again."""
        return self.held[min(self.mending.superseded)] if self.mending.superseded else None

    @property
    def matched(self) -> dict[str, str]:
        """The file's names that resolve to a player with a different name, mapped to that name."""
        called = {name: self.names[player] for name, player in self.roster.ids.items()}
        called |= {name: called[meant] for name, meant in self.read.matches.items()}
        return {name: other for name, other in called.items() if likeness(name) != likeness(other)}

    def check_nothing_is_doubled(self) -> None:
        if key := self.mending.doubled:
            raise Invalid(
                _(
                    "The file has the results of %(day)s from import %(number)s under another name, game or "
                    "date, so they would count twice. Send replace=true, or replace=false to keep both."
                ),
                day=key[0],
                number=self.held[key].imports[0],
            )


class Plan:
    """The events of an import. `season` is a number, a new past season's name, or None for the current one.

    With `replace`, the imports that the file mends are taken back in the same commit. Their games that the
    file does not have are stored again, so that mending one night loses no other.
    """

    def __init__(
        self,
        found: Comparison,
        season: int | str | None = None,
        best: Best = "low",
        *,
        replace: bool = False,
        choices: Sequence[Choice] | None = None,
    ) -> None:
        self._found, self._best, league = found, best, found.table.league
        days = [day for day, _label in found.labels]
        self.additions = Additions(
            dates=[min(days), max(days)], new_players=[*found.roster.newcomers.values()]
        )
        self.additions.replaced = found.mending.imports if replace else []
        self.season = league.new_number() if isinstance(season, str) else season or league.season
        self._kept = {
            key: game for key, game in found.held.items() if not (replace and key in found.mending.superseded)
        }
        self.games = dict(self._kept)  # All the imported games that the book would then hold.
        games = list(self._new_games())
        check_counts(sum(len(game.scores) for game in self.games.values()), len(self.games))
        if replace:
            self._count_lost()
        teams = self._teams(Season() if isinstance(season, str) else league.get(self.season))

        self.events: list[Event] = []
        if games or (teams and not isinstance(season, str)):
            remembered = Memory(found.table_id, found.roster.people).store(choices or ())
            self.events += [SeasonChanged(self.season, season, None)] if isinstance(season, str) else []
            self.events += [*found.roster.events, *map(ImportTakenBack, reversed(self.additions.replaced))]
            self._add_imports(games, teams, dict(league.choices) if choices is None else remembered)

    def _new_games(self) -> Iterator[PastGame]:
        found = self._found
        for key, scores in found.scores(self._best).items():
            day, label, before = (
                key[0],
                found.labels[key],
                found.held[key].scores if key in found.held else {},
            )
            game = self._kept.get(key) or ImportedGame(day, label, self.season, self._best, {}, [])
            self.games[key] = game._replace(scores=game.scores | scores)
            if new := {player: score for player, score in scores.items() if game.scores.get(player) != score}:
                yield day.isoformat(), label, new
            self.additions.games += key not in found.held
            for player, score in reversed(scores.items()):
                self._count(Shown(day, label, found.names[player], score, before.get(player)))

    def _count(self, result: Shown) -> None:
        additions = self.additions
        if result.was == result.score:
            additions.known += 1
            return
        if (additions.results if result.was is None else additions.mended) < MOST_SHOWN:
            additions.shown.append(result)
        additions.results += result.was is None
        additions.mended += result.was is not None

    def _count_lost(self) -> None:
        found = self._found
        self.additions.removed = len(found.mending.lost)
        for key, player in found.mending.lost[:MOST_SHOWN]:
            game = found.held[key]
            self.additions.shown_removed.append(
                Shown(game.day, game.name, found.names[player], game.scores[player], None)
            )

    def _teams(self, season: Season) -> dict[PlayerId, str]:
        """The team changes to store.

        Taking an import back undoes its teams, so a replacement sets them again.
        """
        found, imports = self._found, self._found.table.league.imports
        spelt = {likeness(team): team for team in season.teams.values()}
        read = {
            found.roster.ids[name]: spelt.get(likeness(team), team) for name, team in found.read.teams.items()
        }
        changed = {player: team for player, team in read.items() if season.teams.get(player) != team}
        self.additions.teams = {found.names[player]: team for player, team in changed.items()}
        undone = {
            player: team
            for number in self.additions.replaced
            for ref in imports[number].teams
            if (
                team := found.table.league.get(imports[number].season).teams.get(
                    player := found.table.players[ref].kept
                )
            )
            and player in self._players
        }
        return undone | changed

    @cached_property
    def _players(self) -> set[PlayerId]:
        return {player for game in self.games.values() for player in game.scores}

    def _add_imports(
        self, games: list[PastGame], teams: dict[PlayerId, str], choices: dict[str, str]
    ) -> None:
        table, replaced = self._found.table, self.additions.replaced
        rest: dict[tuple[int, str], list[PastGame]] = defaultdict(list)
        for game in self._kept.values():
            if not set(replaced).isdisjoint(game.imports):
                rest[game.season, game.best].append((game.day.isoformat(), game.name, game.scores))
        games = rest.pop((self.season, self._best), []) + games
        self.number = table.league.last_import + len(rest) + 1
        if self.number > MOST_IMPORTS:
            raise Illegal(_("This table has had its %(most)s imports."), most=MOST_IMPORTS)
        for number, ((season, best), others) in enumerate(rest.items(), table.league.last_import + 1):
            wins: Best = "high" if best == "high" else "low"
            self.events.append(ResultsImported(number, season, wins, (), {}, tuple(others)))
        inherited = dict.fromkeys(
            player for number in replaced for player in table.league.imports[number].newcomers
        )
        newcomers = (*self._found.roster.newcomers, *(each for each in inherited if each in self._players))
        self.events.append(
            ResultsImported(self.number, self.season, self._best, newcomers, teams, tuple(games), choices)
        )
        unnamed = (table.players[each] for each in inherited if each not in self._players)
        self.events += [Moved(player.id, "removed") for player in unnamed if player.is_unused]
