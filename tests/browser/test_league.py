import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.book.files import UNTIDY
from tests.browser.book_pages import POUNDS, open_book, score_round
from tests.support.pages import assert_accessible, assert_fits

NOT_BLACK_ON_WHITE = """() => [...document.querySelectorAll("body, .book *")]
    .filter((element) => element.checkVisibility())
    .map((element) => [element.outerHTML.slice(0, 60), getComputedStyle(element)])
    .filter(([, style]) => style.color !== "rgb(0, 0, 0)" || style.backgroundColor !== "rgba(0, 0, 0, 0)")
    .map(([html]) => html)"""
POST_FILE = """([path, bytes]) => fetch(path, {method: "POST", body: new Uint8Array(bytes)})
    .then((response) => response.status)"""


def standings(page, section="#league"):
    rows = page.locator(f"{section} tbody tr").all()
    return [(row.locator("th > bdi").inner_text(), row.locator(".points").inner_text()) for row in rows]


def test_a_season_runs_from_an_import_to_its_champion(phones):
    ann = phones()
    code = ann.host("Ann", real_dice=True)
    page = open_book(ann, code)
    page.get_by_role("link", name="Run a league").click()
    expect(page.get_by_role("link", name="Import past results")).to_be_visible()
    assert page.evaluate(POST_FILE, [f"/api/v1/tables/{code}/results?season=1", list(UNTIDY)]) == 200
    expect(page.locator("#league")).to_contain_text("You are in place 3 of 4.")
    assert standings(page) == [("Bob", "7.5"), ("Zoë", "7"), ("Ann", "6"), ("Cy", "5.5")]

    page.get_by_role("link", name="Pick teams").click()
    for name, team in (("Ann", "Reds"), ("Bob", "reds"), ("Cy", "Blues")):
        with page.expect_response("**/commands"):
            page.get_by_label(name).fill(team)
            page.keyboard.press("Tab")
    page.get_by_role("link", name="Done").click()
    ann.button("Change this season").click()
    page.get_by_label("The season’s name").fill("Spring")
    page.get_by_label("Best nights").fill("3")
    ann.button("Save").click()
    for player in ("p2", "p3", "p4"):
        ann.command("sit_in", player=player)
    score_round(ann, p1=[1], p2=[9], p3=[8], p4=[7])
    expect(page.locator("#league")).to_contain_text("After 4 nights")
    assert standings(page) == [("Ann", "8.5"), ("Bob", "8.5"), ("Zoë", "8"), ("Cy", "7.5")]
    assert standings(page, "#teams") == [("Reds", "8.25"), ("Blues", "7.5")]
    expect(page.locator("#league .you")).to_contain_text("▲2")

    assert_fits(page)
    assert_accessible(page)

    ann.button("Start a new season").click()
    expect(page.get_by_role("dialog")).to_contain_text(
        "closes Spring for good, with Ann and Bob as champions"
    )
    expect(page.get_by_role("dialog")).to_contain_text("Teams carry over")
    page.get_by_label("The season’s name").fill("Summer")
    ann.button("Start the season").click()
    expect(page.locator("#champions")).to_contain_text("Spring Ann and Bob · Reds")
    expect(page.locator("#league")).to_contain_text("No results yet")
    open_book(ann, code, "/games/1")
    ann.button("Mend a score").click()
    expect(page.get_by_role("dialog")).to_contain_text(
        "can change that season’s champions, who are Ann and Bob"
    )


@pytest.mark.slow
def test_a_sheet_the_league_and_the_settle_up_of_twenty_print_whole_in_black_on_white(phones):
    ann = phones()
    names = ["Ann", *(f"{letter}artholomew{letter.lower() * 21}" for letter in "BCDEFGHIJKLMNOPQRST")]
    rules = {"tiles": 12, "scoring": "digital"}
    code = ann.host("Ann", real_dice=True, rules=rules, format={"rounds": 5}, stakes=POUNDS | {"round": 50})
    ann.command("add_players", names=names[1:])
    ann.command("start")
    for _ in range(5):
        while turn := ann.state()["turn"]:
            ann.command("score", step=turn["step"], open=[1] if turn["player"] == "p2" else [*range(1, 13)])
        ann.command("confirm_round", step=ann.state()["round"]["confirm_step"])
    for path in ("/games/1", "/league", "/settle"):
        page = open_book(ann, code, path)
        page.emulate_media(media="print")
        assert page.evaluate(NOT_BLACK_ON_WHITE) == []
        expect(page.get_by_role("button").or_(page.get_by_role("link"))).to_have_count(0)
        page.set_viewport_size({"width": 688, "height": 1000})  # A4 within its margins, the narrower paper.
        assert page.evaluate("document.documentElement.scrollWidth") == 688
        for paper in ("A4", "Letter"):
            pages = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
            text = re.sub(r"\s", "", "".join(each.extract_text() for each in pages))
            assert [name for name in names if name not in text] == []
            assert path != "/games/1" or text.count("123456789101112") >= 19 * 5
            assert path != "/settle" or (re.search(r"stoodon.*20\d\d", text) and "You" not in text)
