"""Screens and phones at a table that is locked, given a new code, or deleted and brought back."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import call, open_table
from tests.support.pages import assert_accessible, assert_fits
from tests.support.screen import SIZES, assert_tidy, tv

__all__ = ["tv"]


def expect_refusals(*phones):
    for phone in phones:
        phone.errors[:] = [error for error in phone.errors if not re.search("status of 40[34]", error)]


def set_up_by_the_manual(screen, code):
    page = screen.visit("/").page
    page.get_by_role("link", name="big screen").click()
    page.get_by_label("Table code").fill(code)
    screen.button("Show").click()
    expect(page.locator(".tv-pairing")).to_contain_text("This is big screen 1.")
    return page


def test_a_screen_that_the_host_has_confirmed_follows_a_new_code_and_a_lock(phones):
    ann = phones()
    code = ann.host("Ann")
    page = set_up_by_the_manual(screen := phones(*SIZES[0]), code)
    expect(ann.page.locator(".asking")).to_contain_text("A big screen shows the number 1.")
    ann.button("Yes, it is ours").click()
    expect(page.locator(".tv-pairing")).to_have_count(0)
    ann.command("lock", on=True)
    ann.command("change_code")
    expect(page).not_to_have_url(re.compile(code))
    screen.visit(f"/t/{code}/tv")
    expect(page.locator(".join")).to_have_text("This table is locked.")
    assert_tidy(page)

    for name in "Host", "Table", "Forget big screen 1":
        ann.button(name).click()
    expect(page.locator("#screen h1")).to_have_text("This table is locked.")
    expect_refusals(screen)


def test_a_screen_that_was_never_confirmed_waits_for_the_hosts_yes_and_then_follows(phones):
    ann = phones()
    code = ann.host("Ann")
    page = set_up_by_the_manual(screen := phones(*SIZES[0]), code)
    ann.command("change_code")
    expect(page.locator(".tv-notice")).to_contain_text(f"{code} is closedThis is big screen 1.")
    ann.button("Yes, it is ours").click()
    expect(page).to_have_url(f"{ann.page.url}/tv")
    expect(page.locator(".name-tag")).to_have_text(["Ann"])
    expect_refusals(screen)


def test_a_screen_asks_when_it_is_locked_out_and_can_be_told_no(server, tv):
    [ann] = open_table(server, "Ann")
    screen = tv(ann.code)
    assert ann.state["door"]["screens"] == []
    ann.do("lock", on=True)
    expect(screen.page.locator(".tv-notice")).to_contain_text("This is big screen 1.")
    ann.do("answer_screen", screen=1, approve=False)
    screen.button("Ask again").click()
    expect(screen.page.locator(".tv-notice")).to_contain_text("This is big screen 2.")
    screen.page.reload()
    expect(screen.page.locator(".tv-notice")).to_contain_text("This is big screen 2.")
    assert "Ann" not in screen.page.content()
    ann.do("answer_screen", screen=2, approve=True)
    expect(screen.page.locator(".name-tag")).to_have_text(["Ann"])
    expect_refusals(screen)


def test_every_screen_returns_by_itself_to_a_table_that_is_brought_back(server, phones, tv):
    [ann] = open_table(server, "Ann")
    screen, bob = tv(ann.code), phones().join(ann.code, "Bob")
    assert ann.send("delete_table")["type"] == "ack"
    expect(screen.page.locator("#screen h1")).to_have_text(f"{ann.code} is closed")
    expect(bob.page.get_by_text("This table has closed")).to_be_visible()
    assert call(server, f"/tables/{ann.code}/undelete", {}, token=ann.token).status == 204
    expect(screen.page.locator(".name-tag")).to_have_text(["Ann", "Bob"])
    expect(bob.table).to_have_attribute("data-joined", "true")
    expect_refusals(screen, bob)


def test_a_strangers_screen_has_a_box_for_the_new_code(server, tv):
    [ann] = open_table(server, "Ann")
    screen, old = tv(ann.code), ann.code
    ann.do("change_code")
    expect(screen.page.locator("#screen h1")).to_have_text(f"{old} is closed")
    assert_accessible(screen.page)
    screen.page.get_by_label("The new code").fill(ann.state["code"].lower())
    screen.page.keyboard.press("Enter")
    expect(screen.page.locator(".name-tag")).to_have_text(["Ann"])
    expect_refusals(screen)


def test_a_screen_on_the_hosts_own_device_follows_a_new_code(phones):
    host = phones(*SIZES[0])
    host.visit(f"/t/{host.host('Ann')}/tv")
    expect(host.page.locator(".tv")).to_be_visible()
    host.command("change_code")
    expect(host.page).not_to_have_url(re.compile(host.code))
    code = host.page.url.split("/")[-2]
    expect(host.page.locator(".join-qr")).to_have_attribute("src", f"/t/{code}/qr.svg")


@pytest.mark.parametrize("page", ["book", "tv"])
def test_a_regular_gets_into_a_locked_table_while_the_owner_is_on_another_of_its_pages(server, phones, page):
    ann, bob = phones(), phones()
    code = ann.host("Ann")
    call(server, f"/tables/{code}/players", {"name": "Bob"})
    ann.command("lock", on=True)
    ann.visit(f"/t/{code}/{page}")
    bob.visit(f"/t/{code}").page.get_by_label("Your name here").fill("bob")
    assert "Ann" not in bob.page.content()
    assert_fits(bob.page)
    assert_accessible(bob.page)

    bob.button("That’s me").click()
    expect(ann.page.locator(".requests")).to_contain_text("the seat of Bob. It shows the number 1.")
    bob.button("Back").click()
    expect(ann.page.locator(".requests")).to_be_empty()
    bob.button("That’s me").click()
    expect(bob.page.locator(".ask-number")).to_have_text("2")
    ann.button("Let in").click()
    expect(bob.table).to_have_attribute("data-joined", "true")
    expect_refusals(bob)


def test_a_watcher_is_shut_out_by_a_lock_and_comes_back_when_it_is_lifted(server, phones):
    [ann] = open_table(server, "Ann")
    eve = phones().visit(f"/t/{ann.code}")
    expect(eve.table).to_have_attribute("data-phase", "join")
    ann.do("lock", on=True)
    expect(eve.page.locator(".locked h1")).to_have_text("This table is locked.")
    ann.do("lock", on=False)
    expect(eve.table).to_have_attribute("data-phase", "join")
    expect_refusals(eve)


def test_a_seats_link_works_at_a_locked_table(server, phones):
    ann, bob = open_table(server, "Ann", "Bob")
    ann.do("lock", on=True)
    phone = phones().visit(f"/t/{ann.code}#pass={bob.do('seat_pass')['pass']}")
    phone.button("Take the seat").click()
    expect(phone.table).to_have_attribute("data-joined", "true")
    expect_refusals(phone)


def test_a_removed_phone_is_told_who_removed_it_and_is_back_once_restored(server, phones):
    [ann] = open_table(server, "Ann")
    eve = phones().join(ann.code, "Eve")
    ann.do("remove", player="p2")
    expect(eve.page.locator(".sign")).to_contain_text("Ann removed you from this table.")
    eve.page.get_by_label("Your name").fill("Not Eve")
    eve.button("Sit in").click()
    expect(eve.page.locator("#name-error")).to_contain_text("Ann removed you from this table.")
    ann.do("restore", player="p2")
    expect(eve.table).to_have_attribute("data-joined", "true")
    expect_refusals(eve)


def test_all_who_wait_are_let_in_at_once_but_for_a_seat_that_two_phones_claim(server, phones):
    ann = phones()
    path = f"/tables/{ann.host('Ann')}"
    for name in ("Bob", "Cy", "Di"):
        call(server, f"{path}/players", {"name": name})
    for name in ("Bob", "Cy", "Di", "Di"):
        call(server, f"{path}/asks", {"name": name})
    expect(ann.page.locator(".asking.all span")).to_have_text("Bob (number 1) and Cy (number 2)")
    ann.button("Let all in").click()
    expect(ann.page.locator(".asking")).to_have_text([re.compile("the seat of Di.*1 more")])
    assert [ask["approved"] for ask in ann.state()["door"]["asks"]] == [True, True, False, False]
