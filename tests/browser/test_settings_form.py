"""The hosting form, and what the lobby offers a host."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from games.engine.names import MAX_NAME
from tests.support.client import call
from tests.support.pages import assert_accessible, assert_fits


def host_form(phone, *folds):
    page = phone.visit("/host").page
    page.get_by_label("Your name").fill("Ann")
    unfold(page, *folds)
    return phone, page


def unfold(page, *folds):
    for fold in folds:
        page.locator("summary").get_by_text(fold, exact=True).click()


def choose(page, box=None, game=None):
    if box:
        page.get_by_label("Well-known boxes").select_option(label=box)
    if game:
        page.get_by_label("How it is won").select_option(label=game)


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


def test_a_weekly_pub_night_with_an_entry_is_eight_taps_from_the_home_page(phones):
    ann = phones(timezone_id="UTC").visit("/")
    page, taps = ann.page, []

    def tap(control):
        taps.append(control)
        control.click()

    page.get_by_label("Your name").fill("Ann")
    tap(page.get_by_role("link", name="What kind of night?"))
    tap(page.get_by_role("radio", name="A pub crowd"))
    for box in "Run the night by itself", "Start later", "Every week":
        tap(page.get_by_label(box))
    page.get_by_label("Starts").fill(f"{datetime.now(UTC) + timedelta(days=3):%Y-%m-%d}T20:00")
    page.get_by_label("Counted in").select_option("£")
    taps += ["open the menu", "choose pounds"]
    page.get_by_label("Entry for the night").fill("2")
    tap(ann.button("Open the table"))
    expect(ann.table).to_have_attribute("data-phase", "lobby")
    ann.code = page.url[-6:]
    state = ann.state()
    assert (state["night"]["weekly"], state["settings"]["stakes"]["night"]) == (True, 200)
    assert len(taps) <= 8


def test_a_setting_is_offered_only_where_it_applies(phones):
    ann, page = host_form(phones(), "The game", "The stakes")
    for label in "Entry for the night", "Prizes, in per cent", "The computer’s pace", "Alone, hints play for":
        expect(page.get_by_label(label)).to_have_count(0)
    page.get_by_label("Stake a game").fill("5")
    expect(page.get_by_label("Prizes, in per cent")).to_have_count(1)
    for game, count in ("Knockout", 1), ("Tug", 0):
        choose(page, game=game)
        for label in "Scoring", "An unlucky number", "A tile that must go first":
            expect(page.get_by_label(label)).to_have_count(count)
    page.get_by_role("radio", name="A wooden box").check()
    expect(page.get_by_label("Turn clock")).to_have_count(0)

    ann.host("Ann", format={"play": "together"})
    ann.button("Change the rules").click()
    unfold(page, "Clock and hints")
    for label in "Run the night by itself", "The computer’s pace":
        expect(page.get_by_label(label)).to_have_count(0)
    page.get_by_label("Alone, hints play for").select_option("The lowest score")
    ann.command("add_computer", level="easy")
    expect(page.get_by_label("Alone, hints play for")).to_have_count(0)
    page.get_by_label("The computer’s pace").select_option("Brisk")
    ann.button("Save the rules").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    settings = ann.state()["settings"]
    assert (settings["solo_goal"], settings["pace_ms"]) == ("mean", 400)


def test_settings_that_cannot_go_together_are_refused_with_the_reason(phones):
    ann, page = host_form(phones(), "The game", "The box")
    page.get_by_role("radio", name="A pub crowd").check()
    choose(page, "Unlucky 7", "Tug")
    expect(page.get_by_label("Everyone plays at once")).to_have_count(0)
    expect(page.locator("summary").first).to_contain_text("taking turns")
    ann.button("Open the table").click()
    expect(page.get_by_role("alert")).to_contain_text("an unlucky number")
    choose(page, game="Cup")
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
    choose(page, "Classic")
    for tile in "123":
        page.get_by_role("checkbox", name=tile, exact=True).uncheck()
    expect(page.get_by_label("Well-known boxes")).to_have_value("Three Down")
    assert opened(ann)["settings"]["rules"]["start"] == [4, 5, 6, 7, 8, 9]


def test_every_setting_of_the_form_reaches_the_table(phones):
    ann, page = host_form(phones(), "The game", "The box", "The stakes")
    page.get_by_label("I am playing too").uncheck()
    choose(page, "Jackpot", "Knockout")
    expect(page.get_by_text(re.compile(r"usual limit on this box: \d+"))).to_be_visible()
    page.get_by_label("Equal turns").check()
    page.get_by_label("by a tie-break").check()
    page.get_by_label("Counted in").select_option("Something else")
    for label, typed in {"Limit": "60", "Word or symbol": "beers", "a round": "2", "a game": "5"}.items():
        page.get_by_role("textbox", name=label).fill(typed)
    page.get_by_text("Set each rule").click()
    page.get_by_text("Clock and hints").click()
    choices = {
        "Scoring": "count",
        "A tile that must go first": "2",
        "An unlucky number": "11",
        "When a round is drawn": "carry",
        "Turn clock": "45 seconds",
        "Hints": "On",
        "Live chances of winning": "Off",
        "The computer’s pace": "Brisk",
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
        "solo_goal": "shut",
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
    ann, page = host_form(phones(), "The game")
    if from_a_real_box:
        page.get_by_role("radio", name="A wooden box").check()
    page.get_by_label("Everyone plays at once").check()
    if from_a_real_box:
        expect(page.get_by_role("radio", name="A wooden box")).to_be_checked()
        page.get_by_role("radio", name="A pub crowd").check()
    assert opened(ann)["settings"]["clock_s"] == 60


def test_names_are_read_from_a_list_however_it_is_pasted(phones):
    ann = phones()
    ann.host("Ann", real_dice=True)
    ann.button("Paste a list of names").click()
    names = ann.page.get_by_label("One name on each line")
    for pasted in [
        "Bob, Zoë;<b>Al</b>",
        "Bob\tZoë\t<b>Al</b>",
        "1. Bob,\r\n\r\n- Zoë \n• <b>Al</b>\n",
        "1.Bob\n2)Zoë\n3. \u2060<b>Al</b>",
        "1 Bob\n2 Zoë\n3 <b>Al</b>",
        "1\tBob\t£2.50\n2\tZoë\t\n3\t<b>Al</b>\t-4",
        "1,Bob,12\n2,Zoë,7\n3,<b>Al</b>,0",
    ]:
        names.fill("")
        names.fill(pasted)
        expect(ann.page.locator(".names-read li")).to_have_text(["Bob", "Zoë", "<b>Al</b>"])
    names.fill("50 Cent\n007")
    expect(ann.page.locator(".names-read li")).to_have_text(["50 Cent", "007"])
    long = "W" * (MAX_NAME + 1)
    for pasted, fault in {
        "Bob\tReds\nZoë\tBlues": "more than one column",
        f"{'V' * MAX_NAME}\n{long}": f"{long}.*is too long",
    }.items():
        names.fill(pasted)
        ann.page.locator(".form-foot button").click()
        expect(ann.page.get_by_role("dialog").get_by_role("alert")).to_contain_text(re.compile(fault))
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
    bob.page.get_by_role("radio", name="A cup").check()
    bob.button("Save the rules").click()
    expect(bob.page.locator(".house-rules")).to_contain_text("Cup")
    assert bob.state()["settings"]["stakes"]["round"] == 5
