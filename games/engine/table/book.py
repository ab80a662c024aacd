"""Entries that no game makes: payments, awards, corrections and merges."""

from collections import Counter
from collections.abc import Mapping

from games.engine.errors import Illegal, Invalid
from games.engine.errors import gettext_noop as _
from games.engine.events import KITTY, Entry, EntryKind, PlayerId
from games.engine.table.events import Event, Transferred
from games.engine.table.settling.events import UNDO_MS, SaidPaid, TickedOff
from games.engine.table.settling.parties import HOUSE, balances, party_of
from games.engine.table.state import Table

MAX_AMOUNT = 10**12
MOST_SAID = 500  # The most payments that may await confirmation.


def check_amount(amount: int) -> int:
    if amount <= 0:
        raise Invalid(_("The amount must be more than nothing."))
    if amount > MAX_AMOUNT:
        raise Invalid(_("The amount can be at most %(most)s of the smallest unit."), most=MAX_AMOUNT)
    return amount


def pay(
    table: Table,
    payer: str,
    payee: str,
    amount: int,
    by: PlayerId,
    *,
    advance: bool = False,
    now: int | None = None,
) -> list[Event]:
    """Record a payment. One on the settle-up list is always accepted, as is an `advance` to the banker.

    Given the time, a payment to or from the banker can be undone for a short while.
    """
    events = _gather_house(table, (payer, payee), by)
    table = table.after(events)
    giver, taker = _accounts(table, payer, payee)
    settling, pair = table.settling, (party_of(table, giver), party_of(table, taker))
    if advance and taker != settling.banker:
        raise Illegal(_("Only the person whom the table settles through can be paid in advance."))
    if not advance and amount > settling.listed(table).get(pair, 0):
        _check_owed(table, balances(table), *pair, amount)
    events.append(Transferred(_pair("payment", taker, giver, amount), by))
    said = settling.claims.get(pair, 0)
    if said > amount:  # A payment clears the pair's claim, so the rest of it is claimed again.
        events.append(SaidPaid(*pair, said - amount))
    if settling.banker in pair and now is not None:
        events.append(TickedOff(table.entries + 2, *pair, amount, said, by, now + UNDO_MS))
    return events


def undo_payment(table: Table, entry: int, by: PlayerId, *, now: int) -> list[Event]:
    """Undo a payment ticked off by mistake. The time limit protects a payer who has paid and gone home."""
    tick = next((each for each in table.settling.ticks if each.entry == entry and now < each.until), None)
    if tick is None:
        raise Illegal(
            _("That payment can no longer be undone. The table’s owner can correct it in the ledger.")
        )
    events = correct(table, tick.payer, tick.payee, tick.amount, by=by, note="", corrects=entry)
    return [*events, SaidPaid(tick.payer, tick.payee, tick.said)] if tick.said else events


def say_paid(table: Table, payer: PlayerId, payee: str, amount: int) -> list[Event]:
    """Claim to have paid. It replaces the payer's earlier claim to the same payee."""
    settling, party = table.settling, party_of(table, _accounts(table, payer, payee)[1])
    if amount > settling.listed(table).get((payer, party), 0):
        withdrawn = table.apply(SaidPaid(payer, party, 0))
        _check_owed(table, withdrawn.settling.unclaimed(withdrawn), payer, party, amount)
    if len(settling.said) >= MOST_SAID:
        raise Illegal(_("Too many payments are waiting to be confirmed."))
    return [SaidPaid(payer, party, amount)]


def award(table: Table, player: PlayerId, amount: int, *, by: PlayerId, note: str) -> list[Event]:
    """Award part of the kitty to a person. The kitty then owes it, and pays it like any debt."""
    if table.member(player).level:
        raise Illegal(_("Only a person can be given an award."))
    if amount > table.settling.kitty.left(table):
        raise Illegal(_("That is more than the kitty has left."))
    return [Transferred(_pair("award", KITTY, player, amount), by, note)]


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
    """Before a merge, move a balance and its claims to the entry that remains."""
    balance, claims = table.players[player].balance, table.settling.claims
    merged: Counter[tuple[str, str]] = Counter()
    for (payer, payee), amount in claims.items():
        merged[into if payer == player else payer, into if payee == player else payee] += amount
    moved: list[Event] = [Transferred(_pair("merge", player, into, balance), by)] if balance else []
    return moved + [
        SaidPaid(payer, payee, amount)
        for (payer, payee), amount in merged.items()
        if payer != payee and amount != claims.get((payer, payee))
    ]


def _check_owed(table: Table, owed: Mapping[str, int], payer: str, payee: str, amount: int) -> None:
    """Refuse to settle more than is owed. The banker handles other people's money, so is exempt."""
    banker = table.settling.banker
    if payer != banker and amount > -owed[payer]:
        raise Illegal(_("That is more than the payer owes. It may have been recorded already."))
    if payee != banker and amount > owed[payee]:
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
    first = _account(table, HOUSE)
    others = {seat: table.players[seat].balance for seat in _computers(table) if seat != first}
    return [
        Transferred(_pair("house", seat, first, balance), by) for seat, balance in others.items() if balance
    ]


def _computers(table: Table) -> list[PlayerId]:
    return [player.id for player in table.players.values() if player.level]
