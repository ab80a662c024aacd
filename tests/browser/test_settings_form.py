"""The hosting form, and what the lobby offers a host."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import call
from tests.support.pages import assert_accessible, assert_fits


def host_form(phone, *folds, query=""):
    page = phone.visit(f"/host{query}").page
    page.get_by_label("Your name").fill("Ann")
    unfold(page, *folds)
    return phone, page


def unfold(page, *folds):
    for fold in folds:
        page.locator("summary").get_by_text(fold, exact=True).click()


def opened(phone):
    phone.button("Open the table").click()
    expect(phone.table).to_have_attribute("data-phase", "lobby")
    phone.code = re.search(r"/t/(\w+)", phone.page.url)[1]
    return phone.state()


def test_each_kind_of_night_is_one_tap_and_the_rest_is_folded_away(phones):
    ann = phones()
    nights = {
        "Friends round one box": ("rounds", "turns", None, False),
        "A pub crowd": ("totals", "together", 60, False),
        "A cup": ("cup", "together", 60, False),
        "Friends online": ("totals", "together", 60, False),
        "A wooden box": ("rounds", "turns", None, True),
        "A slow game": ("totals", "together", 86400, False),
    }
    for night, wanted in nights.items():
        _, page = host_form(ann)
        expect(page.get_by_role("radio")).to_have_count(len(nights))
        page.get_by_role("radio", name=night).check()
        settings = opened(ann)["settings"]
        game = settings["format"]
        assert (game["kind"], game["play"], settings["clock_s"], settings["real_dice"]) == wanted
    expect(page.locator(".house-rules")).to_contain_text("A turn may take 1 day.")


def test_settings_that_cannot_go_together_are_refused_with_the_reason(phones):
    ann, page = host_form(phones(), "The game", "The box")
    page.get_by_role("radio", name="A pub crowd").check()
    page.get_by_role("radio", name="Unlucky 7").check()
    page.get_by_role("radio", name="Tug").check()
    ann.button("Open the table").click()
    expect(page.get_by_role("alert")).to_contain_text("A tug is played in turns")
    page.get_by_label("Everyone plays at once").click()
    ann.button("Open the table").click()
    expect(page.get_by_role("alert")).to_contain_text("an unlucky number")
    page.get_by_role("radio", name="Cup", exact=True).check()
    assert opened(ann)["settings"]["rules"]["unlucky"] == 7
    expect(page.locator(".house-rules")).to_contain_text("Rolling 7 ends your turn.")
    ann.errors[:] = [error for error in ann.errors if "status of 400" not in error]


def test_the_form_shows_the_exact_chance_of_shutting_the_box_that_is_chosen(phones):
    ann, page = host_form(phones(), "The box")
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
    ann, page = host_form(phones(), "The game", "The box", "The stakes", query="?seated=0")
    page.get_by_role("radio", name="Jackpot").check()
    page.get_by_role("radio", name="Knockout").check()
    expect(page.get_by_text(re.compile(r"usual limit on this box: \d+"))).to_be_visible()
    page.get_by_label("Equal turns").check()
    page.get_by_label("by a tie-break").check()
    page.get_by_label("Counted in").select_option("Something else")
    for label, typed in {"Limit": "60", "Word or symbol": "beers", "a round": "2", "a game": "5"}.items():
        page.get_by_role("textbox", name=label).fill(typed)
    page.get_by_text("Set each rule").click()
    page.get_by_text("Clock, hints and dice").click()
    choices = {
        "Scoring": "count",
        "A tile that must go first": "2",
        "An unlucky number": "11",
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
        "rules": {
            "tiles": 9,
            "start": None,
            "pay": "jackpot",
            "one_die": "high_shut",
            "scoring": "count",
            "first": 2,
            "unlucky": 11,
        },
        "format": {
            "kind": "knockout",
            "rounds": 1,
            "limit": 60,
            "equal_turns": True,
            "play": "turns",
            "tie_break": True,
        },
        "stakes": {
            "round": 2,
            "game": 5,
            "tie": "carry",
            "unit": "beers",
            "decimals": 0,
            "prizes": [100],
            "kitty": 0,
            "night": 0,
        },
        "pace_ms": 400,
        "clock_s": 45,
        "hints": True,
        "chances": False,
        "solo_goal": "mean",
        "real_dice": False,
    }


def test_fifty_pence_is_read_however_it_is_typed(phones):
    ann = phones()
    for typed in ["0.50", "0,50", ".5", "£0.50"]:
        host_form(ann, "The stakes")[1].get_by_label("Counted in").select_option("£")
        ann.page.get_by_label("Stake a round").fill(typed)
        assert opened(ann)["settings"]["stakes"]["round"] == 50
    expect(ann.page.get_by_text("the most you can lose in a round is £1.00")).to_be_visible()


def test_a_refusal_gives_its_reason_and_loses_nothing_typed(phones):
    ann, page = host_form(phones(), "The game", "The stakes")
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


def test_the_form_asks_for_a_password_only_where_hosting_needs_one(phones, start_server):
    expect(host_form(phones())[1].get_by_label("Password for hosting")).to_have_count(0)
    ann, page = host_form(phones(on=start_server(SHUTBOX_HOST_PASSWORD="last orders")))
    page.get_by_label("Password for hosting").fill("first orders")
    ann.button("Open the table").click()
    expect(page.get_by_role("alert")).to_contain_text("password")
    page.get_by_label("Password for hosting").fill("last orders")
    opened(ann)
    ann.errors[:] = [error for error in ann.errors if "status of 401" not in error]


def test_a_lobby_past_eight_suggests_playing_together(phones):
    ann = phones()
    ann.host("Ann", format={"kind": "knockout"})
    for _ in range(7):
        ann.command("add_computer", level="easy")
    expect(ann.page.locator(".seats li")).to_have_count(8)
    expect(ann.button("Play together")).to_have_count(0)
    ann.command("add_computer", level="easy")
    expect(ann.button("Play together")).to_be_in_viewport()
    assert_accessible(ann.page)
    assert_fits(ann.page)
    ann.button("Play together").click()
    expect(ann.page.locator(".house-rules")).to_contain_text("Everyone plays at once")
    expect(ann.button("Play together")).to_have_count(0)
    settings = ann.state()["settings"]
    assert (settings["format"]["kind"], settings["clock_s"]) == ("knockout", 60)


@pytest.mark.parametrize("from_a_real_box", [False, True])
def test_playing_together_brings_a_clock_however_it_is_chosen(phones, from_a_real_box):
    ann, page = host_form(phones(), "The game", "Clock, hints and dice")
    page.get_by_label("Keep score for a real box").set_checked(from_a_real_box)
    page.get_by_label("Everyone plays at once").check()
    page.get_by_label("Keep score for a real box").uncheck()
    assert opened(ann)["settings"]["clock_s"] == 60


def test_names_are_read_from_a_list_however_it_is_pasted(phones):
    ann = phones()
    ann.host("Ann", real_dice=True)
    ann.button("Paste a list of names").click()
    names = ann.page.get_by_label("One name on each line")
    for pasted in ["Bob, Zoë;<b>Al</b>", "Bob\tZoë\t<b>Al</b>", "1. Bob,\r\n\r\n- Zoë \n• <b>Al</b>\n"]:
        names.fill(pasted)
        expect(ann.page.locator(".names-read li")).to_have_text(["Bob", "Zoë", "<b>Al</b>"])
    names.fill("Bob\nann")
    ann.button("Add 2 players").click()
    expect(ann.page.get_by_role("dialog").get_by_role("alert")).to_contain_text("ann")
    assert len(ann.state()["players"]) == 1
    names.fill("Bob\nSmith, J.")
    ann.button("Add 2 players").click()
    expect(ann.page.locator(".seats li bdi")).to_have_text(["Ann", "Bob", "Smith, J."])


def test_what_the_lobby_says_follows_the_table(server, phones):
    ann = phones()
    code = ann.host("Ann", format={"kind": "tug"})
    line = ann.page.locator(".next-game")
    expect(line).to_have_text("This game is for exactly 2 players.")
    call(server, f"/tables/{code}/players", {"name": "Bob"})
    expect(line).to_be_empty()


def test_an_old_win_keeps_its_own_unit_and_the_next_lead_is_named(phones):
    ann = phones()
    ann.host("Ann", real_dice=True, stakes={"round": 50, "unit": "£", "decimals": 2})
    bob = ann.command("add_player", name="Bob")["player"]
    ann.command("start")
    for tiles in ([3], [9]):
        ann.command("score", step=ann.state()["turn"]["step"], open=tiles)
    ann.command("confirm_round", step=ann.state()["round"]["confirm_step"])
    expect(ann.page.locator(".next-game")).to_have_text("Bob goes first.")
    ann.command("pay", payer=bob, payee=ann.state()["door"]["owner"], amount=50)
    ann.command("configure", settings={"stakes": {"round": 1, "unit": "€", "decimals": 0}})
    expect(ann.page.get_by_text("€1 a round")).to_be_visible()
    expect(ann.page.locator(".verdict")).to_contain_text("£0.50")


def test_a_co_host_is_offered_only_what_they_may_change(phones):
    ann, bob = phones(), phones()
    bob.join(ann.host("Ann", stakes={"round": 5}), "Bob")
    ann.command("set_cohost", player="p2", on=True)
    bob.button("Change the rules").click()
    expect(bob.page.get_by_role("radio", name="A cup")).to_be_visible()
    expect(bob.page.get_by_role("radio", name="A wooden box")).to_have_count(0)
    expect(bob.page.get_by_label("Stake a round")).to_have_count(0)
    expect(bob.page.get_by_label("Keep score for a real box")).to_have_count(0)
    bob.page.get_by_role("radio", name="A cup").check()
    bob.button("Save the rules").click()
    expect(bob.page.locator(".house-rules")).to_contain_text("Cup")
    assert bob.state()["settings"]["stakes"]["round"] == 5
