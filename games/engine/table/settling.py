"""What people have said about settling up, which moves no balance."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, Self, TypeAlias

from games.engine.events import Entry, PlayerId

if TYPE_CHECKING:
    from games.engine.table.events import Event
    from games.engine.table.state import Table

HOUSE = "house"  # All the computer seats, as one party.


@dataclass(frozen=True, slots=True)
class SaidPaid:
    """It stands until the payee records a payment from them, or either side withdraws it."""

    payer: PlayerId
    payee: str
    amount: int  # 0 withdraws it.
    type: Literal["said_paid"] = "said_paid"


@dataclass(frozen=True, slots=True)
class LinkShown:
    player: PlayerId
    link: str | None
    type: Literal["link_shown"] = "link_shown"

    def erased(self, name: str) -> Self:
        return replace(self, link=None)


@dataclass(frozen=True, slots=True)
class BankerChosen:
    """Everyone settles with this one person."""

    player: PlayerId | None
    type: Literal["banker_chosen"] = "banker_chosen"


SettlingEvent: TypeAlias = SaidPaid | LinkShown | BankerChosen


@dataclass(frozen=True, slots=True)
class Settling:
    said: tuple[SaidPaid, ...] = ()
    links: Mapping[PlayerId, str] = field(default_factory=dict)
    banker: PlayerId | None = None
    in_former_units: int = 0  # So many of the book's entries came before its unit last changed.

    def after(self, event: Event, table: Table) -> Self:
        match event.type:
            case "said_paid":
                return replace(
                    self, said=self._unsaid(event.payer, event.payee) + (event,) * bool(event.amount)
                )
            case "link_shown":
                return self._linked(event.player, event.link)
            case "banker_chosen":
                return replace(self, banker=event.player)
            case "transferred" if event.entries[0].kind == "payment":
                payee, payer = (_party(table, entry) for entry in event.entries)
                return replace(self, said=self._unsaid(payer, payee))
            case "merged":
                return self._without(event.player, event.into)
            case "forgotten":
                return self._without(event.player, None)
            case "moved" if (event.player, event.status) == (self.banker, "removed"):
                return replace(self, banker=None)
            case "configured":
                old, new = table.settings.stakes, event.settings.stakes
                if (old.unit, old.decimals) != (new.unit, new.decimals):
                    return replace(self, said=(), in_former_units=table.entries)
        return self

    def _unsaid(self, payer: str, payee: str) -> tuple[SaidPaid, ...]:
        return tuple(each for each in self.said if (each.payer, each.payee) != (payer, payee))

    def _linked(self, player: PlayerId, link: str | None) -> Self:
        return replace(self, links={who: each for who, each in {**self.links, player: link}.items() if each})

    def _without(self, player: PlayerId, heir: PlayerId | None) -> Self:
        """Nobody inherits a link, since only its holder may say where their money goes."""
        said = tuple(each for each in self.said if player not in (each.payer, each.payee))
        return replace(
            self._linked(player, None), said=said, banker=heir if self.banker == player else self.banker
        )


def _party(table: Table, entry: Entry) -> str:
    return HOUSE if table.players[entry.player].level else entry.player
