"""Seasons and teams."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from games.engine.table.events import Event
from games.engine.table.league import SeasonStarted, TeamSet
from games.protocol.commands import Id, Name
from games.tables.actions import Action, Command, Role


class StartSeason(Command):
    role = Role.OWNER
    type: Literal["start_season"]
    name: Name
    best_nights: int | None = Field(None, ge=1, le=1000)

    def events(self, at: Action) -> Sequence[Event]:
        league = at.table.league
        return [SeasonStarted(league.season + league.played, self.name, self.best_nights)]


class SetTeam(Command):
    role = Role.OWNER
    type: Literal["set_team"]
    player: Id
    team: Name | None

    def events(self, at: Action) -> Sequence[Event]:
        return [TeamSet(at.table.member(self.player).id, self.team)]
