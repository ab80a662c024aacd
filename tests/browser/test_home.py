"""The front door: the ways in, codes as people type them, and the settings form."""

import re

from playwright.sync_api import expect

from tests.support.pages import assert_accessible, assert_fits


def at_home(phones, name):
    phone = phones().visit("/")
    phone.page.get_by_label("Your name").fill(name)
    return phone


def arrive(phone, phase):
    expect(phone.table).to_have_attribute("data-phase", re.compile(phase))
    phone.code = re.search(r"/t/(\w+)", phone.page.url)[1]
    return phone.state()


def test_a_host_and_a_guest_are_each_a_name_and_two_taps_from_the_dice(phones):
    ann = at_home(phones, "Ann")
    ann.button("Host a table").click()
    arrive(ann, "lobby")
    bob = at_home(phones, "Bob")
    bob.page.get_by_label("Table code").fill(ann.code.lower())
    bob.button("Join").click()
    bob.button("Sit in").click()
    arrive(bob, "lobby")
    expect(ann.page.locator(".seats li").last).to_have_text("Bob")
    ann.start()
    state = arrive(ann, "roll")
    assert [(player["name"], player["host"]) for player in state["players"]] == [
        ("Ann", True),
        ("Bob", False),
    ]


def test_playing_the_computer_starts_at_once_at_the_chosen_level(phones):
    ann = at_home(phones, "Ann")
    ann.page.get_by_label("Computer’s level").select_option("Expert")
    ann.button("Play the Computer").click()
    assert [player["level"] for player in arrive(ann, "roll")["players"]] == [None, "expert"]
    expect(ann.visit("/").page.get_by_label("Computer’s level")).to_have_value("expert")


def test_playing_solo_starts_at_once_for_the_chosen_goal(phones):
    ann = at_home(phones, "Ann")
    ann.page.get_by_label("Solo goal").select_option("Lowest score")
    ann.button("Play Solo").click()
    state = arrive(ann, "roll")
    assert (len(state["players"]), state["settings"]["solo_goal"]) == (1, "mean")


def test_a_phone_remembers_its_name_and_lists_only_its_own_tables(phones):
    ann = at_home(phones, "<b>Al</b>")
    ann.page.evaluate("() => [1, 2].map(() => document.querySelector('[value=host]').click())")
    arrive(ann, "lobby")
    page = ann.visit("/").page
    expect(page.get_by_label("Your name")).to_have_value("<b>Al</b>")
    links = page.locator(".my-tables a")
    expect(links).to_have_text([re.compile(rf"{ann.code} · just now\s+<b>Al</b>")])
    newer = [ann.api("/tables", {"name": "Al"})["code"] for _ in range(4)]
    ann.command("rename", name="Alan")
    page.reload()
    expect(links.locator("b")).to_have_text([ann.code, *reversed(newer)])
    assert_accessible(page)
    assert_fits(page)
    expect(phones().visit("/").page.locator(".my-tables")).to_have_count(0)


def test_no_table_opens_without_a_name(phones):
    ann = at_home(phones, "  ")
    ann.button("Play Solo").click()
    expect(ann.page.get_by_role("alert")).to_have_text("Type your name first.")
    expect(ann.page.get_by_label("Your name")).to_be_focused()


def test_a_code_is_found_however_it_is_typed(phones, server):
    guest = phones().visit("/")
    code = guest.api("/tables", {"name": "Ann"})["code"]
    link = f"{server.pub_url}/t/{code}"
    for typed in [f"{code[:3]} {code[3:]}".lower(), f"{code[:3]}-{code[3:]}", link, f" {link}/book?x=1 "]:
        guest.visit("/join").page.get_by_label("Table code").fill(typed)
        guest.button("Join").click()
        expect(guest.page).to_have_url(link)
    guest.visit("/").page.get_by_role("link", name="big screen").click()
    guest.page.get_by_label("Table code").fill(code)
    guest.button("Show").click()
    expect(guest.page).to_have_url(f"{link}/tv")


def test_what_cannot_be_a_code_is_handed_back_with_the_reason(phones):
    guest = phones().visit("/")
    guest.page.get_by_label("Table code").fill('"><b>ab')
    guest.button("Join").click()
    expect(guest.page.get_by_role("alert")).to_contain_text("6 letters and digits")
    expect(guest.page.get_by_label("Table code")).to_have_value('"><b>ab')
    assert_accessible(guest.page)
    assert_fits(guest.page)


def test_the_four_ways_in_are_on_a_small_phones_first_screen(phones):
    phone = phones().visit("/")
    for way in ["Join", "Host a table", "Play the Computer", "Play Solo"]:
        expect(phone.button(way)).to_be_in_viewport(ratio=1)
    assert_accessible(phone.page)
    assert_fits(phone.page)
