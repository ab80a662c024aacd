import csv
import gzip
import io
from decimal import Decimal

import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from games.book import export
from games.engine.table import seating
from games.identity import lookup
from games.reviews import backlog
from games.storage import deletion
from tests.book.scribe import SHUT, Scribe

pytestmark = pytest.mark.django_db(transaction=True)  # A download is read on another thread.

NAMES = ["Zoë", "李明", "O'Brien", "🎲", "<b>Al</b>", "=1+1"]


@async_to_sync
async def chunks_of(response):
    return [chunk async for chunk in response.streaming_content]


def download(client, pub, name, **headers):
    return chunks_of(client.get(f"/api/v1/tables/{pub.row.code}/{name}.csv", headers=headers))


def read(client, pub, name):
    body = b"".join(download(client, pub, name))
    assert body.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(body.decode("utf-8-sig"), newline="")))


def settle_up(client, pub):
    payments = client.get(f"/api/v1/tables/{pub.row.code}/settlement").json()["payments"]
    for payment in payments:
        pub.pay(**payment)
    return payments


def test_three_winners_share_100_and_everyone_settles_to_zero(client):
    pub = Scribe("Ann", "Bob", "Cy", "Di", stakes={"round": 25})
    pub.round(p1=[7], p2=[3, 4], p3=[2, 5], p4=[9])
    assert [row["amount"] for row in read(client, pub, "ledger") if row["kind"] == "win"] == [
        "34",
        "33",
        "33",
    ]
    assert [row["result"] for row in read(client, pub, "scores")] == ["draw", "draw", "draw", "loss"]
    assert [payment["amount"] for payment in settle_up(client, pub)] == [9, 8, 8]
    assert set(pub.row.players.values_list("balance", flat=True)) == {0}


def test_the_computers_settle_as_one_house(client):
    pub = Scribe("Ann", real_dice=False, stakes={"round": 7})
    pub.add_computer("easy")
    pub.add_computer("hard")
    pub.play_game()
    (payment,) = settle_up(client, pub)
    assert {payment["payer"], payment["payee"]} == {"p1", "house"}
    assert set(pub.row.players.values_list("balance", flat=True)) == {0}


def test_the_ledger_has_a_row_for_each_entry_that_says_what_it_was_for(client):
    stakes = {"round": 50, "game": 100, "unit": "£", "decimals": 2}
    pub = Scribe("Ann", "Bob", stakes=stakes, format={"rounds": 2})
    pub.round(p1=SHUT)
    pub.score([4])
    pub.end()
    rows = read(client, pub, "ledger")
    assert [(row["purpose"], row["value"]) for row in rows if row["name"] == "Bob"] == [
        ("Stake for game 1", "-1.00"),
        ("Stake for round 1 of game 1", "-0.50"),
        ("Double for a shut box in round 1 of game 1", "-0.50"),
        ("Stake for round 2 of game 1", "-0.50"),
        ("Stake returned for round 2 of game 1", "0.50"),
        ("Stake returned for game 1", "1.00"),
    ]
    assert len(rows) == pub.table.entries
    assert (rows[-1]["balance"], rows[-1]["balance_value"]) == ("-100", "-1.00")
    assert sum(int(row["amount"]) for row in rows) == sum(Decimal(row["value"]) for row in rows) == 0


def test_names_are_text_in_the_pages_and_in_a_spreadsheet(client):
    pub = Scribe(*NAMES, stakes={"round": 1})
    pub.round(**{f"p{n}": [n] for n in range(1, 7)})
    pub.correct("p1", "p2", 1, '@SUM(A1), "he said"')
    for name in ("ledger", "scores"):
        assert [row["name"] for row in read(client, pub, name)[:6]] == [*NAMES[:5], "'=1+1"]
    assert read(client, pub, "ledger")[-1]["note"] == '\'@SUM(A1), "he said"'
    for page in ("book/games", "book/ledger", "book/games/1"):
        html = client.get(f"/t/{pub.code}/{page}").text
        assert all(escape(name) in html for name in NAMES)
        assert "<b>" not in html


@pytest.mark.parametrize(
    "typed",
    [
        "=1+1",
        "+44",
        "-x",
        "@a",
        "\uff1d1",
        "\u200b=1",
        "007",
        "1/2",
        "1e5",
        "5%",
        "Mar 1",
        "3pm",
        "TRUE",
        "#N/A",
    ],
)
def test_what_a_spreadsheet_would_convert_is_guarded(typed):
    assert export.as_text(typed) == f"'{typed}"


@pytest.mark.parametrize("typed", ["Mary", "Dave 2", "R2D2", "£", "#3", "Anne-Marie", "Trueman", ""])
def test_ordinary_text_is_left_as_typed(typed):
    assert export.as_text(typed) == typed


def test_a_formula_cannot_start_after_a_semicolon():
    assert export.as_text("Al;=1+1") == "Al;'=1+1"


def test_a_digital_score_keeps_all_fifteen_digits(client):
    pub = Scribe("Ann", rules={"tiles": 12, "scoring": "digital"})
    pub.round(p1=range(1, 13))
    (row,) = read(client, pub, "scores")
    assert (row["score"], row["open"], row["dice"]) == (
        "123456789101112",
        "[1 2 3 4 5 6 7 8 9 10 11 12]",
        "real",
    )


def test_a_forgotten_name_is_in_no_page_or_export(client):
    pub = Scribe("Ann", "Bob", stakes={"round": 5})
    pub.round(p1=[9], p2=[1])
    pub.pay("p1", "p2", 2)
    pub.do(seating.forget(pub.table, "p2", pub.dice))
    assert "Bob" not in str(read(client, pub, "ledger") + read(client, pub, "scores"))
    assert "Bob" not in client.get(f"/t/{pub.code}/book").text
    assert settle_up(client, pub) == [{"payer": "p1", "payee": "p2", "amount": 3}]


@pytest.mark.parametrize("name", ["ledger", "scores"])
def test_an_export_is_the_same_in_small_batches_and_compressed(client, monkeypatch, name):
    pub = Scribe("Ann", "Bob", "Cy", stakes={"round": 5}, format={"rounds": 3})
    for _ in range(7):
        pub.round(p1=[1], p2=[2], p3=[3])
    whole = b"".join(download(client, pub, name))
    monkeypatch.setattr(export, "BATCH", 2)
    chunks = download(client, pub, name)
    assert (b"".join(chunks), max(chunk.count(b"\n") for chunk in chunks)) == (whole, 2)
    packed = b"".join(download(client, pub, name, accept_encoding="gzip"))
    assert (gzip.decompress(packed), packed.count(b"\x1f\x8b\x08\0")) == (whole, 1)


def test_the_live_seed_is_nowhere_in_the_book(client, monkeypatch):
    monkeypatch.setattr(backlog, "MOST_TABLES", 0)
    pub = Scribe("Ann", "Bob", real_dice=False, stakes={"round": 5})
    pub.play_game()
    pub.start()
    pub.move()
    seen = str(read(client, pub, "ledger") + read(client, pub, "scores"))
    for page in ("book", "book/ledger", "book/games", "book/games/1", "book/games/2"):
        response = client.get(f"/t/{pub.code}/{page}")
        assert response.status_code == 200
        seen += response.text
    assert pub.stored.seed not in seen


def test_a_personal_best_comes_with_the_one_before_it(client):
    pub = Scribe("Ann")
    route = f"/api/v1/tables/{pub.row.code}/players"
    assert client.get(f"{route}/p1/best").json()["best"] is None
    pub.round(p1=[9])
    pub.round(p1=[4])
    assert pub.row.games.count() == 2
    best = {"best": 4, "previous_best": 9, "mean": 6.5, "turns": 2, "boxes_shut": 0}
    assert client.get(f"{route}/p1/best").json() == best
    assert client.get(f"{route}/p9/best").json()["code"] == "not_found"


@pytest.mark.parametrize(
    ("page", "status"),
    [
        ("book", 200),
        ("book/ledger?before=x", 200),
        (f"book/games?before={'9' * 30}", 200),
        (f"book/ledger?before={'9' * 13}", 200),
        ("book/settle", 200),
        ("book/standings", 200),
        ("book/repeat?amount=x", 200),
        ("book/league?before=99", 200),
        ("book/league/teams", 200),
        ("book/league/import", 200),
        ("book/league?season=2", 404),
        ("book/league?night=x", 404),
        ("book/games/0", 404),
        ("book/games/1", 404),
        (f"book/games/{'9' * 30}", 404),
    ],
)
def test_an_empty_book_and_mangled_links_get_plain_pages(client, page, status):
    assert client.get(f"/t/{Scribe('Ann').row.code}/{page}").status_code == status


def test_the_first_page_costs_the_same_queries_after_1000_rounds_as_after_100(client):
    pub = Scribe("Ann", "Bob", stakes={"round": 5}, format={"rounds": 10})

    def play_and_read(rounds):
        for n in range(rounds):
            pub.wait(24 * (n % 50 == 0))
            pub.round(p1=[1 + n % 9], p2=[4])
        client.cookies.clear()
        address = f"/t/{pub.row.code}/book"
        client.get(address)  # The first reading of a night adds up the earlier ones.
        with CaptureQueriesContext(connection) as queries:
            size = len(client.get(address).content)
        return len(queries), size

    few, small = play_and_read(100)
    many, large = play_and_read(900)
    assert many == few
    assert large < small * 1.1


def test_amounts_and_computers_names_are_in_the_readers_language(client):
    pub = Scribe("Ann", real_dice=False, stakes={"round": 123_450, "unit": "€", "decimals": 2})
    pub.add_computer("easy")
    pub.play_game()
    page = client.get(f"/t/{pub.row.code}/book/ledger", headers={"Accept-Language": "de"}).text
    assert "<bdi>Computer (Leicht)</bdi>" in page
    assert "1.234,50\N{NO-BREAK SPACE}€" in page


@pytest.mark.parametrize("path", ["/api/v1/tables/{}/league", "/api/v1/tables/{}/ledger.csv", "/t/{}/book"])
def test_a_table_deleted_just_as_it_is_found_is_unknown(client, monkeypatch, path):
    pub, find = Scribe("Ann", "Bob"), lookup.find

    def find_then_delete(*asked):
        found = find(*asked)
        deletion.mark(found.table_id)
        return found

    monkeypatch.setattr(lookup, "find", find_then_delete)
    assert client.get(path.format(pub.row.code)).status_code == 404
