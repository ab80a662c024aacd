"""Coming back: by "That's me", by the personal link, by the recovery key, and after a deletion."""

import re
from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.client import call, open_table
from tests.support.pages import assert_accessible, assert_fits, play_game


def assert_usable(phone):
    assert_accessible(phone.page)
    assert_fits(phone.page)


def says_thats_me(phone, code, name):
    phone.code = code
    phone.visit(f"/t/{code}").page.get_by_label("Your name").fill(name)
    phone.button("Sit in").click()
    phone.button("That’s me").click()
    assert "409" in phone.errors.pop(0)


def you(phone, code):
    return phone.api(f"/tables/{code}")["you"]


def balances(phone):
    return {player["name"]: player["balance"] for player in phone.state()["players"]}


def test_a_regular_in_another_browser_is_let_in_with_one_tap_and_an_impostor_is_not(phones):
    ann, chat, usual = phones(), phones(), phones()
    code = ann.host("Ann")
    chat.join(code, "O'Neil")
    says_thats_me(usual, code, "ann")
    expect(usual.page.get_by_text("Ann owns this table, and comes back by its recovery key.")).to_be_visible()
    assert "409" in usual.errors.pop()
    usual.page.get_by_label("Your name here").select_option("O'Neil")
    usual.button("That’s me").click()
    expect(usual.page.locator(".ask-number")).to_have_text("1")
    expect(
        ann.page.get_by_text("the seat of O'Neil, who is already here on another. It shows the number 1.")
    ).to_be_visible()
    assert_usable(usual)
    assert_usable(ann)
    ann.button("No").click()
    expect(usual.page.get_by_text("Ann did not let this phone in.")).to_be_visible()
    assert you(usual, code) == []

    usual.button("Back").click()
    says_thats_me(usual, code, " o’neil")
    expect(usual.page.get_by_text("Ann has been asked to let you in as O'Neil.")).to_be_visible()
    expect(usual.page.locator(".ask-number")).to_have_text("2")
    usual.page.goto("about:blank")  # The answer keeps for someone who has walked away.
    ann.button("Let in").click()
    expect(usual.visit(f"/t/{code}").table).to_have_attribute("data-joined", "true")
    assert you(usual, code) == you(chat, code) == ["p2"]


def test_one_link_brings_every_table_and_the_old_phone_stays_or_goes_as_chosen(phones, server):
    codes = [open_table(server, name)[0].code for name in ("Ann", "Cy")]
    old, tablet, new = phones().visit("/"), phones(), phones()
    for code in codes:
        old.api(f"/tables/{code}/players", {"name": "Bob"})

    def link():
        old.visit("/").page.get_by_role("link", name="Use another phone").click()
        old.button("Make my link").click()
        return old.page.get_by_label("Your link").input_value()

    tablet.page.goto(used := link())
    expect(tablet.button("Use both phones")).to_be_visible()
    assert_usable(tablet)
    tablet.button("Use both phones").click()
    expect(tablet.page.locator(".my-tables b")).to_have_text(codes[::-1])
    assert [you(old, code) for code in codes] == [["p2"], ["p2"]]

    new.page.goto(used)
    new.button("Use only this phone").click()
    expect(new.page.get_by_role("alert")).to_contain_text("has been used")
    assert "401" in new.errors.pop()
    new.visit("/").page.get_by_label("Table code").fill(link())
    old.visit(f"/t/{codes[0]}")
    expect(old.table).to_have_attribute("data-joined", "true")
    new.button("Join").click()
    new.button("Use only this phone").click()
    expect(new.page.locator(".my-tables b")).to_have_count(2)
    expect(old.page.get_by_text("This phone no longer has a place")).to_be_visible()
    assert [you(phone, code) for phone in (old, tablet) for code in codes] == [[]] * 4


def test_a_staked_table_moves_to_another_address_and_secret_with_its_people_and_balances(
    phones, start_server, tmp_path
):
    first = start_server(SHUTBOX_SECRET_KEY="the laptop's secret " * 3)
    ann, bob = phones(on=first), phones(on=first)
    code = ann.host("Ann", rules={"start": [1, 2]}, stakes={"round": 50, "unit": "£", "decimals": 2})
    bob.join(code, "Bob")
    expect(ann.button("Get a key")).to_have_count(0)
    ann.start()
    play_game(ann, bob)
    ann.command("correct", debit="p1", credit="p2", amount=275, note="Crisps")
    ann.button("Get a key").click()
    ann.button("Make my key").click()
    key = ann.page.get_by_role("dialog").locator(".recovery-key").text_content()
    assert_usable(ann)
    with ann.page.expect_download() as saved:
        ann.page.get_by_role("link", name="Save").click()
    [paper] = PdfReader(BytesIO(ann.page.pdf())).pages
    for text in saved.value.path().read_text(encoding="utf-8"), paper.extract_text():
        assert key in text
        assert code in text
        assert "Bob" not in text
    before, ledger = balances(ann), call(first, f"/tables/{code}/ledger.csv").text
    assert before["Bob"] > 0

    assert first.run("backup", tmp_path / "move.shutbox").returncode == 0
    second = start_server(SHUTBOX_SECRET_KEY="the new server's secret " * 3, wait=False)
    second.stop()
    assert second.run("restore", tmp_path / "move.shutbox", "--force").returncode == 0
    second.start()
    for phone in ann, bob:  # A cookie belongs to its address, and both servers here are pub.test.
        phone.page.goto("about:blank")
        phone.context.clear_cookies()
        phone.server = second

    ann.visit(f"/t/{code}").button("Played here before?").click()
    ann.page.get_by_role("link", name="I own this table").click()
    ann.page.get_by_label("Recovery key").fill(key[:-1] + "0")
    ann.button("Take my table back").click()
    expect(ann.page.get_by_role("alert")).to_contain_text("not this table’s recovery key")
    assert "401" in ann.errors.pop()
    assert_usable(ann)
    ann.page.get_by_label("Recovery key").fill(f" {key.lower().replace('-', ' ')} ")
    ann.button("Take my table back").click()
    expect(ann.button("Host")).to_be_visible()
    says_thats_me(bob, code, "Bob")
    ann.button("Let in").click()
    expect(bob.table).to_have_attribute("data-joined", "true")
    assert (you(ann, code), you(bob, code), balances(bob)) == (["p1"], ["p2"], before)
    assert call(second, f"/tables/{code}/ledger.csv").text == ledger


def test_the_owner_is_told_what_deleting_does_and_undoes_it_from_the_home_page(phones):
    ann, bob = phones(), phones()
    bob.join(ann.host("Ann"), "Bob")
    for name in "Host", "Table", "Delete the table":
        ann.button(name).click()
    expect(ann.page.get_by_text("For 30 days you can bring it back")).to_be_visible()
    ann.button("Delete the table").click()
    expect(bob.page.get_by_text("This table has closed")).to_be_visible()
    expect(ann.page.locator(".deleted-table")).to_contain_text(re.compile(rf"{ann.code}\s+Bob\s+.* 30 days"))
    assert_usable(ann)
    expect(bob.visit("/").page.locator(".my-tables, .deleted")).to_have_count(0)
    ann.button("Bring back").click()
    expect(ann.table).to_have_attribute("data-phase", "lobby")
    expect(bob.visit(f"/t/{ann.code}").table).to_have_attribute("data-joined", "true")


def test_a_screen_opened_by_the_owners_link_follows_a_new_code(phones):
    ann, screen = phones(), phones(1280, 720)
    code = ann.host("Ann")
    for name in "Host", "Table", "Link for a big screen":
        ann.button(name).click()
    screen.page.goto(ann.page.get_by_label("Link for the screen").input_value())
    expect(screen.page.get_by_text("Ann").first).to_be_visible()
    assert "#" not in screen.page.url
    ann.command("change_code")
    expect(ann.page).not_to_have_url(re.compile(code))
    expect(screen.page).to_have_url(f"{ann.page.url}/tv")
