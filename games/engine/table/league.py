"""The table as a club: its seasons and teams."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, Self, TypeAlias

from games.engine.events import PlayerId

if TYPE_CHECKING:
    from games.engine.table.events import Event
    from games.engine.table.state import Table


@dataclass(frozen=True, slots=True)
class SeasonStarted:
    number: int  # That of the season before, if this one replaces it.
    name: str
    best_nights: int | None
    type: Literal["season_started"] = "season_started"


@dataclass(frozen=True, slots=True)
class TeamSet:
    player: PlayerId
    team: str | None
    type: Literal["team_set"] = "team_set"


LeagueEvent: TypeAlias = SeasonStarted | TeamSet


@dataclass(frozen=True, slots=True)
class League:
    season: int = 1
    played: bool = False  # In this season.
    teams: Mapping[PlayerId, str | None] = field(default_factory=dict)

    def after(self, event: Event, table: Table) -> Self:
        match event.type:
            case "season_started":
                return type(self)(event.number)
            case "team_set":
                return replace(self, teams={**self.teams, event.player: event.team})
            case "game_ended" if not event.early:
                return replace(self, played=True)
        return self
