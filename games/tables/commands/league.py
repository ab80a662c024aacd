"""Seasons, teams and past results."""

from typing import Annotated, Literal

from pydantic import Field

from games.engine.errors import Illegal
from games.engine.errors import gettext_noop as _
from games.engine.table import league
from games.engine.table.events import Moved
from games.engine.table.league import ImportTakenBack, SeasonChanged, SeasonStarted
from games.protocol.commands import Name
from games.tables.actions import AboutSomeone, Action, Command, Events, Role


class AboutASeason(Command):
    role = Role.OWNER
    name: Name
    best_nights: Annotated[int, Field(ge=1, le=1000)] | None = None


class StartSeason(AboutASeason):
    type: Literal["start_season"]

    def events(self, at: Action) -> Events:
        return [SeasonStarted(at.table.league.next_season(), self.name, self.best_nights, keeps_teams=True)]


class ChangeSeason(AboutASeason):
    type: Literal["change_season"]
    season: int

    def events(self, at: Action) -> Events:
        at.table.league.get(self.season)
        return [SeasonChanged(self.season, self.name, self.best_nights)]


class OfferTeams(Command):
    role = Role.OWNER
    type: Literal["offer_teams"]
    names: list[Name] = Field(max_length=league.MOST_TEAMS_OFFERED)
    open: bool

    def events(self, at: Action) -> Events:
        return league.offer_teams(at.table, self.names, picking=self.open)


class SetTeam(AboutSomeone):
    role = Role.OWNER
    type: Literal["set_team"]
    team: Name | None

    def needs(self, at: Action) -> Role:
        return super().needs(at) if at.table.league.picking else self.role

    def events(self, at: Action) -> Events:
        choose = league.assign_team if at.by_owner else league.pick_team
        return choose(at.table, self.who(at), self.team)


class TakeBackImport(Command):
    role = Role.OWNER
    type: Literal["take_back_import"]
    number: int

    def events(self, at: Action) -> Events:
        """Undo the import, and remove the players that it added unless they have taken some other part."""
        table, others = at.table, dict(at.table.league.imports)
        if (gone := others.pop(self.number, None)) is None:
            raise Illegal(_("There is no import %(number)s to take back."), number=self.number)
        named = {table.players[p].kept for each in others.values() for p in each.players}
        newcomers = [table.players[player] for player in gone.newcomers if player not in named]
        idle = [player for player in newcomers if player.is_unused]
        return [ImportTakenBack(self.number), *(Moved(player.id, "removed") for player in idle)]
