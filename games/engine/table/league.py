"""The table as a club: its seasons, its teams, and the past results that it has imported."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, Self, TypeAlias

from games.engine.errors import Illegal, Invalid
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId, Seats
from games.engine.names import likeness

if TYPE_CHECKING:
    from games.engine.table.events import Event
    from games.engine.table.state import Table

MOST_SEASONS = 200
MOST_IMPORTS = 1000
MOST_TEAMS_OFFERED = 24

Best: TypeAlias = Literal["low", "high"]  # Which score wins.
PastGame: TypeAlias = tuple[str, str, dict[PlayerId, int]]  # Its date, its name on the sheet, and scores.


@dataclass(frozen=True, slots=True)
class SeasonStarted:
    number: int  # Unchanged if this replaces a season in which nothing was played.
    name: str
    best_nights: int | None
    keeps_teams: bool = False  # False in logs from before teams carried over.
    type: Literal["season_started"] = "season_started"


@dataclass(frozen=True, slots=True)
class SeasonChanged:
    """A season's name or best nights changed. A new number adds a past season, for imported results only."""

    number: int
    name: str
    best_nights: int | None
    type: Literal["season_changed"] = "season_changed"


@dataclass(frozen=True, slots=True)
class TeamSet:
    player: PlayerId
    team: str | None
    picked: bool = False  # By the player, rather than by the owner.
    type: Literal["team_set"] = "team_set"


@dataclass(frozen=True, slots=True)
class TeamsOffered:
    names: tuple[str, ...]
    open: bool  # Whether people may pick one for themselves.
    type: Literal["teams_offered"] = "teams_offered"


@dataclass(frozen=True, slots=True)
class ResultsImported:
    """Results were imported. The event holds only those that were new or corrected."""

    number: int
    season: int
    best: Best
    newcomers: Seats
    teams: dict[PlayerId, str]
    games: tuple[PastGame, ...]
    choices: dict[str, str] = field(default_factory=dict)  # See `League.choices`.
    type: Literal["results_imported"] = "results_imported"


@dataclass(frozen=True, slots=True)
class NameMatched:
    """The owner has said that a name in their spreadsheet means this player."""

    player: PlayerId
    name: str
    type: Literal["name_matched"] = "name_matched"

    def erased(self, name: str) -> Self:
        return replace(self, name=name)


@dataclass(frozen=True, slots=True)
class ImportTakenBack:
    number: int
    type: Literal["import_taken_back"] = "import_taken_back"


LeagueEvent: TypeAlias = (
    SeasonStarted | SeasonChanged | TeamSet | TeamsOffered | ResultsImported | NameMatched | ImportTakenBack
)


@dataclass(frozen=True, slots=True)
class Season:
    name: str = ""
    best_nights: int | None = None
    first_game: int | None = None  # None: it has only imported results.
    teams: Mapping[PlayerId, str] = field(default_factory=dict)

    def spelling(self, team: str, offered: Iterable[str] = ()) -> str:
        """The spelling of the team that already has such a name, if one does."""
        known = (*self.teams.values(), *offered)
        return next((each for each in known if likeness(each) == likeness(team)), team)

    def with_teams(self, changes: Mapping[PlayerId, str | None]) -> Self:
        teams = {player: team for player, team in {**self.teams, **changes}.items() if team}
        return self if teams == self.teams else replace(self, teams=teams)


@dataclass(frozen=True, slots=True)
class Import:
    """What is needed to undo an import. The results themselves are too large to keep in the state."""

    season: int
    players: Seats
    newcomers: Seats
    teams: Mapping[PlayerId, tuple[str | None, str]]  # (team before the import, team after)


@dataclass(frozen=True, slots=True)
class League:
    season: int = 1  # The number of the current season.
    seasons: Mapping[int, Season] = field(default_factory=lambda: {1: Season(first_game=1)})
    played: bool = False  # Whether a game has been finished in the current season.
    imports: Mapping[int, Import] = field(default_factory=dict)  # Those not taken back.
    last_import: int = 0
    # The owner's answers about how to read their spreadsheets. The keys are digests, so they hold no names.
    choices: Mapping[str, str] = field(default_factory=dict)
    team_names: tuple[str, ...] = ()  # The teams on offer.
    picking: bool = False  # Whether people may pick one of them for themselves.
    # The players whose team only the owner can change this season, since a change would move points.
    committed: frozenset[PlayerId] = frozenset()

    @property
    def teams(self) -> Mapping[PlayerId, str]:
        """Each player's team in the season in play."""
        return self.seasons[self.season].teams

    def get(self, number: int) -> Season:
        if number not in self.seasons:
            raise Illegal(_("This table has had no season %(number)s."), number=number)
        return self.seasons[number]

    def new_number(self) -> int:
        if len(self.seasons) >= MOST_SEASONS:
            raise Illegal(_("This table has had its %(most)s seasons. Open a new one."), most=MOST_SEASONS)
        return len(self.seasons) + 1

    def next_season(self) -> int:
        """The number for a new season. It reuses the current one's if nothing was played in that."""
        used = self.played or any(each.season == self.season for each in self.imports.values())
        return self.new_number() if used else self.season

    def after(self, event: Event, table: Table) -> Self:
        match event.type:
            case "season_started" | "season_changed":
                return self._season_changed(event, table)
            case "team_set":
                return self._team_set(event)
            case "teams_offered":
                # After a fresh offer, people who have played without a team may pick one.
                committed = self.committed.intersection(self.teams)
                return replace(self, team_names=event.names, picking=event.open, committed=committed)
            case "results_imported":
                return self._imported(event)
            case "import_taken_back":
                return self._taken_back(event.number, table)
            case "merged":
                return self._merged(event.player, event.into)
            case "game_started":
                return self._committing(table.roster)
            case "game_ended" if table.game and not event.early:
                return replace(self._committing(table.game.totals), played=True)
        return self

    def _committing(self, seats: Iterable[PlayerId]) -> Self:
        """Playing commits a person to their team or, if they could have picked one, to having none."""
        new = {seat for seat in seats if self.picking or seat in self.teams} - self.committed
        return replace(self, committed=self.committed | new) if new else self

    def _team_set(self, event: TeamSet) -> Self:
        league = self._with(self.season, self.get(self.season).with_teams({event.player: event.team}))
        if event.team and not event.picked:
            return replace(league, committed=self.committed | {event.player})
        return replace(league, committed=self.committed - {event.player})

    def _with(self, number: int, season: Season) -> Self:
        return replace(self, seasons={**self.seasons, number: season})

    def _season_changed(self, event: SeasonStarted | SeasonChanged, table: Table) -> Self:
        season = replace(
            self.seasons.get(event.number, Season()), name=event.name, best_nights=event.best_nights
        )
        if isinstance(event, SeasonChanged):
            return self._with(event.number, season)
        # A game that is on counts for the new season.
        first_game = table.game.number + table.game.over if table.game else 1
        teams = self.teams if event.keeps_teams else season.teams
        league = self._with(event.number, replace(season, first_game=first_game, teams=teams))
        return replace(league, season=event.number, played=False, committed=frozenset())

    def _imported(self, event: ResultsImported) -> Self:
        season = self.get(event.season)
        players = tuple(dict.fromkeys(player for _day, _game, scores in event.games for player in scores))
        teams = {player: (season.teams.get(player), team) for player, team in event.teams.items()}
        imports = {**self.imports, event.number: Import(event.season, players, event.newcomers, teams)}
        league = self._with(event.season, season.with_teams(event.teams))
        if event.season == self.season:
            league = league._committing(player for player in players if player in league.teams)
        return replace(league, imports=imports, last_import=event.number, choices=event.choices)

    def _taken_back(self, number: int, table: Table) -> Self:
        imports = dict(self.imports)
        gone = imports.pop(number)
        season = self.get(gone.season)
        teams = {table.players[player].kept: pair for player, pair in gone.teams.items()}
        unchanged = {player: old for player, (old, new) in teams.items() if season.teams.get(player) == new}
        return replace(self._with(gone.season, season.with_teams(unchanged)), imports=imports)

    def _merged(self, spare: PlayerId, kept: PlayerId) -> Self:
        seasons = {
            number: each.with_teams({spare: None, kept: each.teams.get(kept, each.teams.get(spare))})
            for number, each in self.seasons.items()
        }
        committed = frozenset(kept if player == spare else player for player in self.committed)
        return replace(self, seasons=seasons, committed=committed)


def offer_teams(table: Table, names: Sequence[str], *, picking: bool) -> list[Event]:
    if len({likeness(name) for name in names}) < len(names):
        raise Invalid(_("Two of the teams have the same name."))
    if picking and len(names) < 2:
        raise Invalid(_("Name at least two teams for people to pick from."))
    league = table.league
    spelt = tuple(league.get(league.season).spelling(name) for name in names)
    return [TeamsOffered(spelt, picking)]


def assign_team(table: Table, player: PlayerId, team: str | None) -> list[Event]:
    """Put a player in a team by the owner's choice, which may name a new team."""
    who, league = table.player(player), table.league
    if who.level:
        raise Illegal(_("Computers have no part in the league."))
    if who.status == "kitty":
        raise Illegal(_("The kitty has no part in the league."))
    return [TeamSet(who.kept, team and league.get(league.season).spelling(team, league.team_names))]


def may_pick_team(table: Table, player: PlayerId) -> bool:
    """Whether a player may pick a team. Points count for one team all season, so playing fixes the choice."""
    league, game = table.league, table.playing
    playing_for_one = game is not None and player in league.teams and player in game.totals
    return league.picking and player not in league.committed and not playing_for_one


def pick_team(table: Table, player: PlayerId, team: str | None) -> list[Event]:
    """Put a person in the offered team that they chose. They need not have joined yet."""
    league = table.league
    offered = {likeness(name): name for name in league.team_names}
    choice = team and offered.get(likeness(team), team)
    if choice == league.teams.get(player):
        return []
    if not league.picking:
        raise Illegal(_("The owner chooses the teams at this table."))
    if choice and choice not in league.team_names:
        raise Illegal(_("There is no team called %(team)s to pick."), team=choice)
    if not may_pick_team(table, player):
        raise Illegal(_("Changing team now would move points, so only the table’s owner can do it."))
    return [TeamSet(player, choice and league.get(league.season).spelling(choice), picked=True)]
