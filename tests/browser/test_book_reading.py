"""Reading the book and the score sheet on a phone, while play goes on."""

import json

from playwright.sync_api import expect

from tests.browser.book_pages import POUNDS, open_book
from tests.support.client import open_table, play
from tests.support.pages import assert_accessible, assert_fits


def take_down(host, *left_open):
    for tiles in left_open:
        host.do("score", step=host.turn["step"], open=tiles)
    host.do("confirm_round", step=host.state["round"]["confirm_step"])


def test_an_open_sheet_follows_each_round_and_is_sent_nothing_else(server, phones):
    format_, stakes = {"kind": "totals", "rounds": 5}, POUNDS | {"round": 50, "game": 200}
    ann, *_ = open_table(server, "Ann", "Bartholomew", "Cy", real_dice=True, format=format_, stakes=stakes)
    ann.do("start")
    take_down(ann, [9], [3], [7, 8])
    phone, frames, fetched = phones(), [], []
    phone.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: frames.append(json.loads(text)))
    )
    phone.page.on("response", lambda response: "/book/games/" in response.url and fetched.append(response))
    with phone.page.expect_websocket() as opened:
        page = open_book(phone, ann.code, "/games/1")
    expect(page.locator("#result tbody tr").first).to_have_text("1 Bartholomew 3 −£1.00")
    phone.button("Print").focus()

    for number in (2, 3):
        take_down(ann, [1, 2, 4], [6, 7, 8, 9], [5])
        expect(page.get_by_role("heading", name=f"In play, after round {number}")).to_be_visible()
    expect(phone.button("Print")).to_be_focused()
    totals = ann.state["game"]["totals"]
    expect(page.locator("#block-1 tbody tr").first.locator(".running").last).to_have_text(
        f"Total {min(totals.values())}"
    )
    assert not opened.value.is_closed()
    assert {frame["type"] for frame in frames} <= {"changed", "pong"}
    assert [
        response.headers["content-type"].startswith("text/html") for response in fetched if response.ok
    ].count(True) == 1
    assert page.locator("#block-1").evaluate("box => box.scrollWidth <= box.clientWidth")
    assert_fits(page)
    assert_accessible(page)

    page.emulate_media(media="print")
    expect(phone.button("Print")).to_be_hidden()
    expect(page.locator("#block-1 .money").first).to_be_visible()


def test_the_tabs_stand_in_one_row_and_the_other_figures_are_a_tap_away(server, phones):
    ann, _bob = open_table(server, "Ann", "Bob", real_dice=True, stakes={"round": 5})
    ann.do("start_season", name="Winter")
    ann.do("start")
    take_down(ann, [9], [3])
    page = open_book(phones(), ann.code)
    tabs = page.locator("#tabs a")
    expect(tabs).to_have_text(["Money", "League", "Games"])
    assert len({tab.bounding_box()["y"] for tab in tabs.all()}) == 1
    tabs.last.click()
    expect(page.locator("#all-time thead th")).to_have_text(["Player", "Won", "Mean", "Stakes"])
    page.get_by_role("link", name="All the figures").click()
    expect(page.locator("#all-time [data-label=Best]")).to_have_text(["3", "9"])
    assert_fits(page)
    assert_accessible(page)


def test_a_long_games_lesson_comes_without_its_record(server, phones):
    names = [f"Guest {n}" for n in range(5)]
    seats = open_table(server, *names, format={"kind": "totals", "rounds": 25}, hints=False, chances=False)
    seats[0].do("start")
    play(seats)
    phone, asked = phones(), []
    phone.page.on(
        "request",
        lambda request: "/api/" in request.url and asked.append(request.url.partition("/games/")[2]),
    )
    page = phone.visit(f"/t/{seats[0].code}/games/1").page
    page.get_by_label("Which player were you?").select_option("Guest 3")
    expect(page.locator(".lesson .luck")).not_to_be_empty()
    assert asked == ["1/lessons/p4"]
    phone.button("Show the whole game").click()
    expect(page.locator(".chart")).to_be_visible()
    expect(phone.button("Check the dice")).to_be_visible()


def test_someone_who_never_rolled_is_told_so(server, phones):
    [ann] = open_table(server, "Ann")
    ann.do("start")
    play([ann])
    phone = phones()
    phone.visit("/privacy").api(f"/tables/{ann.code}/players", {"name": "Bob"})
    page = phone.visit(f"/t/{ann.code}/games/1").page
    expect(page.get_by_text("You had no turn in this game.")).to_be_visible()
    expect(page.get_by_text("Which player were you?")).to_have_count(0)


def test_where_the_next_rolls_tell_no_difference_the_reason_names_a_tile(phones):
    page = phones().visit("/rules").page
    page.add_script_tag(url="/jsi18n")
    said = page.evaluate(
        """async () => {
            const { reasons } = await import("/static/js/puzzle/words.js");
            const alike = { safe: 1, safe_twice: 0.9, finish: 0, score: 33 };
            const leaving = (tiles) => ({ outlook: { tiles, ...alike } });
            const puzzle = { aim: { objective: "shut" } };
            return [
                [[1, 2, 4, 5, 6, 7, 8], [1, 2, 3, 4, 6, 8, 9]],
                [[1, 4, 6], [2, 4, 5]],
            ].map(([best, other]) => reasons(puzzle, leaving(best), leaving(other))[0].split(".")[0]);
        }"""
    )
    assert said == ["The best move gets rid of the 9", "The best move keeps the 1"]
