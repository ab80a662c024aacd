"""Entries that no game makes: payments, corrections and merges."""

from games.engine.errors import Illegal, Invalid
from games.engine.errors import gettext_noop as _
from games.engine.events import Entry, EntryKind, PlayerId
from games.engine.table.events import Event, Transferred
from games.engine.table.settling import HOUSE, SaidPaid
from games.engine.table.state import Table

MAX_AMOUNT = 10**12
MOST_SAID = 500  # Payments that wait to be confirmed.


def check_amount(amount: int) -> int:
    if amount <= 0:
        raise Invalid(_("The amount must be more than nothing."))
    if amount > MAX_AMOUNT:
        raise Invalid(_("The amount can be at most %(most)s of the smallest unit."), most=MAX_AMOUNT)
    return amount


def pay(table: Table, payer: str, payee: str, amount: int, by: PlayerId) -> list[Event]:
    """Record that a debt was settled. What the payer says they paid stands, however play has gone since."""
    events = _gather_house(table, (payer, payee), by)
    table = table.after(events)
    giver, taker = _accounts(table, payer, payee)
    if SaidPaid(payer, payee, amount) not in table.settling.said:
        _check_owed(table, giver, taker, amount)
    return [*events, Transferred(_pair("payment", taker, giver, amount), by)]


def say_paid(table: Table, payer: PlayerId, payee: str, amount: int) -> list[Event]:
    giver, taker = _accounts(table, payer, payee)
    party = HOUSE if table.players[taker].level else taker
    gathered = table.after(_gather_house(table, (payer, party), payer))
    _check_owed(gathered, giver, _account(table, party), amount)
    if len(table.settling.said) >= MOST_SAID:
        raise Illegal(_("Too many payments are waiting to be confirmed."))
    return [SaidPaid(payer, party, amount)]


def correct(
    table: Table, debit: str, credit: str, amount: int, *, by: PlayerId, note: str, corrects: int | None
) -> list[Event]:
    if corrects is not None and not 1 <= corrects <= table.entries:
        raise Illegal(_("The book has no entry %(number)s."), number=corrects)
    if corrects is not None and corrects <= table.settling.in_former_units:
        raise Illegal(
            _("Entry %(number)s was settled in another unit, so it cannot be corrected in %(unit)s."),
            number=corrects,
            unit=table.settings.stakes.unit,
        )
    loser, gainer = _accounts(table, debit, credit)
    mending = Transferred(_pair("correction", loser, gainer, amount), by, note, corrects)
    return [*_gather_house(table, (debit, credit), by), mending]


def hand_over(table: Table, player: PlayerId, into: PlayerId, by: PlayerId) -> list[Event]:
    balance = table.players[player].balance
    return [Transferred(_pair("merge", player, into, balance), by)] if balance else []


def _check_owed(table: Table, giver: PlayerId, taker: PlayerId, amount: int) -> None:
    """So that a debt cannot be settled twice. A banker passes on other people's money, so has no bound."""
    banker = table.settling.banker
    if giver != banker and amount > -table.players[giver].balance:
        raise Illegal(_("That is more than the payer owes. It may have been recorded already."))
    if taker != banker and amount > table.players[taker].balance:
        raise Illegal(_("That is more than the payee is owed. It may have been recorded already."))


def _pair(kind: EntryKind, debit: PlayerId, credit: PlayerId, amount: int) -> tuple[Entry, Entry]:
    return Entry(kind, debit, -amount), Entry(kind, credit, amount)


def _accounts(table: Table, one: str, other: str) -> tuple[PlayerId, PlayerId]:
    first, second = _account(table, one), _account(table, other)
    if first == second:
        raise Illegal(_("An entry needs two different sides."))
    return first, second


def _account(table: Table, party: str) -> PlayerId:
    if party != HOUSE:
        return table.player(party).kept
    if not (computers := _computers(table)):
        raise Illegal(_("No computer has sat at this table, so there is no House."))
    return computers[0]


def _gather_house(table: Table, parties: tuple[str, str], by: PlayerId) -> list[Event]:
    """Move the computers' balances onto one of them, so that the House has one balance."""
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
