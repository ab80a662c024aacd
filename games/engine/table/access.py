"""The ways back in to a table, and whether it is there to come back to."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, Self, TypeAlias

if TYPE_CHECKING:
    from games.engine.table.events import Event
    from games.engine.table.state import Table


@dataclass(frozen=True, slots=True)
class Closed:
    type: Literal["closed"] = "closed"


AccessEvent: TypeAlias = Closed


@dataclass(frozen=True, slots=True)
class Access:
    closed: bool = False
    owners: int = 1  # How many the table has had. What one owner gave out does not count under the next.

    def after(self, event: Event, table: Table) -> Self:
        return replace(self, closed=True) if event.type == "closed" else self

    def under_new_owner(self) -> Self:
        return replace(self, owners=self.owners + 1)
