"""What all readers share is worked out once, and an open page is sent only what has changed."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.book import edition
from games.engine.table import seating
from games.models import Commit
from games.reviews import backlog
from tests.book.scribe import Scribe
from tests.released.answers import rows_on_page

pytestmark = pytest.mark.django_db

PAGES = ("", "/ledger", "/games", "/games/1", "/standings", "/standings?figures=all", "/league")


@pytest.fixture(autouse=True)
def _no_reviews(monkeypatch):
    monkeypatch.setattr(backlog, "MOST_TABLES", 0)


def crowd(people, **settings):
    """After one staked round, which the last to join won."""
    pub = Scribe(*(f"Guest {n}" for n in range(1, people + 1)), stakes={"round": 5}, **settings)
    pub.command("p1", "start_season", name="Winter")
    pub.round(**{f"p{n}": [1 if n == people else 9] for n in range(1, people + 1)})
    return pub


class OpenPage:
    """Asks as js/book/live.js does."""

    def __init__(self, client, pub, page):
        self.client, self.pub, self.address = client, pub, f"/t/{pub.row.code}/book{page}"
        html = client.get(self.address).text
        self.version = int(re.search(r"<!--live:(\d+):", html)[1])
        self.parts = re.findall(r"<!--(?:live:\d+|part):(\w+)-->", html)

    def refresh(self):
        assert self.pub.row
        headers = {"Book-Parts": " ".join(self.parts), "Book-Has": str(self.version)}
        return self.client.get(self.address, headers=headers)


@pytest.mark.parametrize("page", PAGES)
def test_a_further_reader_makes_no_query_of_the_book_and_renders_no_row_but_their_own(client, page):
    def further_reader(pub):
        for player in ("p8", "p9"):
            client.cookies = pub.cookies(player)
            with CaptureQueriesContext(connection) as queries:
                response = client.get(f"/t/{pub.code}/book{page}")
        assert not re.search("games_(seat|turn|round|ledgerentry|season)", str(queries.captured_queries))
        return len(queries), len(response.templates)

    assert further_reader(crowd(60)) == further_reader(crowd(120))


def test_readers_who_ask_together_wait_for_one_of_them():
    book, calls, together = edition.current(Scribe("Ann").row), [], threading.Barrier(8)
    asked = threading.Semaphore(0)

    def work_out():
        for _ in range(together.parties):
            asked.acquire()
        calls.append(object())
        return calls[-1]

    def read(_):
        together.wait()
        asked.release()
        return book.once("sum", work_out)

    with ThreadPoolExecutor(together.parties) as threads:
        assert set(threads.map(read, range(together.parties))) == {*calls}
    assert len(calls) == 1


def test_moves_leave_the_edition_as_it_is_and_an_open_page_is_not_rendered_again(client):
    pub = Scribe("Ann", "Bob", real_dice=False, rules={"tiles": 12}, format={"rounds": 3})
    pub.start()
    pub.move()
    page, book = OpenPage(client, pub, "/games/1"), edition.current(pub.row)
    while pub.table.game.round.seats[0] in pub.table.turns:
        pub.move()
    unchanged = page.refresh()
    assert (unchanged.status_code, unchanged.templates, edition.current(pub.row)) == (304, [], book)
    while pub.table.game.round.number == 1:
        pub.move()
    assert "after round 1" in str(page.refresh().json()["parts"])


def test_an_open_page_is_sent_only_the_parts_that_changed(client):
    pub = crowd(8)
    standings, sheet = OpenPage(client, pub, "/games"), OpenPage(client, pub, "/games/1")
    pub.pay("p1", "p8", 5)
    assert standings.refresh().json()["parts"] == sheet.refresh().json()["parts"] == {}
    pub.start()
    changes = standings.refresh().json()
    [games] = (html for name, html in changes["parts"].items() if name != changes["live"])
    assert ("Game 2" in games, "<table" in games) == (True, False)


@pytest.mark.parametrize("page", PAGES)
def test_an_erased_name_is_gone_from_every_page(client, page):
    pub = crowd(3)
    opened = OpenPage(client, pub, page)
    assert "Guest 3" in client.get(opened.address).text
    pub.do(seating.forget(pub.table, "p3", pub.dice))
    opened.parts = []
    changes = opened.refresh()
    assert changes.status_code == 200
    assert "Guest 3" not in changes.text + client.get(opened.address).text


def test_another_history_under_the_same_versions_is_another_edition():
    table = Scribe("Ann").row
    book = edition.current(table)
    Commit.objects.filter(table=table).update(at=1)
    assert edition.current(table) is not book


@pytest.mark.parametrize("page", PAGES)
def test_a_locked_tables_cached_pages_are_refused_to_a_stranger(client, page):
    pub = crowd(3)
    pub.command("p1", "lock", on=True)
    client.cookies = pub.cookies("p2")
    opened = OpenPage(client, pub, page)
    client.cookies = pub.cookies(None)
    for response in (client.get(opened.address), opened.refresh()):
        assert (response.status_code, "Guest" in response.text) == (403, False)


def test_each_reader_has_only_their_own_row_marked_and_finds_it_off_the_page(client):
    pub = crowd(60)

    def marked(player, page):
        client.cookies = pub.cookies(player)
        return re.findall(
            r'class="you">\s*<th scope="row"><bdi>(.*?)<', client.get(f"/t/{pub.code}/book{page}").text
        )

    for page in ("/games", "/standings", "/standings?page=2"):
        assert [marked(each, page) for each in ("p60", "p9", None)] == [["Guest 60"], ["Guest 9"], []]


def test_standings_are_paged_with_three_figures_and_the_rest_a_tap_away(client):
    pub = crowd(60)
    address = f"/t/{pub.row.code}/book/standings"
    first, second, beyond = (
        rows_on_page(client.get(f"{address}?page={n}").text, "Player") for n in (1, 2, 99)
    )
    assert (len(first), len({row["Player"] for row in first + second}), beyond) == (50, 60, second)
    assert first[0] == {"Player": "Guest 60", "Won": "1", "Mean": "1.0", "Stakes": "won 295"}
    in_full = client.get(f"{address}?figures=all").text
    assert len(rows_on_page(in_full, "Player")[0]) == 10
    assert 'href="?figures=all&amp;page=2"' in in_full


def test_the_book_has_a_tab_for_each_thing_that_the_table_has(client):
    def tabs():
        nav = re.search(r'<nav id="tabs".*?</nav>', client.get(f"/t/{pub.row.code}/book").text, re.DOTALL)
        return re.findall(r'(aria-current)?(?:="page")?>(\w+)</a>', nav[0]) if nav else []

    pub = Scribe("Ann", "Bob")
    pub.round(p1=[1], p2=[2])
    assert tabs() == []
    pub.command("p1", "start_season", name="Winter")
    assert tabs() == [("aria-current", "League"), ("", "Games")]
    pub.correct("p1", "p2", 1, "A drink")
    assert tabs() == [("aria-current", "Money"), ("", "League"), ("", "Games")]


def test_standings_keep_each_units_figures_when_the_currency_changes(client):
    pub = Scribe("Ann", "Bob", "Cy", stakes={"round": 50, "unit": "£", "decimals": 2})
    pub.round(p1=[1], p2=[2], p3=[3])
    pub.pay("p2", "p1", 50)
    pub.pay("p3", "p1", 50)
    pub.do(seating.move(pub.table, "p3", "left", pub.dice))
    pub.configure(stakes={"round": 2, "unit": "beers"})
    pub.round(p1=[2], p2=[1])
    rows = rows_on_page(client.get(f"/t/{pub.row.code}/book/standings").text, "Player")
    assert {row["Player"]: set(re.split(r" (?=won|lost)", row["Stakes"])) for row in rows} == {
        "Ann": {"won £1.00", "lost 2 beers"},
        "Bob": {"lost £0.50", "won 2 beers"},
        "Cy": {"lost £0.50"},
    }
