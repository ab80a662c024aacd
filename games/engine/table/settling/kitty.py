"""The kitty's account.

Its balance is what it is owed, like anyone's, and so returns to zero once people have paid it. What it has
left to award is that balance plus the cash that it has been paid.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, Self

from games.engine.events import KITTY

if TYPE_CHECKING:
    from games.engine.table.events import Transferred
    from games.engine.table.state import Table


@dataclass(frozen=True, slots=True)
class KittyAccount:
    cash: int = 0  # Payments to it, less payments from it.
    awarded: int = 0
    # The kind of each entry, by number, so that a correction counts as the kind that it corrects.
    kinds: Mapping[int, Literal["payment", "award"]] = field(default_factory=dict)

    def left(self, table: Table) -> int:
        return self.cash + (table.players[KITTY].balance if KITTY in table.players else 0)

    def after(self, event: Transferred, table: Table) -> Self:
        entry = next((entry for entry in event.entries if entry.player == KITTY), None)
        if entry is None:
            return self
        kind = self.kinds.get(event.corrects or 0, entry.kind)
        if kind != "payment" and kind != "award":
            return self
        account = replace(self, kinds={**self.kinds, table.entries + 1: kind, table.entries + 2: kind})
        if kind == "payment":
            return replace(account, cash=self.cash - entry.amount)
        return replace(account, awarded=self.awarded - entry.amount)
