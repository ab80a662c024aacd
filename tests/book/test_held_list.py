"""The settle-up holds still while people pay it."""

import random

import pytest

from games.engine.errors import Illegal
from games.engine.events import Entry
from games.engine.settings import Settings
from games.engine.table import book, hosting
from games.engine.table import events as tev
from games.engine.table.settling.events import BankerChosen, SaidPaid
from games.engine.table.settling.parties import HOUSE, balances
from games.engine.table.state import Table
from games.protocol import events as codec
from games.storage import store


class Room:
    """A table with these balances, made by corrections, and its log. The last `computers` are the House."""

    def __init__(self, *amounts, computers=0):
        self.table, self.log = Table(), []
        self.do(hosting.open_table("ABCDEF", Settings(), "P1", seated=True))
        for n, amount in enumerate(amounts[1:], 2):
            level = "easy" if n > len(amounts) - computers else None
            entries = Entry("correction", "p1", -amount), Entry("correction", f"p{n}", amount)
            self.do([tev.Joined(f"p{n}", f"P{n}", level, True, not level), tev.Transferred(entries, "p1")])

    def do(self, events):
        self.log += events
        self.table = self.table.after(events)

    @property
    def listed(self):
        return self.table.settling.listed(self.table)

    @property
    def to_pay(self):
        claims = self.table.settling.claims
        left = {pair: amount - claims.get(pair, 0) for pair, amount in self.listed.items()}
        return {pair: amount for pair, amount in left.items() if amount}

    def claim(self, payer, payee, amount):
        self.do(book.say_paid(self.table, payer, payee, amount))

    def pay(self, payer, payee, amount):
        self.do(book.pay(self.table, payer, payee, amount, "p1"))

    def correct(self, debit, credit, amount):
        self.do(book.correct(self.table, debit, credit, amount, by="p1", note="x", corrects=None))

    def restart(self):
        self.table = store.from_snapshot("t", store.snapshot(store.Stored(self.table))).table


def some_room(people, rng):
    most = rng.choice([3, 40, 10**6])  # With small amounts, groups often cancel out.
    amounts = [rng.choice([-1, 1]) * rng.randint(1, most) for _ in range(people - 1)]
    room = Room(-sum(amounts), *amounts, computers=rng.choice([0, 2]) if people > 3 else 0)
    if rng.random() < 0.3:  # As while a pool is open, the balances add up to less than zero.
        room.do([tev.Transferred((Entry("correction", "p1", -2), Entry("correction", "p2", -2)), "p1")])
    if people > 3 and rng.random() < 0.5:  # Some claims are from before the last change of balances.
        for (payer, payee), amount in list(room.listed.items())[:5]:
            if payer != HOUSE:
                room.claim(payer, payee, amount)
        room.correct("p1", "p2", rng.randint(1, 3 * most))
    if rng.random() < 0.25:
        room.do([BankerChosen("p1")])
    return room


@pytest.mark.parametrize("people", [*range(2, 21), 30, 50, 100, 200])
@pytest.mark.parametrize("seed", range(3))
def test_any_listed_payments_made_in_any_order_leave_the_others_as_they_were(people, seed):
    rng = random.Random(1000 * people + seed)
    room = some_room(people, rng)
    expected, claimed, from_before = room.listed, room.table.settling.claims, set(room.table.settling.claims)
    while expected:
        pair = rng.choice(list(expected))
        amount = expected[pair] if rng.random() < 0.7 else rng.randint(1, expected[pair])
        act = rng.choice(["record", "record", "record", "claim", "claim", "withdraw"])
        if act == "record":
            room.pay(*pair, amount)
            expected[pair] -= amount
            claimed[pair] = max(claimed.get(pair, 0) - amount, 0)
        elif pair[0] != HOUSE and pair not in from_before:
            claimed[pair] = amount if act == "claim" else 0
            room.claim(*pair, amount) if act == "claim" else room.do([SaidPaid(*pair, 0)])
        if rng.random() < 2 / people:
            room.restart()
        expected, claimed = ({key: x for key, x in each.items() if x} for each in (expected, claimed))
        assert list(room.listed.items()) == list(expected.items())
        assert room.table.settling.claims == claimed
    left = balances(room.table)
    assert sum(left.values()) in (0, -4)
    assert all(balance <= 0 for balance in left.values())
    assert Table().after(codec.decode(codec.encode(room.log))) == room.table


def test_a_change_of_seats_or_a_newcomer_changes_no_payment():
    room = Room(*range(-10, 0), 7, 48)
    before = room.listed
    room.do([tev.Reordered(tuple(reversed(room.table.players))), tev.Joined("p13", "New", None, True, True)])
    assert list(room.listed.items()) == list(before.items())


def test_a_payer_who_has_paid_is_not_told_to_pay_the_bar_as_well():
    room = Room(0, 10, -5, -5)
    room.claim("p3", "p2", 5)
    room.do([BankerChosen("p1")])
    assert room.to_pay == {("p4", "p1"): 5, ("p1", "p2"): 5}
    room.do([SaidPaid("p3", "p2", 0)])
    assert room.to_pay == {("p3", "p1"): 5, ("p4", "p1"): 5, ("p1", "p2"): 10}


def test_a_claim_is_counted_after_more_play_and_leaves_no_trace_once_withdrawn():
    room = Room(-5, 5, 0)
    room.claim("p1", "p2", 5)
    room.correct("p2", "p1", 5)
    assert room.to_pay == {("p2", "p1"): 5}
    room.do([SaidPaid("p1", "p2", 0)])
    assert room.listed == {}


def test_one_debt_cannot_be_claimed_as_paid_to_two_people():
    room = Room(-5, -5, 5, 5)
    room.claim("p1", "p3", 5)
    with pytest.raises(Illegal, match="more than the payer owes"):
        room.claim("p1", "p4", 5)


@pytest.mark.parametrize("act", [Room.pay, Room.claim])
def test_a_payment_off_the_list_draws_it_again(act):
    room = Room(-5, -5, 5, 5)
    assert room.to_pay == {("p1", "p3"): 5, ("p2", "p4"): 5}
    act(room, "p1", "p4", 5)
    assert room.to_pay == {("p2", "p3"): 5}


def test_a_claim_follows_its_payer_into_a_merge():
    room = Room(5, -5, 0)
    room.claim("p2", "p1", 5)
    room.do([*book.hand_over(room.table, "p2", "p3", "p1"), tev.Merged("p2", "p3")])
    assert (room.listed, room.to_pay) == ({("p3", "p1"): 5}, {})
