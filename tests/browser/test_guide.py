"""The rules and strategy page."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import assert_accessible, assert_fits
from tests.support.processes import wait_until


def read(phone, query=""):
    """The page gives up waiting for a busy solver, and asks to be reloaded."""
    wait_until(lambda: phone.visit(f"/rules{query}#strategy").page.locator(".guide-odds").count())
    return phone.page


def row(page, table, heading):
    rows = page.get_by_role("table", name=table).get_by_role("row")
    return rows.filter(has=page.get_by_role("rowheader", name=heading, exact=True)).get_by_role("cell")


def test_the_strategy_gives_the_published_figures(phones):
    page = read(phones())
    expect(page.locator(".guide-odds strong")).to_have_text(["9.76%", "11.0"])
    expect(row(page, "How much does skill matter?", "Easy").first).to_have_text("68.1%")
    expect(row(page, "How much does skill matter?", "Expert").last).to_have_text("55.3%")
    expect(row(page, "First or last?", "8")).to_contain_text(["+0.43", "−0.35"])
    expect(row(page, "The first roll", "9").first).to_have_text("9")


def test_each_box_has_figures_of_its_own(phones):
    phone = phones()
    read(phone, "?box=jackpot")
    expect(phone.page.locator("[aria-current]")).to_have_text("Jackpot")
    expect(phone.page.locator(".guide-odds strong").first).to_have_text("8.00%")
    expect(row(phone.page, "The first roll", "6+6").first).to_have_text("6")


def test_an_unknown_box_gets_the_classic_figures(phones):
    expect(read(phones(), "?box=<b>").locator("[aria-current]")).to_have_text("Classic")


@pytest.mark.parametrize("locale", ["en", "nl", "fr", "ar"])
def test_the_game_is_taught_on_one_small_screen_with_the_reference_folded_away(phones, locale):
    page = phones(locale=locale).visit("/rules?table=ABC234").page
    page.evaluate("document.fonts.ready")
    expect(page.locator(".lesson li")).to_have_count(4)
    expect(page.locator("details[open]")).to_have_count(0)
    lesson, button = (page.locator(part).bounding_box() for part in (".lesson", ".guide-back"))
    assert lesson["y"] + lesson["height"] <= button["y"] <= 640 - button["height"]


@pytest.mark.parametrize("size", [(360, 640), (1280, 720)])
def test_the_page_is_accessible_and_every_topic_unfolds(phones, size):
    page = read(phones(*size))
    topics = page.locator("details:not(#strategy)").all()
    assert topics
    for topic in topics:
        topic.locator("summary").click()
        expect(topic.locator("p").first).to_be_visible()
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    assert_accessible(page)
    assert_fits(page)


def test_a_link_to_a_topic_unfolds_it(phones):
    page = phones().visit("/rules#dice").page
    expect(page.locator("#dice p").first).to_be_in_viewport()


def test_the_rules_lead_back_to_the_table_from_which_they_were_opened(phones):
    ann = phones()
    code = ann.host("Ann")
    ann.page.get_by_role("link", name="How to play").click()
    back = ann.page.get_by_role("link", name="Back to the table")
    expect(back).to_be_in_viewport()
    read(ann, f"?table={code}").get_by_role("link", name="Jackpot").click()
    back.click()
    expect(ann.table).to_have_attribute("data-joined", "true")
    read(ann, "?table=//elsewhere.test")
    expect(back).to_have_count(0)
