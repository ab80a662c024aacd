"""Seasons, teams and past results."""

from typing import Annotated, Literal

from pydantic import Field

from games.engine.errors import Illegal
from games.engine.errors import gettext_noop as _
from games.engine.table.events import Moved
from games.engine.table.league import ImportTakenBack, SeasonChanged, SeasonStarted, TeamSet
from games.protocol.commands import Id, Name
from games.tables.actions import Action, Command, Events, Role


class AboutASeason(Command):
    role = Role.OWNER
    name: Name
    best_nights: Annotated[int, Field(ge=1, le=1000)] | None = None


class StartSeason(AboutASeason):
    type: Literal["start_season"]

    def events(self, at: Action) -> Events:
        return [SeasonStarted(at.table.league.next_season(), self.name, self.best_nights)]


class ChangeSeason(AboutASeason):
    type: Literal["change_season"]
    season: int

    def events(self, at: Action) -> Events:
        at.table.league.get(self.season)
        return [SeasonChanged(self.season, self.name, self.best_nights)]


class SetTeam(Command):
    role = Role.OWNER
    type: Literal["set_team"]
    player: Id
    team: Name | None

    def events(self, at: Action) -> Events:
        player, league = at.table.player(self.player), at.table.league
        if player.level:
            raise Illegal(_("Computers have no part in the league."))
        return [TeamSet(player.kept, self.team and league.get(league.season).spelling(self.team))]


class TakeBackImport(Command):
    role = Role.OWNER
    type: Literal["take_back_import"]
    number: int

    def events(self, at: Action) -> Events:
        """Those whom it brought to the table go with it, unless they have had some other part there."""
        table, others = at.table, dict(at.table.league.imports)
        if (gone := others.pop(self.number, None)) is None:
            raise Illegal(_("There is no import %(number)s to take back."), number=self.number)
        named = {table.players[p].kept for each in others.values() for p in each.players}
        newcomers = [table.players[player] for player in gone.newcomers if player not in named]
        idle = [
            p for p in newcomers if p.status == "sitting_out" and not (p.generation or p.played or p.balance)
        ]
        return [ImportTakenBack(self.number), *(Moved(player.id, "removed") for player in idle)]
