"""The evening so far, planned or not: what each person has won or lost, and their league points."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, Self, TypeVar

from games.engine.events import KITTY, PlayerId, net
from games.engine.points import game_points, places_by

if TYPE_CHECKING:
    from games.engine.table.events import Event
    from games.engine.table.state import Table

Figure = TypeVar("Figure", int, float)


@dataclass(frozen=True, slots=True)
class EveningBegan:
    """The next game is the first after a long break."""

    type: Literal["evening_began"] = "evening_began"


@dataclass(frozen=True, slots=True)
class Evening:
    """Sums over the evening's games. `so_far` adds the latest on demand, since a real box can reopen it."""

    counted: int  # The number of the last game that is in these sums, or that came before the evening.
    games: int = 0  # The number played to the end.
    net: Mapping[PlayerId, int] = field(default_factory=dict)
    points: Mapping[PlayerId, float] = field(default_factory=dict)
    closed: bool = False

    @property
    def places(self) -> dict[PlayerId, int]:
        return places_by({person: -points for person, points in self.points.items()})

    def so_far(self, table: Table) -> Self:
        """The evening with the latest game added, and merged entries counted as one person."""
        game, games = table.game, self.games
        won: Mapping[PlayerId, int] = {}
        places: dict[PlayerId, int] = {}
        if game and game.number > self.counted:
            won = game.net
            if game.end and not game.end.early:
                games += 1
                places = {seat: place for seat, place in game.places.items() if not table.players[seat].level}
        return replace(
            self,
            counted=game.number if game else 0,
            games=games,
            net=by_person(table, self.net, won),
            points=by_person(table, self.points, game_points(places)),
        )


def by_person(table: Table, *parts: Mapping[PlayerId, Figure]) -> dict[PlayerId, Figure]:
    sums: dict[PlayerId, Figure] = {}
    for part in parts:
        for seat, figure in part.items():
            person = table.players[seat].kept
            sums[person] = sums.get(person, 0) + figure
    return sums


def after(evening: Evening | None, event: Event, table: Table) -> Evening | None:
    if event.type in ("evening_began", "night_began"):
        return Evening(table.game.number if table.game else 0)
    if evening is None:
        return None
    match event.type:
        case "game_started":
            return evening.so_far(table)
        case "entries_paid" | "night_closed":
            entries = (entry for entry in event.entries if entry.player != KITTY)
            return replace(evening, net=net(entries, evening.net), closed=event.type == "night_closed")
        case "configured":
            old, new = table.settings.stakes, event.settings.stakes
            if (old.unit, old.decimals) != (new.unit, new.decimals):
                return replace(evening.so_far(table), net={})
    return evening
