import pytest

from games.engine.table import roles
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
            "Dan | 1 won 1 Total 1 | 1 won 1 Total 2 | 17 8 9 Total 19",
            "Ann | 2 2 Total 2 | 2 2 Total 4 | 2 won 2 Total 6",
        ],
    ]


def test_a_knockout_with_both_stakes_has_running_totals_and_money_while_in_play_and_after(client):
    stakes = {"round": 50, "game": 200, "unit": "£", "decimals": 2}
    pub = Scribe("Ann", "Bob", "Cy", format={"kind": "knockout", "limit": 20}, stakes=stakes)
    pub.start(20)
    pub.round(p1=[9], p2=[3], p3=[7, 8])
    pub.round(p1=[1], p2=[4], p3=[2, 3])
    rounds = [
        "Bob | 3 won 3 Total 3 +£1.00 | 4 4 Total 7 −£0.50",
        "Ann | 9 9 Total 9 −£0.50 | 1 won 1 Total 10 +£1.00",
        "Cy out | 15 7 8 Total 15 −£0.50 | 5 2 3 Total 20 −£0.50",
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
        ["Bob | 4 4 Total 4 −1 | 4 won 4 Total 8 +1", "Ann | 3 won 3 Total 3 +1 | 9 9 Total 12 −1"],
    ]


@pytest.mark.parametrize(
    ("format_", "total"), [({"kind": "totals", "rounds": 6}, 8), ({"kind": "cup", "rounds": 2}, 4)]
)
def test_running_totals_carry_on_from_an_earlier_page(client, format_, total):
    pub = Scribe("Ann", "Bob", "Cy", format=format_)
    for _ in range(4):
        pub.round(p1=[2], p2=[3], p3=[4])
    assert tables(client, pub, "?from=4")[1][0].endswith(f"Total {total}")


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
    di, cy = "| 1 1 Total 1 | 1 1 Total 2", "| 2 2 Total 2 | 2 2 Total 4"
    assert tables(client, pub) == [
        ["1 Di", "2 Cy", "3 Bob", "4 Ann"],
        [
            f"Di {di}",
            f"Cy {cy}",
            "Bob out | 3 3 Total 3 | 3 3 Total 6",
            "Ann out | 4 4 Total 4 | 4 4 Total 8",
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


def test_a_score_that_an_acting_host_took_down_for_stakes_has_their_name_until_it_is_mended(client):
    pub = Scribe("Ann", "Bob", "Cy", stakes={"round": 5})
    pub.do(roles.pass_host(pub.table, "p2", away=True))
    pub.start()
    for tile in (3, 4, 5):
        pub.command("p2", "score", open=[tile], step=pub.table.step)
    pub.command("p1", "seen_scores")
    pub.command("p1", "mend_score", player="p3", open=[6], step=pub.table.step)
    pub.round()
    marked = ["1 Ann | 3 won 3 taken down by Bob", "2 Bob | 4 4 taken down by Bob", "3 Cy | 6 6"]
    assert (tables(client, pub), audit(pub.id)) == ([marked], [])
