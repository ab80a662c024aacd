"""The big screen."""

import re

import pytest
import segno
from playwright.sync_api import expect

from tests.support.client import join, open_table, play
from tests.support.pages import assert_accessible
from tests.support.processes import wait_until
from tests.support.screen import LONE_SIX, LONG_NAMES, SIZES, assert_tidy, tv

__all__ = ["tv"]

# What the screen shows after each change, for as long as the page lives.
KEEP_WATCH = """() => {
    const text = (selector) =>
        [...document.querySelectorAll(selector)].map((each) => each.textContent).join("");
    window.sights = [];
    new MutationObserver(() => sights.push({
        rolling: document.querySelector(".dice.rolling") !== null,
        told: text(".tv-call, .tv-total, [data-column=score], .to-beat bdi"),
        cheer: text(".cheer"),
        reactions: text(".tv-reactions"),
    })).observe(document.body, {subtree: true, childList: true, characterData: true, attributes: true});
}"""


def column(page, name):
    return page.locator(f"[data-column={name}]")


def rows(page):
    return page.locator(".tv-board tbody tr")


def assert_leads_to(page, address):
    """The picture on the screen, module for module."""
    wanted = [[int(dark) for dark in row] for row in segno.make_qr(address, error="m").matrix_iter()]
    seen = page.locator(".join-qr").evaluate(
        """async (image, size) => {
            await image.decode();
            const canvas = new OffscreenCanvas(size * 5, size * 5).getContext("2d");
            canvas.drawImage(image, 0, 0, size * 5, size * 5);
            const dark = (x, y) => Number(canvas.getImageData(x * 5 + 2, y * 5 + 2, 1, 1).data[0] < 128);
            return Array.from({length: size}, (_, y) => Array.from({length: size}, (_, x) => dark(x, y)));
        }""",
        len(wanted),
    )
    assert seen == wanted


def test_the_qr_code_holds_the_address_that_the_screen_came_by(server, tv):
    [ann] = open_table(server, "Ann")
    page = tv(ann.code).page
    assert_leads_to(page, f"{server.pub_url}/t/{ann.code}")
    expect(page.locator(".join-code")).to_have_text(f"{ann.code[:3]} {ann.code[3:]}")


@pytest.mark.parametrize("size", SIZES)
def test_on_localhost_the_screen_says_why_phones_cannot_join(server, phones, size):
    [ann] = open_table(server, "Ann")
    page = phones(*size).page
    page.goto(f"http://localhost:{server.port}/t/{ann.code}/tv")
    expect(page.locator(".join")).to_contain_text("Phones cannot reach this server")
    expect(page.locator(".join-qr")).to_have_count(0)
    assert_tidy(page)
    ann.do("start")
    expect(page.locator(".tv-foot .join")).to_contain_text("Phones cannot reach this server")
    assert_tidy(page)
    assert_accessible(page)


def test_on_localhost_the_qr_code_holds_the_address_that_phones_can_reach(start_server, phones):
    server = start_server(SHUTBOX_PUBLIC_URL="http://pub.test:8080")
    [ann] = open_table(server, "Ann")
    for size in SIZES:
        page = phones(*size).page
        page.goto(f"http://localhost:{server.port}/t/{ann.code}/tv")
        assert_leads_to(page, f"http://pub.test:8080/t/{ann.code}")
        expect(page.locator(".join-site")).to_have_text("pub.test:8080")


@pytest.mark.parametrize("size", SIZES)
def test_twelve_long_names_neither_overlap_nor_scroll(server, tv, size):
    stakes = {"round": 50, "game": 200, "unit": "£", "decimals": 2}
    rules, format_ = {"start": [3, 4, 5]}, {"kind": "totals", "rounds": 2}
    seats = open_table(server, *LONG_NAMES, rules=rules, format=format_, stakes=stakes, chances=True)
    page = tv(seats[0].code, size).page
    expect(page.locator(".name-tag")).to_have_text(LONG_NAMES)
    assert_tidy(page)
    assert_accessible(page)

    seats[0].do("start")
    play(seats, until=lambda state: state["game"]["round"] == 2 and len(state["round"]["scores"]) == 2)
    expect(page.locator("#screen h1")).to_have_text(f"{LONG_NAMES[3]} is up")
    expect(page.locator(".tv-board h2")).to_have_text("Round 2 of 2")
    expect(page.locator(".tv-aside")).to_have_text(f"Next: {LONG_NAMES[4]}")
    state = seats[0].state
    expect(page.locator(".to-beat strong")).to_have_text(str(state["game"]["standing"]["to_beat"]))
    expect(page.locator("[data-pool]")).to_have_text(
        [f"£{state['pools'][kind] / 100:.2f}" for kind in ("round", "game")]
    )
    expect(column(page, "chance")).to_have_count(12)
    assert_tidy(page)
    assert_accessible(page)

    play(seats)
    expect(page.locator(".tv-board h2")).to_have_text("Game 1: the result")
    assert_tidy(page)


def test_the_widest_names_fit_a_win_and_a_draw(server, tv):
    host, _guest = open_table(server, *LONG_NAMES[:2], stakes={"round": 5}, real_dice=True)
    page = tv(host.code).page
    for second, result in [([8], "wins!"), ([7], "A draw")]:
        host.do("start")
        host.do("score", step=host.turn["step"], open=[7])
        host.do("score", step=host.turn["step"], open=second)
        host.do("confirm_round", step=host.state["round"]["confirm_step"])
        expect(page.locator("#screen h1")).to_contain_text(result)
        expect(page.locator(".podium")).to_be_visible()
        assert_tidy(page)


def test_the_longest_digital_scores_fit(server, tv):
    rules, format_ = {"tiles": 12, "scoring": "digital"}, {"kind": "totals", "rounds": 2}
    ann, _bob = open_table(
        server, "Ann", "Bob", rules=rules, format=format_, stakes={"round": 5}, real_dice=True
    )
    page = tv(ann.code).page
    ann.do("start")
    ann.do("score", step=ann.turn["step"], open=list(range(1, 13)))
    expect(page.locator(".to-beat strong")).to_have_text("123456789101112")
    assert_tidy(page)
    ann.do("score", step=ann.turn["step"], open=[1])
    expect(page.locator("#screen h1")).to_have_text("The scores are in")


def test_one_seat_has_no_score_to_beat_and_nobody_next(server, tv):
    [ann] = open_table(server, "Ann")
    page = tv(ann.code).page
    ann.do("start")
    ann.move()
    expect(page.locator(".tv-total")).to_have_text(str(sum(ann.turn["roll"])))
    expect(page.locator(".to-beat")).to_have_count(0)
    expect(page.locator(".tv-aside")).to_be_empty()
    assert_tidy(page)
    total = play([ann])["game"]["totals"][ann.player]
    expect(page.locator(".tv-board h2")).to_have_text("Game 1: the result")
    expect(column(page, "score")).to_have_text([str(total)])


def test_sixty_seats_are_all_shown_a_page_at_a_time(server, phones):
    [ann] = open_table(server, "Ann", computers=["easy"] * 59, stakes={"round": 5})
    ann.do("start")
    screen = phones(*SIZES[0])
    screen.page.clock.install()
    page = screen.visit(f"/t/{ann.code}/tv").page
    expect(page.locator("footer")).to_contain_text("of 60")
    assert_accessible(page)
    shown = set()

    def turn_the_page():
        assert_tidy(page)
        shown.update(rows(page).locator("bdi").all_text_contents())
        page.clock.fast_forward(3000)
        return len(shown) >= 60

    wait_until(turn_the_page)
    assert shown == {player["name"].replace("Easy", "Easy computer") for player in ann.state["players"]}


def test_a_tug_shows_who_shuts_and_who_opens(server, tv):
    ann, _bob = open_table(server, "Ann", "Bob", format={"kind": "tug"})
    page = tv(ann.code).page
    ann.do("start")
    expect(rows(page).locator("small")).to_have_text(["shuts", "opens"])
    expect(page.locator(".rope")).to_contain_text("9 open")
    assert_tidy(page)


def test_a_draw_is_called_a_draw_and_a_latecomer_is_shown_waiting(server, tv):
    ann, _bob = open_table(server, "Ann", "Bob", real_dice=True)
    page = tv(ann.code).page
    ann.do("start")
    ann.do("score", step=ann.turn["step"], open=[7])
    join(server, ann.code, "Cy")
    expect(rows(page).last).to_contain_text("waiting")
    ann.do("score", step=ann.turn["step"], open=[3, 4])
    ann.do("confirm_round", step=ann.state["round"]["confirm_step"])
    expect(page.locator("#screen h1")).to_have_text("A draw: Ann and Bob")
    expect(rows(page).locator("small")).to_have_text(["draw", "draw"])


def test_chances_stay_off_the_screen_at_a_table_that_hides_them(server, tv):
    ann, _bob = open_table(server, "Ann", "Bob", stakes={"round": 5})
    page = tv(ann.code).page
    ann.do("start")
    ann.move()
    expect(page.locator(".tv-total")).to_have_text(str(sum(ann.turn["roll"])))
    expect(page.locator(".tv-board thead th")).to_have_text(["Player", "Score", "This game"])


def test_no_result_shows_before_its_dice_land(server, tv):
    # Two dice never make 1, so the first roll ends the turn.
    ann, _bob = open_table(server, "Ann", "Bob", rules={"start": [1], "one_die": "never"})
    page = tv(ann.code, brisk=False, reduced_motion="no-preference").page
    ann.do("start")
    expect(page.locator("#screen h1")).to_have_text("Ann is up")
    page.evaluate(KEEP_WATCH)
    ann.move()
    expect(page.locator("#screen h1")).to_have_text("Bob is up")
    sights = page.evaluate("sights")
    assert {sight["told"] for sight in sights if sight["rolling"]} == {""}
    assert any(sight["told"].startswith("Scores 1") for sight in sights)


def test_a_shut_box_is_cheered_and_reactions_are_seen(server, tv):
    [ann] = open_table(server, "Ann", rules=LONE_SIX, format={"rounds": None})
    page = tv(ann.code).page
    page.evaluate(KEEP_WATCH)
    ann.do("start")
    play([ann], until=lambda state: state["last_round"] and state["last_round"]["scores"][ann.player] == 0)
    ann.socket.send('{"type": "react", "reaction": "beer"}')
    wait_until(lambda: "AnnShut the box!" in [sight["cheer"] for sight in page.evaluate("sights")])
    wait_until(lambda: "🍺Ann" in [sight["reactions"] for sight in page.evaluate("sights")])
    expect(page.locator(".cheer")).to_have_count(0)


def test_the_screen_comes_back_by_itself_after_a_restart(start_server, tv):
    server = start_server()
    [ann] = open_table(server, "Ann")
    screen = tv(ann.code, on=server)
    ann.do("start")
    ann.move()
    server.kill()
    expect(screen.page.locator(".tv-flag")).to_have_text("Reconnecting…")
    server.start()
    ann.connect(server)
    ann.move()
    standing = ", ".join(map(str, ann.turn["open"]))
    expect(screen.page.locator(".tiles")).to_have_attribute("aria-label", f"Open tiles: {standing}")
    expect(screen.page.locator(".tv-flag")).to_have_count(0)
    screen.errors[:] = [error for error in screen.errors if not re.search("net::|WebSocket", error)]


def test_a_paused_table_says_so_and_the_screen_has_a_way_back(server, tv):
    [ann] = open_table(server, "Ann")
    page = tv(ann.code).page
    ann.do("start")
    ann.do("pause", on=True)
    expect(page.locator(".tv-flag")).to_have_text("Paused")
    page.get_by_role("link", name="Back to the table").click()
    expect(page.locator(".table")).to_have_attribute("data-phase", "join")
