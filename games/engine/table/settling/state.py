"""The list of who pays whom, and what people have said about it.

The list is drawn from the balances, with every claim counted as paid. Drawing it afresh after each payment
would send people to different payees, so the first claim or payment fixes it in the state. It then holds
until some other entry is made in the ledger.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Self, TypeAlias

from games.engine.events import PlayerId
from games.engine.table.settling.events import UNDO_MS, SaidPaid, TickedOff
from games.engine.table.settling.kitty import KittyAccount
from games.engine.table.settling.parties import balances, party_of
from games.engine.table.settling.payments import Payment, direct_payments, payments_through

if TYPE_CHECKING:
    from games.engine.settings import Stakes
    from games.engine.table.events import Event, Transferred
    from games.engine.table.state import Table

MOST_TICKS = 1000

Amounts: TypeAlias = dict[tuple[str, str], int]  # By payer and payee.


@dataclass(frozen=True, slots=True)
class HeldList:
    payments: tuple[Payment, ...]
    entries: int  # The list is valid while the ledger has this many entries.


@dataclass(frozen=True, slots=True)
class Settling:
    said: tuple[SaidPaid, ...] = ()
    links: Mapping[PlayerId, str] = field(default_factory=dict)
    banker: PlayerId | None = None
    in_former_units: int = 0  # The number of ledger entries made before the unit last changed.
    # Always None with a banker, since each person's payment then depends on their balance alone.
    held: HeldList | None = None
    ticks: tuple[TickedOff, ...] = ()
    kitty: KittyAccount = field(default_factory=KittyAccount)
    former_kitties: tuple[tuple[str, int, KittyAccount], ...] = ()  # (unit, decimals, account)

    @property
    def claims(self) -> Amounts:
        return _by_pair(self.said)

    def listed(self, table: Table) -> Amounts:
        """The payments that bring every balance to zero. Each includes what its payer claims to have paid."""
        if self.held and self.held.entries == table.entries:
            return _by_pair(self.held.payments)
        left = self.unclaimed(table)
        drawn = payments_through(left, self.banker) if self.banker else direct_payments(left)
        amounts = Counter(_by_pair(drawn)) + Counter(self.claims)
        place = {party: number for number, party in enumerate(left)}
        pairs = sorted(amounts, key=lambda pair: (pair[0] == self.banker, place[pair[0]], place[pair[1]]))
        return {pair: amounts[pair] for pair in pairs}

    def unclaimed(self, table: Table) -> dict[str, int]:
        """Each party's balance, as it would be if every claim were confirmed."""
        left = balances(table)
        for claim in self.said:
            left[claim.payer] += claim.amount
            left[claim.payee] -= claim.amount
        return left

    def after(self, event: Event, table: Table) -> Self:
        """`table` is as it stood before the event."""
        match event.type:
            case "said_paid":
                return self._claimed(event, table)
            case "transferred":
                return replace(self._transferred(event, table), kitty=self.kitty.after(event, table))
            case "ticked_off":
                recent = (tick for tick in self.ticks if tick.until > event.until - UNDO_MS)
                return replace(self, ticks=(*recent, event)[-MOST_TICKS:])
            case "link_shown":
                return self._linked(event.player, event.link)
            case "banker_chosen" if event.player != self.banker:
                return replace(self, banker=event.player, held=None)
            case "merged":
                return self._without(event.player, event.into, table)
            case "forgotten":
                return self._without(event.player, None, table)
            case "moved" if (event.player, event.status) == (self.banker, "removed"):
                return replace(self, banker=None)
            case "configured":
                return self._configured(table.settings.stakes, event.settings.stakes, table.entries)
        return self

    def _configured(self, old: Stakes, new: Stakes, entries: int) -> Self:
        """Start afresh if the unit changed. The kitty's cash is set aside until its unit comes back."""
        if (old.unit, old.decimals) == (new.unit, new.decimals):
            return self
        kitties = {(unit, decimals): kitty for unit, decimals, kitty in self.former_kitties}
        kitties[old.unit, old.decimals] = self.kitty
        kitty = kitties.pop((new.unit, new.decimals), KittyAccount())
        former = tuple((*unit, each) for unit, each in kitties.items() if each.cash)
        return replace(
            self, said=(), held=None, ticks=(), in_former_units=entries, kitty=kitty, former_kitties=former
        )

    def _holding(self, amounts: Amounts, entries: int) -> Self:
        payments = tuple(Payment(*pair, amount) for pair, amount in amounts.items() if amount)
        return replace(self, held=None if self.banker else HeldList(payments, entries))

    def _claimed(self, claim: SaidPaid, table: Table) -> Self:
        said = self._unsaid(claim.payer, claim.payee) + (claim,) * bool(claim.amount)
        listed = self.listed(table)
        if claim.amount > listed.get((claim.payer, claim.payee), 0):
            return replace(self, said=said, held=None)
        return replace(self, said=said)._holding_if_sound(listed, table)

    def _holding_if_sound(self, listed: Amounts, table: Table) -> Self:
        """Hold the list, unless it has a payment that nobody owes, as withdrawing an old claim can cause."""
        left, claims = self.unclaimed(table), self.claims
        unclaimed = (pair for pair, amount in listed.items() if amount > claims.get(pair, 0))
        if all(left[payer] < 0 < left[payee] for payer, payee in unclaimed):
            return self._holding(listed, table.entries)
        return replace(self, held=None)

    def _transferred(self, event: Transferred, table: Table) -> Self:
        debit, credit = event.entries
        entries = table.entries + len(event.entries)
        if credit.kind == "house" and self.held and self.held.entries == table.entries:
            return replace(self, held=replace(self.held, entries=entries))
        if credit.kind != "payment":
            ticks = tuple(tick for tick in self.ticks if event.corrects not in (tick.entry - 1, tick.entry))
            return replace(self, held=None, ticks=ticks)
        pair = party_of(table, credit.player), party_of(table, debit.player)
        listed, settling = self.listed(table), replace(self, said=self._unsaid(*pair), held=None)
        left = listed.get(pair, 0) - credit.amount
        return settling._holding(listed | {pair: left}, entries) if left >= 0 else settling

    def _unsaid(self, payer: str, payee: str) -> tuple[SaidPaid, ...]:
        return tuple(each for each in self.said if (each.payer, each.payee) != (payer, payee))

    def _linked(self, player: PlayerId, link: str | None) -> Self:
        return replace(self, links={who: each for who, each in {**self.links, player: link}.items() if each})

    def _without(self, player: PlayerId, heir: PlayerId | None, table: Table) -> Self:
        """Drop a merged or erased player. `heir` inherits the banker's role, but never a payment link."""
        settling = replace(
            self._linked(player, None),
            said=tuple(each for each in self.said if player not in (each.payer, each.payee)),
            ticks=tuple(each for each in self.ticks if player not in (each.payer, each.payee)),
            banker=heir if self.banker == player else self.banker,
        )
        return (
            settling if settling.said == self.said else settling._holding_if_sound(self.listed(table), table)
        )


def _by_pair(payments: Iterable[Payment | SaidPaid]) -> Amounts:
    return {(each.payer, each.payee): each.amount for each in payments}
