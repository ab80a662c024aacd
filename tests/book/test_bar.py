"""Settling through one person: payments in advance, the undo, and what that person cannot do."""

import pytest

from games.book.money import bar, ledger
from games.book.money.debts import Debts
from games.book.people import People
from games.engine.errors import Illegal, NotHost
from games.engine.table.settling.events import UNDO_MS
from games.storage.audit import audit
from tests.book.scribe import Scribe

pytestmark = pytest.mark.django_db

BAR = "p4"


@pytest.fixture
def pub():
    """Ann, the owner, and Cy each owe 5, and Bob is owed 10."""
    pub = Scribe("Ann", "Bob", "Cy", "Bar", stakes={"round": 5})
    pub.command(BAR, "sit_out")
    pub.round(p1=[9], p2=[1], p3=[8])
    pub.command("p1", "settle_through", player=BAR)
    return pub


def tick(pub, payer, amount, **fields):
    pub.command(BAR, "pay", payer=payer, payee=BAR, amount=amount, **fields)
    return pub.table.entries


def held(pub):
    return [player.balance for player in pub.table.players.values()]


def test_credit_paid_in_advance_is_played_against(pub):
    with pytest.raises(Illegal, match="more than the payer owes"):
        tick(pub, "p3", 20)
    tick(pub, "p3", 20, advance=True)
    pub.round(p1=[9], p2=[1], p3=[8])
    assert (held(pub), audit(pub.row.id)) == ([-10, 20, 10, -20], [])


def test_only_the_banker_is_paid_in_advance_and_never_on_the_payers_word(pub):
    with pytest.raises(Illegal, match="in advance"):
        pub.command("p2", "pay", payer="p3", payee="p2", amount=20, advance=True)
    with pytest.raises(NotHost):
        pub.command("p3", "pay", payer="p3", payee=BAR, amount=20, advance=True)


def test_the_banker_cannot_say_for_a_winner_that_they_have_been_paid(pub):
    with pytest.raises(NotHost):
        pub.command(BAR, "pay", payer=BAR, payee="p2", amount=10)
    pub.command(BAR, "say_paid", payee="p2", amount=10)
    assert held(pub) == [-5, 10, -5, 0]


def test_a_tick_is_undone_once_in_plain_sight_and_brings_back_the_payers_claim(pub):
    pub.command("p3", "say_paid", payee=BAR, amount=5)
    entry = tick(pub, "p3", 5)
    with pytest.raises(NotHost):
        pub.command("p2", "undo_payment", entry=entry)
    pub.command(BAR, "undo_payment", entry=entry)
    assert (held(pub), pub.table.settling.claims) == ([-5, 10, -5, 0], {("p3", BAR): 5})
    line = ledger.page(pub.row, People(pub.row), size=2).items[1]
    assert (line.purpose, line.recorded_by, line.corrects) == ("Payment to Bar undone", "Bar", entry)
    with pytest.raises(Illegal, match="no longer be undone"):
        pub.command(BAR, "undo_payment", entry=entry)
    assert audit(pub.id) == []


def test_someone_who_has_paid_and_gone_home_stays_paid(pub):
    entry = tick(pub, "p3", 5)
    pub.now += UNDO_MS
    with pytest.raises(Illegal, match="no longer be undone"):
        pub.command(BAR, "undo_payment", entry=entry)


def test_a_tick_that_the_owner_has_corrected_cannot_be_undone_as_well(pub):
    entry = tick(pub, "p3", 5)
    pub.correct("p3", BAR, 2, "Short", corrects=entry)
    with pytest.raises(Illegal, match="no longer be undone"):
        pub.command(BAR, "undo_payment", entry=entry)


def test_what_is_taken_for_an_entry_counts_old_debts_and_winnings(pub):
    pub.configure(real_dice=False, stakes={"night": 3})
    found = bar.accounts(pub.table, Debts(pub.table, People(pub.row)))
    assert [(each.name, each.for_entry) for each in found] == [("Ann", 8), ("Bob", 0), ("Cy", 8)]


def test_the_settlement_names_the_payments_that_wait_to_be_confirmed(pub, client):
    pub.command("p1", "settle_through", player=None)
    pub.command("p3", "say_paid", payee="p2", amount=5)
    pub.command("p1", "settle_through", player=BAR)
    found = client.get(f"/api/v1/tables/{pub.code}/settlement").json()
    assert found["claims"] == [{"payer": "p3", "payee": "p2", "amount": 5}]
    assert [each for each in found["payments"] if each["payer"] == "p3"] == found["claims"]
    assert client.get(f"/t/{pub.code}/book/settle.txt").text.splitlines()[1:] == [
        "Ann pays Bar 5 points",
        "Cy says that they have paid Bob 5 points",
        "Bar pays Bob 5 points",
    ]
