"""What people have said about settling up, which moves no balance."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, Self, TypeAlias

from games.engine.events import PlayerId

if TYPE_CHECKING:
    from games.engine.table.events import Event
    from games.engine.table.state import Table


@dataclass(frozen=True, slots=True)
class LinkShown:
    player: PlayerId
    link: str | None
    type: Literal["link_shown"] = "link_shown"

    def erased(self, name: str) -> Self:
        return replace(self, link=None)


SettlingEvent: TypeAlias = LinkShown


@dataclass(frozen=True, slots=True)
class Settling:
    links: Mapping[PlayerId, str | None] = field(default_factory=dict)

    def after(self, event: Event, table: Table) -> Self:
        match event.type:
            case "link_shown":
                return replace(self, links={**self.links, event.player: event.link})
        return self
