"""The home page: this phone's tables, the ways in, and codes as people type them."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import call, open_table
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


def play_now(phone, opponent):
    phone.page.get_by_label("Solo, or against a computer").select_option(label=opponent)
    phone.button("Play now").click()


def test_someone_alone_is_one_tap_from_the_dice_and_keeps_a_name_that_they_give_later(phones):
    ann = phones().visit("/")
    ann.button("Play now").click()
    assert [player["name"] for player in arrive(ann, "roll")["players"]] == ["Player"]
    ann.command("rename", name="Ann")
    ann.visit("/").button("Play now").click()
    assert [player["name"] for player in arrive(ann, "roll")["players"]] == ["Ann"]


def test_playing_the_computer_starts_at_once_at_the_chosen_level(phones):
    ann = at_home(phones, "Ann")
    play_now(ann, "Expert computer")
    players = arrive(ann, "roll")["players"]
    assert (players[0]["name"], [player["level"] for player in players]) == ("Ann", [None, "expert"])
    expect(ann.visit("/").page.locator("option:checked")).to_have_text("Expert computer")


def test_playing_solo_starts_at_once_for_the_chosen_goal(phones):
    ann = at_home(phones, "Ann")
    play_now(ann, "Solo: lowest score")
    state = arrive(ann, "roll")
    assert (len(state["players"]), state["settings"]["solo_goal"]) == (1, "mean")


def test_solo_play_keeps_to_one_place_and_piles_up_no_tables(phones):
    ann = at_home(phones, "Ann")
    codes = []
    for way, goal in [
        ("Solo: shut the box", "shut"),
        ("Medium computer", "shut"),
        ("Solo: lowest score", "mean"),
    ]:
        play_now(ann.visit("/"), way)
        assert arrive(ann, "roll|wait")["settings"]["solo_goal"] == goal
        codes.append(ann.code)
        ann.command("end_game")
    assert codes[0] == codes[2] != codes[1]
    page = ann.visit("/").page
    expect(page.locator(".my-tables")).to_have_count(0)
    expect(page.locator("a[href^='/t/']")).to_have_text(["Your last game on your own"])
    phones().join(codes[0], "Bob")
    page.reload()
    expect(page.locator(".my-tables a")).to_contain_text(["Bob"])


def test_a_phone_remembers_its_name_and_lists_only_its_own_tables(phones):
    ann = at_home(phones, "<b>Al</b>")
    ann.page.evaluate("() => [1, 2].map(() => document.querySelector('[value=host]').click())")
    arrive(ann, "lobby")
    page = ann.visit("/").page
    expect(page.get_by_label("Your name")).to_have_value("<b>Al</b>")
    links = page.locator(".my-tables a")
    expect(links).to_have_text([re.compile(rf"{ann.code} just now\s+Only you so far")])
    newer = [ann.api("/tables", {"name": "Al"})["code"] for _ in range(13)]
    ann.command("rename", name="Alan")
    page.reload()
    expect(links.locator("b")).to_have_text([ann.code, *reversed(newer[2:])])
    page.get_by_text("Older tables").click()
    page.get_by_role("link", name="Older still").click()
    expect(links.locator("b")).to_have_text([newer[1], newer[0]])
    expect(phones().visit("/").page.locator(".my-tables")).to_have_count(0)


def test_the_home_page_says_who_is_at_each_table_what_i_owe_and_where_it_is_my_turn(phones, server):
    bob = phones().visit("/")
    pounds = {"unit": "£", "decimals": 2}
    [waiting], [owed] = open_table(server, "Ann"), open_table(server, "<b>Cy</b>", stakes=pounds)
    for host in waiting, owed:
        bob.api(f"/tables/{host.code}/players", {"name": "Bob"})
    waiting.do("reorder", order=["p2", "p1"])
    waiting.do("correct", debit="p1", credit="p2", amount=3, note="A side bet")
    waiting.do("start")
    owed.do("correct", debit="p2", credit="p1", amount=250, note="Crisps")
    first, second = bob.visit("/").page.locator(".my-tables a").all()
    expect(first).to_have_text(
        re.compile(rf"{waiting.code}.*Ann\s+You are owed 3 points\s+Your turn", re.DOTALL)
    )
    expect(second).to_have_text(re.compile(rf"{owed.code}.*<b>Cy</b>\s+You owe £2.50\s*$", re.DOTALL))
    expect(first).to_be_in_viewport(ratio=1)
    assert_accessible(bob.page)
    assert_fits(bob.page)


@pytest.mark.parametrize("stake", [0, 5])
def test_a_code_then_a_name_then_enter_joins_that_table_and_never_opens_one(phones, server, stake):
    [ann] = open_table(server, "Ann", stakes={"round": stake})
    bob = phones().visit("/")
    bob.page.get_by_label("Table code").fill(ann.code.lower())
    expect(bob.button("Host a table")).to_be_hidden()
    bob.page.get_by_label("Your name").fill("Bob")
    bob.page.keyboard.press("Enter")
    if stake:  # Nobody is seated before they have seen what it costs.
        arrive(bob, "join")
        bob.button("Sit in").click()
    assert [player["name"] for player in arrive(bob, "lobby")["players"]] == ["Ann", "Bob"]
    expect(bob.visit("/").page.locator(".my-tables b")).to_have_text([ann.code])


def test_a_table_whose_answer_was_lost_is_not_opened_twice(phones):
    ann = at_home(phones, "Ann")

    def lose_the_answer(route):
        route.fetch(
            url=route.request.url.replace("pub.test", "127.0.0.1"), headers=route.request.all_headers()
        )
        route.abort()

    ann.page.route("**/api/v1/tables", lose_the_answer, times=1)
    ann.button("Host a table").click()
    expect(ann.page.locator("#play").get_by_role("alert")).to_contain_text("cannot be reached")
    ann.errors.clear()
    ann.button("Host a table").click()
    arrive(ann, "lobby")
    expect(ann.visit("/").page.locator(".my-tables b")).to_have_text([ann.code])


def test_a_password_is_asked_for_hosting_but_not_for_playing_alone(phones, start_server):
    server = start_server(SHUTBOX_HOST_PASSWORD="real ale", SHUTBOX_CONTACT="bar@pub.example")
    ann = phones(on=server).visit("/privacy")
    expect(ann.page.get_by_role("link", name="bar@pub.example")).to_be_visible()
    assert_accessible(ann.page)
    ann.visit("/").page.get_by_label("Your name").fill("Ann")
    ann.button("Play now").click()
    arrive(ann, "roll")
    assert call(server, f"/tables/{ann.code}/players", {"name": "Bob"}).code == "locked"
    ann.visit("/").button("Host a table").click()
    password = ann.page.get_by_label("Password for hosting")
    expect(password).to_be_focused()
    password.fill("lager")
    password.press("Enter")
    expect(ann.page.locator("#play").get_by_role("alert")).to_have_text(
        "That is not the password for hosting."
    )
    assert "401" in ann.errors.pop()
    password.fill("real ale ")
    password.press("Enter")
    arrive(ann, "lobby")
    assert call(server, f"/tables/{ann.code}/players", {"name": "Bob"}).status == 201


def test_no_table_opens_without_a_name(phones):
    ann = at_home(phones, "  ")
    ann.button("Host a table").click()
    expect(ann.page.locator("#play").get_by_role("alert")).to_have_text("Type your name first.")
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


def test_the_three_ways_in_are_on_a_small_phones_first_screen(phones):
    phone = phones().visit("/")
    ways = ["Join", "Host a table", "Play now"]
    expect(phone.page.get_by_role("button")).to_have_text(ways)
    for way in ways:
        expect(phone.button(way)).to_be_in_viewport(ratio=1)
    assert_accessible(phone.page)
    assert_fits(phone.page)


@pytest.mark.parametrize("locale", ["nl", "fr"])
def test_the_widest_code_fits_its_field_beside_a_long_word_for_join(phones, locale):
    phone = phones(locale=locale)
    expect(phone.visit("/").page.locator("#alone button")).to_be_in_viewport(ratio=1)
    for path in "/", "/join":
        field = phone.visit(path).page.locator("[name=code]")
        field.fill("WWWWWW")
        phone.page.evaluate("document.fonts.ready")
        assert field.evaluate("(input) => input.scrollWidth <= input.clientWidth")
        assert_fits(phone.page)
