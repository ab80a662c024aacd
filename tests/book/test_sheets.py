import re

import pytest
from django.utils.html import strip_tags

from games.storage.audit import audit
from tests.book.scribe import SHUT, Scribe
from tests.released.answers import rows_on_page

pytestmark = pytest.mark.django_db


def tables(client, pub, query=""):
    """Each table on the first game's sheet, as the text of its rows."""
    parts = client.get(f"/t/{pub.row.code}/book/games/1{query}").text.split("</table>")[:-1]
    return [[" | ".join(row.values()) for row in rows_on_page(f"{x}</table>", "Player")] for x in parts]


def test_rounds_won_are_shown_beside_a_worse_total(client):
    pub = Scribe("Ann", "Dan", format={"rounds": 3})
    for dans in ([1], [1], [8, 9]):
        pub.round(p1=[2], p2=dans)
    assert tables(client, pub) == [
        ["1 Dan | 2 | 19", "2 Ann | 1 | 6"],
        [
            "Dan | 1 Total 1 won 1 | 1 Total 2 won 1 | 17 Total 19 8 9",
            "Ann | 2 Total 2 2 | 2 Total 4 2 | 2 Total 6 won 2",
        ],
    ]


def test_a_knockout_with_both_stakes_has_running_totals_and_money_while_in_play_and_after(client):
    stakes = {"round": 50, "game": 200, "unit": "£", "decimals": 2}
    pub = Scribe("Ann", "Bob", "Cy", format={"kind": "knockout", "limit": 20}, stakes=stakes)
    pub.start(20)
    pub.round(p1=[9], p2=[3], p3=[7, 8])
    pub.round(p1=[1], p2=[4], p3=[2, 3])
    rounds = [
        "Bob | 3 Total 3 +£1.00 won 3 | 4 Total 7 −£0.50 4",
        "Ann | 9 Total 9 −£0.50 9 | 1 Total 10 +£1.00 won 1",
        "Cy out | 15 Total 15 −£0.50 7 8 | 5 Total 20 −£0.50 2 3",
    ]
    assert tables(client, pub) == [
        ["1 Bob | 7 | −£1.50", "2 Ann | 10 | −£1.50", "3 Cy | 20 | −£3.00"],
        rounds,
    ]
    assert "Still to be won: £6.00." in client.get(f"/t/{pub.code}/book/games/1").text

    pub.round(p1=[2], p2=[7, 8])
    assert tables(client, pub)[0] == ["1 Ann | 12 | +£5.00", "2 Bob | 22 | −£2.00", "3 Cy | 20 | −£3.00"]
    assert {ref: player.balance for ref, player in pub.table.players.items()} == {
        "p1": 500,
        "p2": -200,
        "p3": -300,
    }


def test_a_reopened_rounds_first_payout_is_not_on_the_sheet(client):
    pub = Scribe("Ann", "Bob", format={"kind": "totals", "rounds": 2}, stakes={"round": 1, "game": 10})
    pub.round(p1=[3], p2=[4])
    pub.round(p1=[3], p2=[4])
    pub.command("p1", "reopen_round")
    pub.command("p1", "mend_score", player="p1", open=[9], step=pub.table.step)
    pub.round()
    assert tables(client, pub) == [
        ["1 Bob | 8 | +10", "2 Ann | 12 | −10"],
        ["Bob | 4 Total 4 −1 4 | 4 Total 8 +1 won 4", "Ann | 3 Total 3 +1 won 3 | 9 Total 12 −1 9"],
    ]


@pytest.mark.parametrize(
    ("format_", "total", "mark"),
    [({"kind": "totals", "rounds": 6}, 8, " won"), ({"kind": "cup", "rounds": 2}, 4, "")],
)
def test_running_totals_carry_on_from_an_earlier_page(client, format_, total, mark):
    pub = Scribe("Ann", "Bob", "Cy", format=format_)
    for _ in range(4):
        pub.round(p1=[2], p2=[3], p3=[4])
    assert tables(client, pub, "?from=4")[1][0].endswith(f"Total {total}{mark} 2")


def test_stakes_that_an_undone_score_handed_back_are_counted_once(client):
    pub = Scribe("Ann", "Bob", format={"kind": "totals", "rounds": 2}, stakes={"round": 1, "game": 10})
    pub.start()
    for _ in range(2):
        pub.score([5])
        pub.command("p1", "undo_score", step=pub.table.step)
        pub.round(p1=[3], p2=[4])
    assert tables(client, pub) == [
        ["1 Ann | 6 | +12", "2 Bob | 8 | −12"],
        ["Ann | 3 Total 3 +1 won 3 | 3 Total 6 +1 won 3", "Bob | 4 Total 4 −1 4 | 4 Total 8 −1 4"],
    ]
    assert {name: row.net for name, row in pub.standings().items()} == {"Ann": 12, "Bob": -12}


def test_the_kittys_share_is_said_and_the_kitty_never_ranks(client):
    pub = Scribe("Ann", "Bob", stakes={"game": 100, "kitty": 10})
    pub.command("p1", "name_kitty", name="Lifeboats")
    pub.round(p1=[3], p2=[4])
    assert tables(client, pub) == [["1 Ann | 3 won 3 | +80", "2 Bob | 4 4 | −100"]]
    page = client.get(f"/t/{pub.code}/book/games/1").text
    assert ("20 points went to <bdi>Lifeboats</bdi>" in page, "Still to be won" in page) == (True, False)
    assert {name: row.net for name, row in pub.standings().items()} == {"Ann": 80, "Bob": -100}


def test_whoever_acts_on_anothers_seat_or_ends_the_game_is_named(client):
    pub = Scribe("Ann", "Bob", "Cy", "Di", real_dice=False, format={"rounds": 3})
    pub.command("p1", "set_cohost", player="p2", on=True)
    pub.start()
    pub.command("p2", "stand_in", step=pub.table.step)
    pub.command("p1", "sit_out", player="p3")
    pub.command("p1", "remove", player="p4")
    pub.command("p1", "end_game")
    said = client.get(f"/t/{pub.row.code}/book/games/1").text.partition('id="interventions"')[2]
    assert [strip_tags(item).strip() for item in re.findall(r"<li>.*?</li>", said, re.DOTALL)] == [
        "Ann removed Di in round 1.",
        "Ann sat Cy out in round 1.",
        "Bob called the stand-in for Ann in round 1.",
        "Ann ended the game early, in round 1.",
    ]


def test_a_game_in_play_is_in_the_order_of_its_standing(client):
    pub = Scribe("Ann", "Dan", format={"rounds": 5})
    for dans in ([1], [1], [8, 9]):
        pub.round(p1=[2], p2=dans)
    pub.score([1])
    assert tables(client, pub)[0] == ["1 Dan | 2 | 19", "2 Ann | 1 | 6"]


def test_a_tie_break_stands_apart_and_adds_to_no_total_or_mean(client):
    pub = Scribe("Ann", "Bob", "Cy", format={"kind": "totals", "rounds": 1, "tie_break": True})
    pub.round(p1=[4], p2=[4], p3=[9])
    pub.round(p1=[8], p2=[1])
    result, _rounds, tie_break = tables(client, pub)
    assert (result, tie_break) == (
        ["1 Bob | 4", "2 Ann | 4", "3 Cy | 9"],
        ["Bob | 1 won 1", "Ann | 8 8"],
    )
    assert [each.mean for each in pub.standings().values()] == [4, 4, 9]


def test_a_cup_played_together_has_a_table_and_a_total_for_each_stage(client):
    pub = Scribe("Ann", "Bob", "Cy", "Di", format={"kind": "cup", "rounds": 2, "play": "together"})
    for _ in range(4):
        pub.round(p1=[4], p2=[3], p3=[2], p4=[1])
    di, cy = "| 1 Total 1 1 | 1 Total 2 1", "| 2 Total 2 2 | 2 Total 4 2"
    assert tables(client, pub) == [
        ["1 Di", "2 Cy", "3 Bob", "4 Ann"],
        [
            f"Di {di}",
            f"Cy {cy}",
            "Bob out | 3 Total 3 3 | 3 Total 6 3",
            "Ann out | 4 Total 4 4 | 4 Total 8 4",
        ],
        [f"Di {di}", f"Cy out {cy}"],
    ]


def test_a_tug_has_a_column_for_each_turn(client):
    pub = Scribe("Ann", "Bob", format={"kind": "tug"})
    pub.start()
    for left_open in ([1, 2], [1, 2, 9], SHUT):
        pub.score(left_open)
    pub.round()
    assert tables(client, pub) == [
        ["1 Ann", "2 Bob"],
        ["Ann | 1 2 | – | won shut the box", "Bob | – | 1 2 9 | –"],
    ]


def test_a_score_that_a_cohost_took_down_for_stakes_has_their_name_until_it_is_mended(client):
    pub = Scribe("Ann", "Bob", "Cy", stakes={"round": 5})
    pub.command("p1", "set_cohost", player="p2", on=True)
    pub.start()
    for tile in (3, 4, 5):
        pub.command("p2", "score", open=[tile], step=pub.table.step)
    pub.command("p1", "seen_scores")
    pub.command("p1", "mend_score", player="p3", open=[6], step=pub.table.step)
    pub.round()
    marked = [
        "1 Ann | 3 won 3 taken down by Bob | +10",
        "2 Bob | 4 4 taken down by Bob | −5",
        "3 Cy | 6 6 | −5",
    ]
    assert (tables(client, pub), audit(pub.id)) == ([marked], [])
