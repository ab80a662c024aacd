"""Each screen leads with what its holder needs, in words that follow the state."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.support.client import join
from tests.support.pages import assert_accessible, assert_fits

HOPELESS = {"start": [1], "one_die": "never"}
LINES = "(name) => name.getClientRects().length"
WRITTEN = """async (language) => {
    document.documentElement.lang = language;
    const { money } = await import("/static/js/lib/money.js");
    const { dateOf } = await import("/static/js/board/clock.js");
    const [pounds, points] = [{ unit: "£", decimals: 2 }, { unit: "points", decimals: 0 }];
    const amounts = [[-50, pounds], [1200, points], [0, pounds]]
        .map((each) => money(...each, { signed: true }));
    return [...amounts, dateOf(Date.UTC(2027, 0, 3, 18, 30))].map((text) => text.replace(/\\s/g, " "));
}"""


def test_a_first_game_alone_says_what_to_do_and_what_its_figures_mean(phones):
    ann = phones()
    ann.host("Ann")
    ann.start()
    expect(ann.page.locator(".slate p")).to_have_text("Try to shut the box")
    expect(ann.page.locator(".tray")).to_contain_text("Roll, then shut tiles that add up to the dice.")
    expect(ann.page.get_by_role("columnheader", name="Chance to shut the box")).to_be_visible()
    ann.move()
    total = sum(ann.state()["turn"]["roll"])
    expect(ann.page.locator(".tray")).to_have_text(
        f"Tap tiles that add up to {total}" if total > 2 else "Tap tile 2"
    )


def test_those_who_wait_are_told_how_soon_they_are_up_and_where_they_stand(phones, server):
    ann, cy = phones(), phones()
    code = ann.host(
        "Ann",
        rules=HOPELESS,
        stakes={"round": 50, "unit": "£", "decimals": 2},
        chances=True,
        format={"rounds": 3},
    )
    others = [join(server, code, name) for name in ("Bartholomew", "Di")]
    cy.join(code, "Christopher")
    ann.command("add_computer", level="medium")
    ann.start()
    expect(cy.page.locator(".actions")).to_have_text("You are up after 3 more turns")
    expect(cy.page.locator(".scoreboard bdi").last).to_have_text("Medium computer")
    expect(cy.page.locator(".scoreboard .chance").first).to_contain_text("%")
    for name in "Bartholomew", "Christopher":
        assert cy.page.locator(".scoreboard bdi", has_text=name).evaluate(LINES) == 1
    assert_fits(cy.page)
    ann.move()
    expect(ann.page.locator(".actions")).to_have_text("You have played this round")
    others[0].wait_for(lambda state: state["turn"] and state["turn"]["player"] == "p2")
    others[0].move()
    expect(cy.page.locator(".actions")).to_have_text("You are next")
    others[1].wait_for(lambda state: state["turn"] and state["turn"]["player"] == "p3")
    others[1].move()
    cy.move()
    expect(cy.page.locator(".slate .standing")).to_have_text("You are joint 1st of 5")
    expect(cy.page.locator(".slate .standing")).to_be_in_viewport()


def test_a_host_who_does_not_play_gets_no_dead_buttons_and_can_act_from_the_notice(phones):
    ann, bob = phones(), phones()
    bob.join(ann.host("Ann", rules=HOPELESS, stakes={"round": 5}, clock_s=5), "Bob")
    ann.command("sit_out")
    ann.page.clock.install()
    ann.start()
    bob.page.goto("about:blank")
    expect(ann.page.locator(".signs .sign span")).to_have_text(["Bob is away.", "Ann is sitting out."])
    expect(ann.page.locator(".actions")).to_have_count(0)
    expect(ann.page.get_by_role("timer")).to_have_text("Grace period")
    finish = ann.page.locator(".sign.away").get_by_role("button", name="Let the computer finish")
    expect(finish).to_be_in_viewport(ratio=1)
    finish.click()
    expect(ann.table).to_have_attribute("data-phase", "over")

    bob.visit(f"/t/{ann.code}")
    expect(bob.page.locator(".signs")).to_contain_text("the computer finished a turn for Bob.")
    bob.button("OK").click()
    bob.page.reload()
    expect(bob.page.locator(".verdict")).to_be_visible()
    expect(bob.page.locator(".signs")).to_be_empty()


def test_a_tug_tells_each_their_own_part_and_drops_a_refusal_that_no_longer_holds(phones):
    ann, bob = phones(), phones()
    code = ann.host("Ann", format={"kind": "tug"})
    ann.button("Start").click()
    expect(ann.page.locator(".refusal")).to_contain_text("two")
    bob.join(code, "Bob")
    expect(ann.page.locator(".refusal")).to_be_empty()
    ann.start()
    expect(ann.page.locator(".slate")).to_contain_text("You win by shutting them all")
    expect(bob.page.locator(".slate")).to_contain_text("You win by opening them all")


def test_a_jackpot_roll_is_told_as_every_tile_that_would_pay_it(phones):
    ann, bob = phones(), phones()
    bob.join(ann.host("Ann", rules={"pay": "jackpot", "tiles": 12}), "Bob")
    ann.start()
    ann.move()
    roll = ann.state()["turn"]["roll"]
    *some, last = sorted({*roll, sum(roll)})
    tiles = f"{', '.join(map(str, some))} or {last}"
    expect(bob.page.locator(".tray")).to_have_text(f"Ann needs {tiles}")
    expect(ann.page.locator(".tray")).to_have_text(f"Tap tile {tiles}")


def test_the_question_about_those_who_are_away_follows_their_return(phones, server):
    ann = phones()
    bob = join(server, ann.host("Ann"), "Bob")
    bob.close()
    expect(ann.page.locator(".seats li").last).to_contain_text("away")
    ann.button("Start").click()
    expect(ann.page.locator("dialog h2")).to_have_text("Not everyone is here")
    bob.connect(server)
    expect(ann.page.locator("dialog h2")).to_have_text("Everyone is back")


def test_a_slow_game_gives_its_deadline_as_a_date_and_a_nudge_to_share(phones, server):
    ann = phones(timezone_id="UTC")
    ann.context.add_init_script("navigator.share = async (shared) => { window.shared = shared }")
    code = ann.host("Ann", rules=HOPELESS, clock_s=3 * 24 * 3600)
    join(server, code, "Bob").close()
    ann.start()
    ann.move()
    expect(ann.page.locator(".signs")).to_contain_text("Bob has yet to play.")
    due = datetime.fromtimestamp(ann.state()["turn"]["deadline"] / 1000, UTC)
    date = rf"{due:%a},? {due.day} {due:%b}t?, 0?{due.hour}:{due:%M}"
    expect(ann.page.get_by_role("timer")).to_have_text(re.compile(f"By {date}"))
    assert_accessible(ann.page)
    ann.button("Send a nudge").click()
    ann.button("Share").click()
    assert re.fullmatch(
        rf"Bob, it is your turn .* in 71 hours \({date} UTC\)\.\nhttp\S+/t/{code}",
        ann.page.evaluate("shared.text"),
    )


@pytest.mark.parametrize(("width", "height", "font"), [(667, 331, 24), (568, 270, 16)])
def test_dice_tiles_and_buttons_show_together_on_a_phone_held_sideways(phones, width, height, font):
    ann = phones(width, height)
    sizes = {"fontSizes": {"standard": font}}
    ann.context.new_cdp_session(ann.page).send("Page.setFontSizes", sizes)
    stakes = {"round": 50, "unit": "£", "decimals": 2}
    ann.host("Christopher", rules={"tiles": 12}, stakes=stakes, chances=True, format={"kind": "knockout"})
    ann.command("add_computer", level="medium")
    assert ann.button("Start").bounding_box()["width"] > width / 3
    assert ann.page.evaluate("getComputedStyle(document.body).fontSize") == f"{font}px"
    ann.start()
    ann.move()
    expect(ann.table).to_have_attribute("data-phase", "pay")
    for part in ".tiles", ".dice", ".tray .caption", ".actions":
        expect(ann.page.locator(part)).to_be_in_viewport(ratio=0.99)
    expect(ann.page.locator(".scoreboard thead th")).to_have_count(5)
    assert ann.page.locator(".scoreboard").evaluate("(board) => board.scrollWidth <= board.clientWidth")
    assert_fits(ann.page)


def test_a_staked_crowds_lobby_breaks_no_name(phones):
    ann = phones()
    ann.host("Ann", real_dice=True, stakes={"round": 50, "unit": "£", "decimals": 2})
    ann.command("add_players", names=["Bartholomew", "Christopher", *"DEFGHIJ"])
    for name in "Bartholomew", "Christopher":
        assert ann.page.locator(".seats .crowd bdi", has_text=name).evaluate(LINES) == 1


def test_amounts_and_dates_are_written_in_the_readers_way(phones):
    page = phones(locale="en-US", timezone_id="UTC").visit("/").page
    written = page.evaluate(WRITTEN, "en-gb")
    assert written == ["\N{MINUS SIGN}£0.50", "+1,200 points", "£0.00", "Sun, Jan 3, 6:30 PM"]
    page.reload()
    assert page.evaluate(WRITTEN, "de")[:3] == ["\N{MINUS SIGN}0,50 £", "+1.200 points", "0,00 £"]
    page.reload()
    assert page.evaluate(WRITTEN, "nl")[0] == "£ \N{MINUS SIGN}0,50"
