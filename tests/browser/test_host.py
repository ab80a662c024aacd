"""The host's controls, and what players can do about their own seats."""

import json
import re
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from tests.support.pages import assert_accessible, assert_fits


@pytest.fixture
def table(phones):
    """Ann hosts, and Bob has joined."""
    ann = phones()
    bob = phones().join(ann.host("Ann"), "Bob")
    return ann, bob


def host_panel(phone):
    phone.button("Host").click()
    return phone.page.get_by_role("dialog", name="Host controls")


def my_panel(phone):
    phone.button("Menu").click()
    phone.button("My name and phone").click()
    return phone.page.get_by_role("dialog", name="My name and phone")


def press(panel, *names):
    for name in names:
        panel.get_by_role("button", name=name, exact=True).click()


def choose(panel, name):
    panel.locator(".host-player", has=panel.page.get_by_text(name, exact=True)).click()


def listed(panel):
    return panel.locator(".host-player bdi")


def player(phone, name):
    return next(player for player in phone.state()["players"] if player["name"] == name)


def give(host, name, amount):
    host.command("correct", debit="p1", credit=player(host, name)["id"], amount=amount, note="A side bet")


def assert_usable(phone):
    assert_accessible(phone.page)
    assert_fits(phone.page)


def assert_has_no_place(phone):
    expect(phone.page.get_by_text("This phone no longer has a place")).to_be_visible()


def refusal(server, path, body=None, cookies=()):
    """The code of the refusal that a request gets. It is made outside the browser, which would log it."""
    headers = {
        "Content-Type": "application/json",
        "Origin": server.url,
        "Cookie": "; ".join(f"{cookie['name']}={cookie['value']}" for cookie in cookies),
    }
    with pytest.raises(HTTPError) as refused:
        urlopen(Request(f"{server.url}/api/v1{path}", body and json.dumps(body).encode(), headers))
    with refused.value as answer:
        return json.load(answer)["code"]


def claim(phones, panel):
    link = panel.get_by_label("Link to the seat").input_value()
    phone = phones()
    phone.page.goto(link)
    phone.button("Take the seat").click()
    expect(phone.table).to_have_attribute("data-joined", "true")
    return phone


def test_the_host_seats_renames_reorders_and_sits_out(table):
    ann, bob = table
    panel = host_panel(ann)
    panel.get_by_label("Computer’s level").select_option("hard")
    add = panel.get_by_role("button", name="Add computer")
    add.evaluate("(button) => [1, 2].map(() => button.click())")
    press(panel, "Move Hard up")
    expect(listed(panel)).to_have_text(["Ann", "Hard", "Bob"])
    assert_usable(ann)
    choose(panel, "Bob")
    panel.get_by_label("Name", exact=True).fill(" ANN ")
    press(panel, "Rename")
    expect(panel.get_by_role("alert").last).to_contain_text("already called")
    panel.get_by_label("Name", exact=True).fill("<b>李明</b>")
    press(panel, "Rename")
    expect(bob.page.get_by_text("<b>李明</b>").first).to_be_visible()
    assert_usable(ann)
    press(panel, "Sit out")
    expect(bob.button("Sit in")).to_be_visible()
    press(panel, "Back to the players")
    choose(panel, "Hard")
    press(panel, "Remove", "Remove")
    expect(listed(panel)).to_have_text(["Ann", "<b>李明</b>"])


def test_the_host_changes_the_rules_for_everyone_and_keeps_what_was_not_touched(phones):
    ann = phones()
    stakes = {"round": 1000, "game": 0, "tie": "split", "unit": "KWD", "decimals": 3}
    bob = phones().join(ann.host("Ann", stakes=stakes, clock_s=77), "Bob")
    panel = host_panel(ann)
    press(panel, "Rules")
    panel.get_by_role("radio", name="Full House").check()
    press(panel, "Players", "Rules")
    assert_usable(ann)
    press(panel, "Save the rules")
    expect(panel).to_have_count(0)
    expect(bob.page.get_by_text("Tiles 1 to 12.")).to_be_visible()
    settings = ann.state()["settings"]
    assert (settings["stakes"], settings["clock_s"]) == (stakes, 77)


def test_the_host_pauses_calls_the_stand_in_and_ends_the_game(table):
    ann, _ = table
    ann.command("configure", settings={"format": {"rounds": 3}})
    ann.command("start")
    panel = host_panel(ann)
    press(panel, "Table", "Pause")
    expect(panel.get_by_text("The game is paused.")).to_be_visible()
    assert ann.state()["door"]["paused"]
    assert_usable(ann)
    press(panel, "Resume", "Call the stand-in", "Call the stand-in")
    expect(panel.get_by_text("A computer finishes the turn for Bob.")).to_be_visible()
    press(panel, "End the game")
    panel.get_by_role("button", name="End the game").dispatch_event("click", {"detail": 2})
    assert_usable(ann)
    press(panel, "Cancel")
    assert not ann.state()["game"]["over"]
    press(panel, "End the game", "End the game")
    expect(panel.get_by_text("The game is over.")).to_be_visible()
    assert ann.state()["game"]["early"]


def test_a_removed_players_phone_stops_at_once(table, server):
    ann, bob = table
    attempt = (server, f"/tables/{ann.code}/commands", {"type": "start", "id": "1"}, bob.context.cookies())
    assert refusal(*attempt) == "not_host"
    panel = host_panel(ann)
    choose(panel, "Bob")
    press(panel, "Remove", "Remove")
    assert_has_no_place(bob)
    assert refusal(*attempt) == "unauthorized"


def test_the_host_locks_the_table_and_changes_its_code(table, phones, server):
    ann, bob = table
    panel = host_panel(ann)
    press(panel, "Table", "Lock the table")
    expect(panel.get_by_text("nobody new can join")).to_be_visible()
    assert refusal(server, f"/tables/{ann.code}/players", {"name": "Cy"}) == "locked"
    press(panel, "Unlock the table", "Change the code", "Change the code")
    expect(bob.page).not_to_have_url(re.compile(ann.code))
    assert refusal(server, f"/tables/{ann.code}") == "unknown_table"
    phones().join(bob.page.url[-6:], "Cy")


def test_a_player_moves_to_a_new_phone_with_their_balance(table, phones):
    ann, bob = table
    give(ann, "Bob", 30)
    panel = my_panel(bob)
    press(panel, "Move to a new phone")
    expect(panel.get_by_role("img", name="QR code of the link")).to_be_visible()
    assert_usable(bob)
    new = claim(phones, panel)
    assert_has_no_place(bob)
    panel = my_panel(new)
    panel.get_by_label("Name", exact=True).fill("Rob")
    press(panel, "Rename")
    expect(panel.get_by_text("The name is changed.")).to_be_visible()
    assert player(ann, "Rob")["balance"] == 30


def test_the_host_gives_a_seat_back_which_a_name_alone_never_gets(table, phones, server):
    ann, bob = table
    bob.page.close()
    assert refusal(server, f"/tables/{ann.code}/players", {"name": "Bob"}) == "name_taken"
    panel = host_panel(ann)
    choose(panel, "Bob")
    press(panel, "Give the seat back on a new phone")
    new = claim(phones, panel)
    expect(my_panel(new).get_by_label("Name", exact=True)).to_have_value("Bob")


def test_two_entries_merge_into_one_with_both_balances(table, phones):
    ann, _ = table
    phones().join(ann.code, "Bobby")
    give(ann, "Bob", 30)
    give(ann, "Bobby", 12)
    panel = host_panel(ann)
    choose(panel, "Bobby")
    panel.get_by_text("Here twice?").click()
    panel.get_by_label("The entry to keep").select_option("Bob")
    press(panel, "Merge", "Merge")
    expect(listed(panel)).to_have_text(["Ann", "Bob"])
    assert player(ann, "Bob")["balance"] == 42


@pytest.mark.parametrize("by_host", [True, False])
def test_a_name_is_erased_and_its_balance_stays(table, by_host):
    ann, bob = table
    give(ann, "Bob", 30)
    if by_host:
        choose(panel := host_panel(ann), "Bob")
        press(panel, "Erase name", "Erase name")
    else:
        press(my_panel(bob), "Erase my name", "Erase my name")
    assert_has_no_place(bob)
    assert [(player["name"], player["balance"]) for player in ann.state()["players"]] == [
        ("Ann", -30),
        ("#2", 30),
    ]


def test_the_host_passes_on_the_role(table):
    ann, bob = table
    panel = host_panel(ann)
    choose(panel, "Bob")
    press(panel, "Make host", "Make host")
    expect(bob.page.locator("[data-action=start]")).to_be_visible()
    expect(ann.page.locator("[data-action=start]")).to_have_count(0)


def test_when_the_host_leaves_a_successor_has_every_power(table):
    ann, bob = table
    ann.command("leave")
    panel = host_panel(bob)
    press(panel, "Add computer")
    expect(listed(panel)).to_have_text(["Ann", "Bob", "Medium"])
    press(panel, "Rules")
    panel.get_by_role("radio", name="Digital").check()
    press(panel, "Save the rules")
    expect(panel).to_have_count(0)
    bob.start()
    assert bob.state()["settings"]["rules"]["scoring"] == "digital"
    press(host_panel(bob), "Table", "Delete the table", "Delete the table")
    expect(bob.button("Play Solo")).to_be_visible()
    expect(bob.page.locator(".my-tables")).to_have_count(0)


def test_a_host_who_was_away_takes_the_role_back(phones, start_server):
    server = start_server(SHUTBOX_HOST_AWAY="1")
    ann = phones(on=server)
    bob = phones(on=server).join(ann.host("Ann"), "Bob")
    ann.page.goto("about:blank")
    expect(bob.button("Host")).to_be_visible(timeout=60_000)
    press(my_panel(ann.visit(f"/t/{ann.code}")), "Be the host again")
    expect(ann.page.get_by_text("You are the host again.")).to_be_visible()
    assert player(bob, "Ann")["host"]
