"""The big screen as the show: a crowd's boxes, exits, tie-breaks, the podium, the league and sound."""

import pytest
from playwright.sync_api import expect

from tests.support.client import call, open_table
from tests.support.pages import assert_accessible
from tests.support.processes import wait_until
from tests.support.screen import (
    LONE_SIX,
    LONG_NAMES,
    SIZES,
    assert_tidy,
    names,
    play_round,
    score,
    tv,
    wooden_table,
)

__all__ = ["tv"]

KEEP_PLACES_AT_EXITS = """() => new MutationObserver(() => {
    if (document.querySelector(".seat.out"))
        window.places = [...document.querySelectorAll(".seat .place")].map((place) => place.textContent);
}).observe(document.body, {subtree: true, childList: true})"""
COUNT_NOTES = """window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (...when) { notes++; start.apply(this, when); };"""

# How far across the display each of these words starts, within one element's text.
ACROSS = """(element, words) => words.map((word) => {
    const range = new Range(), at = element.textContent.indexOf(word);
    range.setStart(element.firstChild, at);
    range.setEnd(element.firstChild, at + word.length);
    return range.getBoundingClientRect().left;
})"""

LINES = """(all) => all.map((name) => {
    const range = new Range();
    range.selectNodeContents(name);
    return range.getClientRects().length;
})"""


@pytest.mark.parametrize(("seats", "size"), [(2, SIZES[0]), (6, SIZES[1]), (60, SIZES[0])])
def test_every_box_is_on_the_screen_with_a_colour_of_its_own(server, tv, seats, size):
    everyone = [*LONG_NAMES[3:5], *(f"Guest {number}" for number in range(seats - 2))]
    host = wooden_table(
        server, *everyone, format={"play": "together"}, rules={"tiles": 12}, stakes={"round": 5}
    )
    page = tv(host.code, size).page
    expect(names(page, ".name-tag")).to_have_text(everyone)
    assert_tidy(page)
    host.do("start")
    score(host, **{everyone[1]: [2, 12]})
    expect(names(page, ".seat")).to_have_text([everyone[1], *everyone[2:], everyone[0]])
    expect(names(page, ".seat.best.crowned")).to_have_text([everyone[1]])
    expect(page.locator(".to-beat strong")).to_have_text("14")
    expect(page.locator(".seat:not(.done)")).to_have_count(seats - 1)
    colours = page.locator(".seat").evaluate_all(
        "(all) => all.map((s) => s.style.getPropertyValue('--colour'))"
    )
    assert len(set(colours)) == seats
    assert_tidy(page)
    if seats == 6:
        assert_accessible(page)


def test_wide_first_names_stay_on_one_line_beside_dice_and_beside_figures(server, tv):
    wide = ["Bartholomew", "Christopher", "Mohammed", "MAXIMILIAN", "Anna-Magdalena", "Emma", "Wm Mumm"]
    stakes = {"round": 50, "unit": "£", "decimals": 2}
    seats = open_table(server, *wide, format={"kind": "knockout"}, stakes=stakes)
    seats[0].do("start")
    page = tv(seats[0].code).page
    assert_tidy(page)
    assert names(page, ".tv-name").evaluate_all(LINES) == [1] * len(wide)

    seats = open_table(server, *wide, format={"play": "together"})
    page = tv(seats[0].code).page
    seats[0].do("start")
    for seat in seats:
        seat.do("roll", step=seats[0].state["turns"][seat.player]["step"], dice=2)
    expect(page.locator(".flat-dice")).to_have_count(len(wide))
    assert_tidy(page)
    assert names(page, ".seat").evaluate_all(LINES) == [1] * len(wide)


def test_two_hundred_seats_show_the_leaders_and_the_boxes_still_in_play(server, tv):
    host = wooden_table(server, *(f"Guest {number}" for number in range(200)), format={"play": "together"})
    host.do("start")
    page = tv(host.code).page
    expect(page.locator(".tv-aside")).to_have_text("200 of 200 still playing")
    before = names(page, ".seat").all_text_contents()
    assert "Guest 199" not in before
    score(host, **{"Guest 199": [1]} | {f"Guest {number}": [9 - number] for number in range(6)})
    expect(page.locator(".tv-lights .lit")).to_have_count(193)
    expect(names(page, ".seat.best")).to_have_text(["Guest 199"])
    after = names(page, ".seat").all_text_contents()
    assert {"Guest 0", "Guest 1"} <= set(before) - set(after)
    assert after[6:30] == before[6:30], "A box that is still in play keeps its place."
    assert_tidy(page)


def test_tiles_go_down_as_each_seat_shuts_them(server, tv):
    [ann] = open_table(server, "Ann", format={"play": "together"})
    for _ in range(6):
        ann.do("add_computer", level="easy")
    page = tv(ann.code).page
    ann.do("start")
    ann.do("roll", step=ann.state["turns"][ann.player]["step"], dice=2)
    turn = ann.state["turns"][ann.player]
    seat = page.locator(f".seat[data-player={ann.player}]")
    expect(seat.locator("[data-face]")).to_have_count(2)
    assert (
        seat.locator("[data-face]").evaluate_all("(dice) => dice.map((d) => +d.dataset.face)") == turn["roll"]
    )
    ann.do("shut", step=turn["step"], tiles=turn["ways"][-1])
    expect(seat.locator(".down")).to_have_text([str(tile) for tile in turn["ways"][-1]])
    expect(page.locator(".tv-aside")).to_have_text("Still playing: Ann")


def test_a_cup_is_called_stage_by_stage_up_to_its_podium(server, tv):
    host = wooden_table(server, "Ann", "Bob", "Cy", "Di", format={"kind": "cup", "play": "together"})
    host.do("name_table", name="The Red Lion")
    page = tv(host.code, brisk=False).page
    expect(page.locator("#screen h1")).to_have_text("The Red Lion")
    host.do("start")
    expect(page.locator("#screen h1")).to_have_text("Stage 1 of the cup")
    expect(page.locator(".tv-aside")).to_contain_text("The best 2 go through")
    score(host, Ann=[5], Bob=[3], Cy=[7])
    expect(page.locator(".to-beat")).to_contain_text("To go through5")
    play_round(host, Di=[9])
    expect(names(page, ".seat.out")).to_have_text(["Cy", "Di"])
    expect(page.locator("#screen h1")).to_have_text("Bob wins round 1 with 3.")
    expect(page.locator(".tv-aside")).to_have_text("Cy and Di are out of the cup")
    assert_tidy(page)
    expect(page.locator("#screen h1")).to_have_text("The final")
    play_round(host, Ann=[1], Bob=[2])
    expect(page.locator(".podium-step")).to_have_text(["Ann1st", "Bob2nd", "Cy3rd"])
    expect(page.locator(".podium h2")).to_have_text("The Red Lion")
    expect(page.locator(".tv-name b")).to_have_text(["1", "2", "3", "4"])
    assert_tidy(page)
    assert_accessible(page)


def test_a_cups_crowd_is_told_the_score_that_went_through(server, tv):
    boxes = {f"Guest {tile}": [tile] for tile in range(1, 13)}
    host = wooden_table(server, *boxes, format={"kind": "cup", "play": "together"}, rules={"tiles": 12})
    page = tv(host.code, brisk=False).page
    host.do("start")
    play_round(host, **boxes | {"Guest 7": [6]})
    expect(page.locator(".tv-aside")).to_have_text("6 or lower goes through, and 5 players are out")


def test_those_who_go_through_a_cups_stage_are_not_all_called_first(server, tv):
    boxes = {"Ann": [1], "Bob": [2], "Cy": [3], "Di": [4]}
    host = wooden_table(server, *boxes, format={"kind": "cup", "play": "together"})
    page = tv(host.code).page
    page.evaluate(KEEP_PLACES_AT_EXITS)
    host.do("start")
    play_round(host, **boxes)
    assert wait_until(lambda: page.evaluate("window.places")) == ["3rd", "4th"]


def test_a_tie_break_is_announced_and_decides_the_podium(server, tv):
    host = wooden_table(server, "Ann", "Bob", "Cy", format={"play": "together", "tie_break": True})
    page = tv(host.code).page
    host.do("start")
    play_round(host, Ann=[4], Bob=[1, 3], Cy=[9])
    expect(page.locator("#screen h1")).to_have_text("Tie-break")
    expect(names(page, ".seat")).to_have_text(["Ann", "Bob"])
    play_round(host, Ann=[8], Bob=[6])
    expect(names(page, ".podium-step")).to_have_text(["Bob", "Ann", "Cy"])
    expect(page.locator(".tv-aside")).to_have_text("The lowest score in the tie-break: 6")
    expect(page.locator("[data-column=score]")).to_have_text(["4", "4", "9"])


def test_a_knockouts_exits_are_said_and_its_winner_stands_even_past_the_limit(server, tv):
    host = wooden_table(server, "Ann", "Bob", "Cy", format={"kind": "knockout", "limit": 10})
    page = tv(host.code).page
    host.do("start")
    expect(page.locator(".tv-board h2")).to_have_text("Round 1, out at 10")
    play_round(host, Ann=[5], Bob=[6], Cy=[4, 9])
    expect(page.locator(".exits")).to_have_text("Cy is out, at 10 or more")
    expect(page.locator("#screen h1")).to_have_text("Ann wins round 1 with 5.")
    expect(page.locator(".tv-aside")).to_have_text("Next: Bob")
    expect(names(page, ".tv-board .out")).to_have_text(["Cy"])
    assert_tidy(page)
    play_round(host, Bob=[8], Ann=[7])
    expect(names(page, "[data-place='1']")).to_have_text(["Ann"])
    expect(page.locator(".tv-aside")).to_contain_text("The lowest total wins: 12")
    expect(page.locator(".tv-name")).to_have_text(["1Ann", "2Bob", "3Cy"])
    expect(names(page, ".tv-name:has(.crown)")).to_have_text(["Ann"])
    expect(page.locator(".final-box i:not(.down)")).to_have_text(["7"])
    assert_tidy(page)


def test_hebrew_names_keep_their_places_in_a_line_and_tiles_their_order_right_to_left(server, tv):
    dan, sara = "דן", "שרה"
    host = wooden_table(server, dan, sara, "Cy", format={"rounds": 2}, stakes={"round": 6})
    page = tv(host.code).page
    host.do("start")
    play_round(host, **{dan: [7], sara: [7], "Cy": [9]})
    headline = page.locator("#screen h1 span")
    expect(headline).to_contain_text("is a draw")
    across = headline.evaluate(ACROSS, ["draw", dan, sara, "7"])
    assert across == sorted(across)
    expect(page.locator(".tv-call")).to_contain_text("Cy’s box")

    page.evaluate("document.dir = 'rtl'")
    tiles = page.locator(".tile").evaluate_all("(all) => all.map((t) => t.getBoundingClientRect().left)")
    assert (len(tiles), tiles) == (9, sorted(tiles))
    assert page.locator(".tv-board").bounding_box()["x"] < tiles[0]
    assert_tidy(page)


def test_a_jackpot_roll_shows_every_tile_that_would_pay_it(server, tv):
    [ann] = open_table(server, "Ann", rules={"pay": "jackpot"})
    page = tv(ann.code).page
    ann.do("start")
    ann.move()
    *others, last = map(str, ann.turn["needs"])
    expect(page.locator(".tv-total")).to_have_text(f"{', '.join(others)} or {last}" if others else last)
    assert_tidy(page)


def test_only_a_table_with_a_league_shows_it_between_games(server, phones):
    host = wooden_table(server, "Ann", "Bob")
    screen = phones(*SIZES[0])
    screen.page.clock.install()
    page = screen.visit(f"/t/{host.code}/tv").page
    expect(page.locator(".name-tag")).to_have_count(2)

    def shows(scene):
        page.clock.fast_forward(5000)
        return page.locator(".tv").get_attribute("data-scene") == scene

    host.do("start")
    play_round(host, Ann=[1], Bob=[2])
    wait_until(lambda: shows("podium"))
    assert all(shows("podium") for _ in range(7))

    host.do("start_season", name="Winter")
    results = b"date,name,score,team\n2020-01-07,Ann,1,Snug\n2020-01-07,Bob,2,Bar\n"
    sent = call(
        server,
        f"/tables/{host.code}/results",
        results,
        token=host.token,
        headers={"Content-Type": "text/csv"},
    )
    assert sent.status == 200, sent.text
    for _ in range(2):
        host.do("start")
        play_round(host, **{name: [1 if name == "Bob" else 2] for name in order(host)})
    wait_until(lambda: shows("league") and "climbs" in page.locator(".tv").inner_text())
    expect(page.locator(".tv-ranking h2")).to_have_text("Winter")
    expect(page.locator(".tv-ranking li")).to_have_text(["1Bob▲15", "2Ann▼14"])
    assert_tidy(page)
    assert_accessible(page)
    wait_until(lambda: shows("league") and "the teams" in page.locator(".tv").inner_text())
    expect(names(page, ".tv-ranking li")).to_have_text(["Bar", "Snug"])


def order(host):
    named = {player["id"]: player["name"] for player in host.state["players"]}
    return [named[seat] for seat in host.state["round"]["seats"]]


def test_the_screen_sounds_once_it_is_asked_to(server, phones):
    [ann] = open_table(server, "Ann", rules=LONE_SIX)
    screen = phones(*SIZES[0], sound=True)
    screen.page.add_init_script(COUNT_NOTES)
    page = screen.visit(f"/t/{ann.code}/tv").page
    expect(screen.button("Turn the sound on")).to_be_focused()
    screen.button("Turn the sound on").click()
    expect(screen.button("Turn the sound off")).to_be_attached()
    ann.do("start")
    while ann.turn:
        ann.move()
    wait_until(lambda: page.evaluate("notes") > 0)
