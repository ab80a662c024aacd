"""Seats that the table plays without: who has missed a turn, and whom the stand-in covers for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, Self, TypeAlias

from games.engine.events import PlayerId, Seats

if TYPE_CHECKING:
    from games.engine.table.events import Event
    from games.engine.table.state import Table

Act: TypeAlias = Literal["sit_out", "remove", "stand_in", "end_game"]

MOST_INTERVENTIONS = 100  # Kept to notify the players affected. The score sheet has them all.


@dataclass(frozen=True, slots=True)
class TimedOut:
    """The clock has handed this seat's turn to the stand-in."""

    player: PlayerId
    type: Literal["timed_out"] = "timed_out"


@dataclass(frozen=True, slots=True)
class CameBack:
    """Someone who had timed out has tapped."""

    player: PlayerId
    type: Literal["came_back"] = "came_back"


@dataclass(frozen=True, slots=True)
class Covered:
    """The stand-in plays for someone whom another has sat out or removed, for the game or the round."""

    player: PlayerId
    whole_game: bool
    type: Literal["covered"] = "covered"


@dataclass(frozen=True, slots=True)
class Intervened:
    """Someone has acted on another's seat, or on everyone's, during a game."""

    by: PlayerId
    act: Act
    player: PlayerId | None
    round: int
    type: Literal["intervened"] = "intervened"


AbsenceEvent: TypeAlias = TimedOut | CameBack | Covered | Intervened


@dataclass(frozen=True, slots=True)
class Absence:
    missed: Seats = ()
    # True: until the game ends. False: for this round.
    covered: Mapping[PlayerId, bool] = field(default_factory=dict)
    interventions: tuple[Intervened, ...] = ()  # In the latest game.

    def after(self, event: Event, table: Table) -> Self:
        match event.type:
            case "timed_out" if event.player not in self.missed:
                return replace(self, missed=(*self.missed, event.player))
            case "came_back":
                return replace(self, missed=tuple(seat for seat in self.missed if seat != event.player))
            case "covered":
                return replace(self, covered={**self.covered, event.player: event.whole_game})
            case "moved" if event.player in self.covered:
                return replace(
                    self, covered={s: whole for s, whole in self.covered.items() if s != event.player}
                )
            case "round_ended" if self.covered:
                return replace(self, covered={seat: True for seat, whole in self.covered.items() if whole})
            case "game_ended":
                return replace(self, covered={})
            case "intervened":
                return replace(self, interventions=(*self.interventions, event)[-MOST_INTERVENTIONS:])
            case "game_started":
                return replace(self, interventions=())
        return self
