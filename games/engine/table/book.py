"""Entries that no game makes: payments, corrections and merges."""

from games.engine.errors import Illegal, Invalid
from games.engine.errors import gettext_noop as _
from games.engine.events import Entry, EntryKind, PlayerId
from games.engine.table.events import Event, Transferred
from games.engine.table.state import Table

HOUSE = "house"  # All the computer seats, as one party.
MAX_AMOUNT = 10**12


def check_amount(amount: int) -> int:
    if amount <= 0:
        raise Invalid(_("The amount must be more than nothing."))
    if amount > MAX_AMOUNT:
        raise Invalid(_("The amount can be at most %(most)s of the smallest unit."), most=MAX_AMOUNT)
    return amount


def pay(table: Table, payer: str, payee: str, amount: int, by: PlayerId) -> list[Event]:
    """Record that a debt was settled. The bounds stop the host and the payee both recording it."""
    events = _gather_house(table, (payer, payee), by)
    table = table.after(events)
    giver, taker = _accounts(table, payer, payee)
    if amount > -table.players[giver].balance:
        raise Illegal(_("That is more than the payer owes. It may have been recorded already."))
    if amount > table.players[taker].balance:
        raise Illegal(_("That is more than the payee is owed. It may have been recorded already."))
    return [*events, Transferred(_pair("payment", taker, giver, amount), by)]


def correct(
    table: Table, debit: str, credit: str, amount: int, *, by: PlayerId, note: str, corrects: int | None
) -> list[Event]:
    if corrects is not None and not 1 <= corrects <= table.entries:
        raise Illegal(_("The book has no entry %(number)s."), number=corrects)
    loser, gainer = _accounts(table, debit, credit)
    return [Transferred(_pair("correction", loser, gainer, amount), by, note, corrects)]


def hand_over(table: Table, player: PlayerId, into: PlayerId, by: PlayerId) -> list[Event]:
    balance = table.players[player].balance
    return [Transferred(_pair("merge", player, into, balance), by)] if balance else []


def _pair(kind: EntryKind, debit: PlayerId, credit: PlayerId, amount: int) -> tuple[Entry, Entry]:
    return Entry(kind, debit, -amount), Entry(kind, credit, amount)


def _accounts(table: Table, one: str, other: str) -> tuple[PlayerId, PlayerId]:
    first, second = _account(table, one), _account(table, other)
    if first == second:
        raise Illegal(_("An entry needs two different sides."))
    return first, second


def _account(table: Table, party: str) -> PlayerId:
    if party != HOUSE:
        return table.player(party).merged_into or party
    if not (computers := _computers(table)):
        raise Illegal(_("No computer has sat at this table, so there is no House."))
    return computers[0]


def _gather_house(table: Table, parties: tuple[str, str], by: PlayerId) -> list[Event]:
    """Move the computers' balances onto one of them, so that settling with the House clears them all."""
    if HOUSE not in parties:
        return []
    banker = _account(table, HOUSE)
    balances = {seat: table.players[seat].balance for seat in _computers(table) if seat != banker}
    return [
        Transferred(_pair("house", seat, banker, balance), by)
        for seat, balance in balances.items()
        if balance
    ]


def _computers(table: Table) -> list[PlayerId]:
    return [player.id for player in table.players.values() if player.level]
