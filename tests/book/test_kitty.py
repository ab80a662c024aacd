"""The kitty in the book, and the night's pool in the ledger."""

import pytest

from games.book.money import kitty
from games.engine.errors import Illegal, NotHost
from games.engine.table import nights
from games.storage.audit import audit
from tests.book.scribe import Scribe
from tests.book.test_routes import read

pytestmark = pytest.mark.django_db


@pytest.fixture
def pub():
    """Bob has won 80 of a pool of 100, and the kitty has taken 20."""
    pub = Scribe("Ann", "Bob", stakes={"game": 50, "kitty": 20})
    pub.round(p1=[9], p2=[1])
    return pub


def figures(pub):
    found = kitty.statement(pub.table)
    return found.taken_in, found.awarded, found.left, found.balance


def listed(pub):
    return pub.table.settling.listed(pub.table)


def test_it_is_owed_and_paid_like_a_person_and_then_pays_its_award(pub):
    assert listed(pub) == {("p1", "p2"): 30, ("p1", "kitty"): 20}
    pub.command("p1", "pay", payer="p1", payee="kitty", amount=20)
    assert figures(pub) == (20, 0, 20, 0)
    pub.command("p1", "award", player="p2", amount=15, note="Champion")
    assert (figures(pub), listed(pub)["kitty", "p2"]) == ((20, 15, 5, -15), 15)
    pub.command("p2", "pay", payer="kitty", payee="p2", amount=15)
    assert (figures(pub), audit(pub.id)) == ((20, 15, 5, 0), [])


def test_only_the_owner_awards_and_no_more_than_is_left(pub):
    with pytest.raises(NotHost):
        pub.command("p2", "award", player="p2", amount=1)
    pub.command("p1", "award", player="p2", amount=20)
    with pytest.raises(Illegal, match="more than the kitty has left"):
        pub.command("p1", "award", player="p2", amount=1)


def test_a_correction_counts_as_what_it_corrects(pub):
    pub.pay("p1", "kitty", 20)
    pub.correct("p1", "kitty", 5, "Paid 15", corrects=pub.table.entries)
    assert figures(pub) == (20, 0, 20, 5)
    pub.command("p1", "award", player="p2", amount=10)
    pub.correct("p2", "kitty", 4, "Meant 6", corrects=pub.table.entries)
    assert figures(pub) == (20, 6, 14, -1)
    pub.correct("p1", "kitty", 7, "Raffle")
    assert figures(pub) == (27, 6, 21, 6)


def test_a_reopened_round_takes_its_share_back(pub):
    pub.command("p1", "reopen_round")
    assert figures(pub) == (0, 0, 0, 0)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("merge", {"player": "kitty", "into": "p2"}),
        ("merge", {"player": "p2", "into": "kitty"}),
        ("set_team", {"player": "kitty", "team": "Reds"}),
        ("settle_through", {"player": "kitty"}),
        ("award", {"player": "kitty", "amount": 1}),
    ],
)
def test_it_is_no_player(pub, kind, fields):
    with pytest.raises(Illegal):
        pub.command("p1", kind, **fields)


def test_it_never_ranks_and_is_not_the_house(pub, client):
    assert [player.name for player, _line in pub.league().rows] == list(pub.standings()) == ["Bob", "Ann"]
    parties = client.get(f"/t/{pub.code}/book/parties").json()["parties"]
    assert {each["ref"]: each["member"] for each in parties} == {"p1": True, "p2": True, "kitty": False}


def test_what_it_has_left_waits_while_the_table_counts_in_another_unit(pub):
    pub.pay("p1", "kitty", 20)
    pub.pay("p1", "p2", 30)
    pub.configure(stakes={"unit": "€"})
    assert (figures(pub), kitty.statement(pub.table).in_former_units) == ((0, 0, 0, 0), ["20 points"])
    pub.configure()
    assert (figures(pub), audit(pub.row.id)) == ((20, 0, 20, 0), [])


class PlannedNight(Scribe):
    def do(self, events):
        super().do(nights.with_consequences(self.table, events))


@pytest.mark.django_db(transaction=True)  # A download is read on another thread.
def test_the_ledger_names_the_nights_pool(client):
    pub = PlannedNight("Ann", "Bob", real_dice=False, stakes={"night": 50, "kitty": 20})
    pub.command("p1", "plan_night", ends_at=pub.now + 3_600_000, break_s=60)
    pub.command("p1", "start")
    pub.play_game()
    pub.command("p1", "close_night")
    rows = read(client, pub, "ledger")
    assert {(row["purpose"], row["pool"], row["game"]) for row in rows} == {
        ("Entry, into the night’s pool", "night", ""),
        ("Share of the night’s pool", "night", ""),
        ("Prize from the night’s pool", "night", ""),
    }
