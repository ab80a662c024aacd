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


def host_form(phones, query=""):
    phone = phones().visit(f"/host{query}")
    phone.page.get_by_label("Your name").fill("Ann")
    return phone, phone.page


def opened(phone):
    phone.button("Open the table").click()
    return arrive(phone, "lobby")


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


def test_the_form_shows_the_exact_chance_of_shutting_the_box_that_is_chosen(phones):
    ann, page = host_form(phones)
    chance = page.locator(".odds strong")
    expect(chance).to_have_text("9.76%")
    page.get_by_text("Set each rule").click()
    page.get_by_label("One die is allowed").select_option("never")
    expect(chance).to_have_text("7.14%")
    expect(page.get_by_text("Your own house rules.")).to_be_visible()
    page.get_by_label("Tiles in the box").select_option("12")
    expect(chance).to_have_text("0.36%")
    page.get_by_role("radio", name="Classic").check()
    for tile in "123":
        page.get_by_role("checkbox", name=tile, exact=True).uncheck()
    expect(page.get_by_role("radio", name="Three Down")).to_be_checked()
    assert opened(ann)["settings"]["rules"]["start"] == [4, 5, 6, 7, 8, 9]


def test_every_setting_of_the_form_reaches_the_table(phones):
    ann, page = host_form(phones, "?seated=0")
    page.get_by_role("radio", name="Jackpot").check()
    page.get_by_role("radio", name="Knockout").check()
    expect(page.get_by_text(re.compile(r"usual limit on this box: \d+"))).to_be_visible()
    page.get_by_label("Equal turns").check()
    page.get_by_label("Counted in").select_option("Something else")
    for label, typed in {"Limit": "60", "Word or symbol": "beers", "a round": "2", "a game": "5"}.items():
        page.get_by_role("textbox", name=label).fill(typed)
    page.get_by_text("Set each rule").click()
    page.get_by_text("Clock, hints and pace").click()
    choices = {
        "Scoring": "count",
        "When a round is drawn": "carry",
        "Turn clock": "45 seconds",
        "Hints": "On",
        "Live chances of winning": "Off",
        "The computer’s pace": "Brisk",
        "Alone, hints play for": "The lowest score",
    }
    for label, choice in choices.items():
        page.get_by_label(label, exact=True).select_option(choice)
    expect(page.get_by_text("moves no money")).to_be_visible()
    assert_accessible(page)
    assert_fits(page)
    state = opened(ann)
    assert state["players"][0]["status"] == "sitting_out"
    assert state["settings"] == {
        "rules": {"tiles": 9, "start": None, "pay": "jackpot", "one_die": "high_shut", "scoring": "count"},
        "format": {"kind": "knockout", "rounds": 1, "limit": 60, "equal_turns": True},
        "stakes": {"round": 2, "game": 5, "tie": "carry", "unit": "beers", "decimals": 0},
        "pace_ms": 400,
        "clock_s": 45,
        "hints": True,
        "chances": False,
        "solo_goal": "mean",
        "real_dice": False,
    }


def test_fifty_pence_is_read_however_it_is_typed(phones):
    ann = at_home(phones, "Ann")
    for typed in ["0.50", "0,50", ".5", "£0.50"]:
        ann.visit("/host").page.get_by_label("Counted in").select_option("£")
        ann.page.get_by_label("Stake a round").fill(typed)
        assert opened(ann)["settings"]["stakes"]["round"] == 50
    expect(ann.page.get_by_text("the most you can lose in a round is £1.00")).to_be_visible()


def test_a_refusal_gives_its_reason_and_loses_nothing_typed(phones):
    ann, page = host_form(phones)
    page.get_by_label("Counted in").select_option("£")
    page.get_by_label("Stake a round").fill("1,000")
    for rounds, reason in [("2.5", "needs a whole number"), ("0", "from 1 to"), ("7", "ambiguous")]:
        page.get_by_label("Number of rounds").fill(rounds)
        ann.button("Open the table").click()
        expect(page.get_by_role("alert")).to_contain_text(reason)
        expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(page.get_by_label("Stake a round")).to_have_value("1,000")
    page.get_by_label("Stake a round").fill("1")
    settings = opened(ann)["settings"]
    assert (settings["stakes"]["round"], settings["format"]["rounds"]) == (100, 7)
    ann.errors[:] = [error for error in ann.errors if "status of 400" not in error]


def test_the_four_ways_in_are_on_a_small_phones_first_screen(phones):
    phone = phones().visit("/")
    for way in ["Join", "Host a table", "Play the Computer", "Play Solo"]:
        expect(phone.button(way)).to_be_in_viewport(ratio=1)
    assert_accessible(phone.page)
    assert_fits(phone.page)
