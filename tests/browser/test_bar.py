"""The bar's list, the kitty and picked teams, as the people at a table use them."""

from playwright.sync_api import expect

from tests.browser.book_pages import POUNDS, balances, open_book, score_round
from tests.support.pages import assert_accessible, assert_fits, press


def pub_with_a_bar(phones, **settings):
    """Ann owns the table, which settles through Bar, who does not play."""
    ann, bar = phones(), phones()
    code = ann.host("Ann", **settings)
    bar.visit("/privacy").api(f"/tables/{code}/players", {"name": "Bar"})
    bar.code = code
    bar.command("sit_out")
    ann.command("settle_through", player="p2")
    return ann, bar


def test_the_bar_ticks_people_off_after_play_with_one_tap_and_an_undo(phones):
    ann, bar = pub_with_a_bar(phones, real_dice=True, stakes=POUNDS | {"round": 500})
    ann.command("add_players", names=["Cy", "Zoë"])
    score_round(ann, p1=[1], p3=[8], p4=[9])
    page = open_book(bar, ann.code)
    page.get_by_role("link", name="Tick people off").click()
    expect(page.locator(".totals")).to_have_text("£10.00 still to collect, and £10.00 to pay out.")
    cy, winner = page.locator("#bar-p3"), page.locator("#bar-p1")
    cy.get_by_role("button", name="Take £5.00").dblclick()
    expect(cy).to_contain_text("all square")
    assert balances(ann) == {"Ann": 1000, "Bar": -500, "Cy": 0, "Zoë": -500}
    assert_fits(page)
    assert_accessible(page)
    press(cy, "Undo")
    expect(cy).to_contain_text("owes £5.00")
    press(cy, "Take £5.00")
    press(winner, "Pay out £10.00")
    expect(winner).to_contain_text("has yet to confirm £10.00")
    assert balances(ann)["Ann"] == 1000

    open_book(ann, ann.code)
    expect(ann.page.locator(".own")).to_contain_text("Bar says that they have paid you £10.00.")
    ann.button("Confirm").click()
    ann.button("Record the payment").click()
    expect(winner).to_contain_text("all square")


def test_the_bar_takes_an_entry_or_credit_before_the_night(phones):
    ann, bar = pub_with_a_bar(phones, stakes=POUNDS | {"night": 300})
    page = open_book(bar, ann.code, "/bar")
    row = page.locator("#bar-p1")
    press(row, "Take £3.00")
    expect(row).to_contain_text("has £3.00 in credit")
    expect(page.locator(".totals")).to_have_text("£0.00 still to collect.")
    page.get_by_text("Credit in advance").click()
    page.get_by_label("From each").fill("7,50")
    press(page, "Set")
    press(row, "Take £7.50")
    expect(row).to_contain_text("has £10.50 in credit")
    assert balances(ann) == {"Ann": 1050, "Bar": -1050}


def test_the_owner_names_the_kitty_and_sees_what_an_award_would_do(phones):
    ann = phones()
    code = ann.host("Ann", real_dice=True, stakes=POUNDS | {"game": 500, "kitty": 20})
    ann.command("add_player", name="Bob")
    ann.command("start_season", name="Spring")
    score_round(ann, p1=[9], p2=[1])
    page = open_book(ann, code)
    page.get_by_role("link", name="The kitty").click()
    press(page, "Name the kitty")
    page.get_by_label("The kitty’s name").fill("Season pot")
    press(page, "Save")
    expect(page.locator("#kitty-title")).to_have_text("Season pot")
    press(page, "Award from the kitty")
    page.get_by_label("Amount").fill("1.50")
    outcome = page.get_by_role("dialog").get_by_role("status")
    expect(outcome).to_contain_text("Bob would be owed £4.50")
    expect(outcome).to_contain_text("The kitty would have £0.50 left.")
    press(page, "Make the award")
    expect(page.locator("#kitty dd")).to_have_text(["£2.00", "£1.50", "£0.50"])
    expect(page.locator(".entries .what span")).to_have_text(["Award to Bob", "Share of the pool of game 1"])
    assert_fits(page)
    assert_accessible(page)


def test_the_owner_offers_teams_and_sees_who_picks_them(phones):
    ann, bob = pub_with_a_bar(phones)
    page = open_book(ann, ann.code, "/league/teams")
    page.get_by_label("Team 1").fill("Crown")
    page.get_by_label("Team 2").fill("Swan")
    press(page, "Let people pick")
    expect(page.locator("#offer-title")).to_have_text("People are picking their teams")
    bob.command("set_team", team="Swan")
    expect(page.locator("#member-p2 input")).to_have_value("Swan")
    press(page, "Stop the picking")
    expect(page.locator("#offer-title")).to_have_text("Teams to pick from")
