"""What is said about settling up. None of these events moves a balance."""

from dataclasses import dataclass, replace
from typing import Literal, Self, TypeAlias

from games.engine.events import PlayerId

UNDO_MS = 10 * 60_000


@dataclass(frozen=True, slots=True)
class SaidPaid:
    """A payer's claim. It stands until a payment between the two is recorded, or either withdraws it."""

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


@dataclass(frozen=True, slots=True)
class TickedOff:
    """A payment to or from the banker has just been recorded, and can be undone for a short while."""

    entry: int  # The number of the payer's side of it in the ledger.
    payer: str
    payee: str
    amount: int
    said: int  # The claim that stood before it, which an undo brings back.
    by: PlayerId
    until: int  # The deadline for an undo, in ms on the server's clock.
    type: Literal["ticked_off"] = "ticked_off"


SettlingEvent: TypeAlias = SaidPaid | LinkShown | BankerChosen | TickedOff
