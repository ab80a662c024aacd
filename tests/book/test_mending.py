"""Settling up, and putting mistakes right."""

import pytest

from games.book.money import balances, ledger
from games.book.money.debts import Debts, club_of
from games.book.nights import nights
from games.book.people import People
from games.book.units import Unit
from games.engine.errors import Illegal, Invalid, NotHost
from games.storage.audit import audit
from tests.book.scribe import SHUT, Scribe

pytestmark = pytest.mark.django_db

POUNDS = {"unit": "£", "decimals": 2}


@pytest.fixture
def pub():
    """Ann and Cy each owe Bob £5."""
    pub = Scribe("Ann", "Bob", "Cy", stakes=POUNDS | {"round": 500})
    pub.round(p1=[9], p2=[1], p3=[8])
    return pub


def held(pub):
    return [player.balance for player in pub.table.players.values()]


def debts(pub):
    found = Debts(pub.table, People(pub.row)).all
    return [(debt.payer.name, debt.payee.name, debt.amount, debt.said_paid) for debt in found]


def lines(pub, size):
    return ledger.page(pub.row, People(pub.row), size=size).items


@pytest.mark.parametrize(("should_be", "paid"), [("1.00", 100), ("0", 0), ("£4.50", 450)])
def test_a_correction_moves_the_difference_from_what_an_entry_should_have_been(pub, should_be, paid):
    pub.pay("p3", "p2", 400)
    pub.command("p1", "correct", debit="p3", credit="p2", was=400, amount={"typed": should_be}, note="Slip")
    assert held(pub) == [-500, 1000 - paid, paid - 500]


def test_an_entry_is_never_corrected_in_another_unit(pub):
    pub.pay("p1", "p2", 500)
    pub.pay("p3", "p2", 500)
    pub.configure(stakes={"unit": "€"})
    with pytest.raises(Illegal, match="Entry 8 was settled in another unit"):
        pub.correct("p3", "p2", 500, "Slip", corrects=8)
    pub.correct("p3", "p2", 1, "Crisps")
    pub.correct("p2", "p3", 1, "No crisps", corrects=10)
    assert [line.unit.show(line.amount) for line in lines(pub, 5)][::2] == ["€1", "€1", "£5.00"]


def test_the_house_has_one_balance_after_a_correction():
    pub = Scribe("Ann", real_dice=False, stakes={"round": 75})
    pub.add_computer("easy")
    pub.add_computer("hard")
    pub.play_game()
    pub.correct("house", "p1", 10, "Slip")
    line, house = lines(pub, 2)[1], People(pub.row).parties()[-1]
    assert (line.name, line.balance) == (house.name, house.balance)


def test_saying_that_one_has_paid_moves_nothing_until_the_payee_confirms_it(pub):
    pub.command("p3", "say_paid", payee="p2", amount=500)
    assert debts(pub) == [("Ann", "Bob", 500, 0), ("Cy", "Bob", 500, 500)]
    with pytest.raises(NotHost):
        pub.command("p3", "pay", payer="p3", payee="p2", amount=500)
    pub.round(p1=[9], p2=[8], p3=[1])  # Cy now owes nothing, but the money has changed hands.
    pub.command("p2", "pay", payer="p3", payee="p2", amount=500)
    assert (debts(pub), audit(pub.id)) == ([("Ann", "Cy", 1000, 0)], [])
    with pytest.raises(Illegal, match="recorded already"):
        pub.command("p2", "pay", payer="p3", payee="p2", amount=500)


def test_a_part_payment_leaves_the_rest_of_a_claim(pub):
    pub.command("p3", "say_paid", payee="p2", amount=500)
    pub.command("p2", "pay", payer="p3", payee="p2", amount=200)
    assert (debts(pub)[1], audit(pub.id)) == (("Cy", "Bob", 300, 300), [])


def test_only_a_debt_can_be_said_to_be_paid_and_either_side_can_withdraw_it(pub):
    with pytest.raises(Illegal, match="more than the payer owes"):
        pub.command("p3", "say_paid", payee="p2", amount=501)
    pub.command("p1", "say_paid", payee="p2", amount=500)
    with pytest.raises(NotHost):
        pub.command("p3", "unsay_paid", payer="p1", payee="p2")
    pub.command("p2", "unsay_paid", payer="p1", payee="p2")
    assert not any(said for *_, said in debts(pub))


def test_a_crowd_settles_through_someone_who_is_owed_nothing(pub):
    pub.command("p1", "settle_through", player="p1")
    assert debts(pub) == [("Cy", "Ann", 500, 0), ("Ann", "Bob", 1000, 0)]
    pub.pay("p1", "p2", 1000)
    pub.pay("p3", "p1", 500)
    assert held(pub) == [0, 0, 0]
    with pytest.raises(Illegal, match="recorded already"):
        pub.pay("p3", "p1", 500)


@pytest.mark.parametrize(
    "link",
    [
        "http://pay.example/bob",
        "javascript:alert(1)",
        "https://bank.example@pay.example",
        "bob",
        "",
        "x." * 200,
    ],
)
def test_a_payment_link_is_https_and_hides_no_other_site(pub, link):
    with pytest.raises(Invalid, match="https://"):
        pub.command("p2", "show_link", link=link)


def test_a_payment_link_goes_with_an_erased_name_and_not_with_a_merge(pub):
    pub.command("p2", "show_link", link=" Pay.example/bob ")
    pub.command("p3", "show_link", link="https://pay.example/cy")
    assert club_of(pub.row).links["p2"] == "https://pay.example/bob"
    pub.merge("p3", "p1")
    pub.command("p2", "forget")
    assert (club_of(pub.row).links, audit(pub.id)) == ({}, [])
    assert "/bob" not in str(list(pub.row.commits.values())) + pub.row.snapshot


def test_only_a_recent_payment_that_stands_is_taken_for_a_repeat():
    pub = Scribe("Ann", "Bob", hours_ago=48, stakes={"round": 9})
    pub.round(p1=[9], p2=[1])

    def repeat(amount):
        return (line := ledger.same_payment(pub.row, People(pub.row), "p1", "p2", amount)) and line.number

    pub.pay("p1", "p2", 1)
    pub.wait(48)
    pub.pay("p1", "p2", 2)
    assert (repeat(1), repeat(2), repeat(3)) == (None, 7, None)
    pub.correct("p1", "p2", 2, "Never paid", corrects=7)
    assert repeat(2) is None


def test_winnings_leave_out_what_a_reopened_round_had_paid():
    pub = Scribe("Ann", "Bob", stakes={"round": 10, "game": 100}, format={"rounds": 2})
    pub.round(p1=[1], p2=[9])
    pub.round(p2=[9], p1=SHUT)

    def winnings():
        course = balances.course(pub.row, People(pub.row), Unit(), nights(pub.id))
        assert course.lines[0][1][-1] == pub.standings()["Ann"].net
        return [pub.standings()[name].net for name in ("Ann", "Bob")]

    assert winnings() == [130, -130]
    pub.command("p1", "reopen_round")
    assert (winnings(), pub.league().rows) == ([10, -10], [])
    assert {line.purpose for line in lines(pub, 2)} == {"Taken back, as round 2 of game 1 was reopened"}
    assert [line.round for line in lines(pub, 99) if line.can_be_corrected] == [1]
    pub.command("p1", "mend_score", player="p1", open=[9, 8], step=pub.table.step)
    pub.command("p1", "confirm_round", step=pub.table.step)
    assert (winnings(), held(pub), audit(pub.id)) == ([0, 0], [0, 0], [])


def test_the_chart_leaves_out_stakes_that_an_undone_score_handed_back():
    pub = Scribe("Ann", "Bob", stakes={"round": 10, "game": 100})
    pub.start()
    pub.score([9])
    pub.command("p1", "undo_score", step=pub.table.step)
    assert {line.purpose.partition(" for ")[0] for line in lines(pub, 2)} == {"Stake returned"}
    pub.round(p1=[1], p2=[9])
    course = balances.course(pub.row, People(pub.row), Unit(), nights(pub.id))
    assert [line[-1] for _party, line in course.lines] == held(pub) == [110, -110]


def test_a_long_settle_up_is_paged_and_can_be_had_whole_to_print(client):
    pub = Scribe(*(f"Name {n}" for n in range(60)), stakes={"round": 1})
    pub.round(**{f"p{n}": [1 if n == 1 else 9] for n in range(1, 61)})
    pages = [client.get(f"/t/{pub.row.code}/book/settle{query}").text for query in ("", "?page=2", "?all=1")]
    assert [page.count("</bdi> pays <bdi>") for page in pages] == [50, 9, 59]
    assert ["Show all, to print" in page for page in pages] == [True, True, False]
