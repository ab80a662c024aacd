"""The bar's list: where everyone stands with the person whom the table settles through."""

from dataclasses import dataclass

from games.book.money.debts import Debts
from games.engine.table.settling.events import TickedOff
from games.engine.table.state import Table

DOORS_OPEN_MS = 6 * 3_600_000


@dataclass(frozen=True, slots=True)
class Account:
    ref: str
    name: str
    owes: int
    owed: int
    says_paid: int  # The part of `owes` that they say they have paid.
    paid_out: int  # The part of `owed` that the banker says has been paid.
    for_entry: int  # What they must pay to be square once the night's entry has been staked.
    tick: TickedOff | None  # Their latest payment, if it may still be open to an undo.


def accounts(table: Table, debts: Debts) -> list[Account]:
    """The bar's rows, by name. Someone who has paid stays listed, so no row moves under the next tap."""
    settling, banker = table.settling, table.settling.banker or ""
    listed = {(debt.payer.ref, debt.payee.ref): debt.amount for debt in debts.all}
    claims, unclaimed = settling.claims, settling.unclaimed(table)
    ticks = {party: tick for tick in settling.ticks for party in (tick.payer, tick.payee)}
    night = table.night
    entrants = night.pool.paid if night and night.pool and not night.over else {}
    found = []
    for ref, party in debts.parties.items():
        owes, owed = listed.get((ref, banker), 0), listed.get((banker, ref), 0)
        here = ref in table.players and table.players[ref].status in ("seated", "sitting_out")
        if ref != banker and (here or owes or owed or ref in ticks):
            said, paid_out = claims.get((ref, banker), 0), claims.get((banker, ref), 0)
            entry = table.settings.stakes.night if here and ref not in entrants else 0
            for_entry = said + max(entry - unclaimed[ref], 0)
            found.append(Account(ref, party.name, owes, owed, said, paid_out, for_entry, ticks.get(ref)))
    return sorted(found, key=lambda account: account.name.casefold())


def entry_from(table: Table) -> int | None:
    """The time, in ms, from which the list defaults to taking entries. None if no night is to come."""
    if (night := table.night) is None or night.is_on:
        return 0
    starts_at = night.next_starts_at if night.over else night.starts_at
    return None if starts_at is None else starts_at - DOORS_OPEN_MS
