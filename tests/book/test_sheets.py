import pytest

from games.engine.table import roles
from games.storage.audit import audit
from tests.book.scribe import SHUT, Scribe
from tests.released.answers import rows_on_page

pytestmark = pytest.mark.django_db


def tables(client, pub):
    """Each table on the first game's sheet, as the text of its rows."""
    parts = client.get(f"/t/{pub.row.code}/book/games/1").text.split("</table>")[:-1]
    return [[" | ".join(row.values()) for row in rows_on_page(f"{x}</table>", "Player")] for x in parts]


def test_rounds_won_are_shown_beside_a_worse_total(client):
    pub = Scribe("Ann", "Dan", format={"rounds": 3})
    for dans in ([1], [1], [8, 9]):
        pub.round(p1=[2], p2=dans)
    assert tables(client, pub) == [
        ["1 Dan | 2 | 19 | 1 won 1 | 1 won 1 | 17 8 9", "2 Ann | 1 | 6 | 2 2 | 2 2 | 2 won 2"]
    ]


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


def test_a_cup_played_together_has_a_table_for_each_stage(client):
    pub = Scribe("Ann", "Bob", "Cy", "Di", format={"kind": "cup", "rounds": 2, "play": "together"})
    for _ in range(4):
        pub.round(p1=[4], p2=[3], p3=[2], p4=[1])
    assert tables(client, pub) == [
        ["1 Di", "2 Cy", "3 Bob", "4 Ann"],
        ["Di | 1 1 | 1 1 | 2", "Cy | 2 2 | 2 2 | 4", "Bob out | 3 3 | 3 3 | 6", "Ann out | 4 4 | 4 4 | 8"],
        ["Di | 1 1 | 1 1 | 2", "Cy out | 2 2 | 2 2 | 4"],
    ]


def test_a_tug_has_a_column_for_each_turn(client):
    pub = Scribe("Ann", "Bob", format={"kind": "tug"})
    pub.start()
    for left_open in ([1, 2], [1, 2, 9], SHUT):
        pub.score(left_open)
    pub.round()
    assert tables(client, pub) == [["1 Ann | 1 2 | – | won shut the box", "2 Bob | – | 1 2 9 | –"]]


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
