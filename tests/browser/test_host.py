"""The host's controls, and what players can do about their own seats."""

import json
import re
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from tests.support.client import join
from tests.support.pages import answer, assert_accessible, assert_fits, confirm, press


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


def choose(panel, name):
    panel.locator(".host-player", has=panel.page.get_by_text(name, exact=True)).click()


def unfold(panel, section):
    panel.locator("summary").get_by_text(section, exact=True).click()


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


def assert_was_removed(phone):
    expect(phone.page.get_by_role("alert").filter(has_text="removed")).to_contain_text("Ann")


def refusal(server, path, body=None, cookies=()):
    """The code of the refusal that a request gets. It is made outside the browser, which would log it."""
    headers = {
        "Content-Type": "application/json",
        "Origin": server.url,
        "Cookie": "; ".join(f"{cookie['name']}={cookie['value']}" for cookie in cookies),
    }
    with pytest.raises(HTTPError) as refused:
        urlopen(Request(f"{server.url}/api/v1{path}", body and json.dumps(body).encode(), headers))
    with refused.value as response:
        return json.load(response)["code"]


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
    press(panel, "Move Hard computer up")
    expect(listed(panel)).to_have_text(["Ann", "Hard computer", "Bob"])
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
    choose(panel, "Hard computer")
    confirm(panel, "Remove")
    expect(listed(panel)).to_have_text(["Ann", "<b>李明</b>"])


def test_the_host_changes_the_rules_for_everyone_and_keeps_what_was_not_touched(phones):
    ann = phones()
    stakes = {"round": 1000, "game": 0, "tie": "split", "unit": "KWD", "decimals": 3}
    stakes |= {"prizes": [50, 30, 20], "kitty": 5, "night": 1500}
    bob = phones().join(ann.host("Ann", stakes=stakes, clock_s=77), "Bob")
    panel = host_panel(ann)
    press(panel, "Rules")
    unfold(panel, "The box")
    panel.get_by_label("Well-known boxes").select_option("Full House")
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
    press(panel, "Resume")
    confirm(panel, "Call the stand-in")
    expect(panel.get_by_text("A computer finishes the turn for Bob.")).to_be_visible()
    press(panel, "End the game")
    panel.locator(".answers").get_by_role("button", name="End the game").dispatch_event(
        "click", {"detail": 2}
    )
    assert_usable(ann)
    press(panel, "Cancel")
    assert not ann.state()["game"]["over"]
    confirm(panel, "End the game")
    expect(panel.get_by_text("The game is over.")).to_be_visible()
    assert ann.state()["game"]["early"]


def test_a_removed_players_phone_stops_at_once(table, server):
    ann, bob = table
    attempt = (server, f"/tables/{ann.code}/commands", {"type": "start", "id": "1"}, bob.context.cookies())
    assert refusal(*attempt) == "not_host"
    panel = host_panel(ann)
    choose(panel, "Bob")
    confirm(panel, "Remove")
    assert_was_removed(bob)
    assert refusal(*attempt) == "unauthorized"


def test_the_host_locks_the_table_and_changes_its_code(table, phones, server):
    ann, bob = table
    panel = host_panel(ann)
    press(panel, "Table", "Lock the table")
    expect(panel.get_by_text("only its players and its own screens")).to_be_visible()
    assert refusal(server, f"/tables/{ann.code}/players", {"name": "Cy"}) == "locked"
    press(panel, "Unlock the table")
    confirm(panel, "Change the code")
    expect(bob.page).not_to_have_url(re.compile(ann.code))
    assert refusal(server, f"/tables/{ann.code}") == "unknown_table"
    phones().join(bob.page.url[-6:], "Cy")


def test_a_player_moves_to_a_new_phone_with_their_balance(table, phones):
    ann, bob = table
    give(ann, "Bob", 30)
    panel = my_panel(bob)
    unfold(panel, "Move or sign out this seat only")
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
    confirm(panel, "Merge")
    expect(listed(panel)).to_have_text(["Ann", "Bob"])
    assert player(ann, "Bob")["balance"] == 42


@pytest.mark.parametrize("by_host", [True, False])
def test_a_name_is_erased_and_its_balance_stays(table, by_host):
    ann, bob = table
    give(ann, "Bob", 30)
    if by_host:
        choose(panel := host_panel(ann), "Bob")
        confirm(panel, "Erase name")
    else:
        confirm(my_panel(bob), "Erase my name")
    assert_has_no_place(bob)
    assert [(player["name"], player["balance"]) for player in ann.state()["players"]] == [
        ("Ann", -30),
        ("#2", 30),
    ]


def test_the_owner_gives_the_table_away(table):
    ann, bob = table
    panel = host_panel(ann)
    choose(panel, "Bob")
    confirm(panel, "Give them the table")
    expect(bob.page.locator("[data-action=start]")).to_be_visible()
    expect(ann.page.locator("[data-action=start]")).to_have_count(0)
    assert ann.state()["door"]["owner"] == "p2"


def test_an_owner_who_erases_their_name_first_chooses_who_gets_the_table(table, server):
    ann, bob = table
    join(server, ann.code, "Cy")
    panel = my_panel(ann)
    press(panel, "Erase my name")
    panel.get_by_label("The new owner").select_option("Cy")
    press(panel, "Give it to Cy")
    expect(panel.get_by_text("Cy will own the table.")).to_be_visible()
    assert bob.state()["door"]["owner"] == "p1"
    answer(panel, "Erase my name")
    assert_has_no_place(ann)
    assert bob.state()["door"]["owner"] == "p3"


def test_the_owner_brings_back_a_removed_player_who_is_owed_money(table):
    ann, bob = table
    give(ann, "Bob", 30)
    ann.command("remove", player="p2")
    assert_was_removed(bob)
    choose(panel := host_panel(ann), "Bob")
    press(panel, "Bring back to the table")
    expect(panel.get_by_text("Bob is back at the table.")).to_be_visible()
    expect(bob.visit(f"/t/{ann.code}").page.get_by_text("Bob is sitting out.")).to_be_visible()
    assert player(bob, "Bob")["balance"] == 30


def test_sitting_out_one_of_a_knockouts_last_two_says_first_who_wins_and_what_is_paid(phones, server):
    ann = phones()
    ann.host("Ann", format={"kind": "knockout", "limit": 500}, stakes={"game": 10}, real_dice=True)
    ann.command("add_player", name="Bob")
    ann.command("start")
    while turn := ann.state()["turn"]:
        ann.command("score", step=turn["step"], open=[9])
    ann.command("confirm_round", step=ann.state()["round"]["confirm_step"])
    choose(panel := host_panel(ann), "Bob")
    press(panel, "Sit out")
    expect(panel.locator(".consequences li")).to_contain_text(
        ["This ends the game.", "Ann wins it.", "Ann gets 20 points."]
    )
    assert_usable(ann)
    press(panel, "Cancel")
    assert not ann.state()["game"]["over"]
    confirm(panel, "Sit out")
    expect(ann.table).to_have_attribute("data-phase", "over")
    assert player(ann, "Ann")["balance"] == 10


def test_a_yes_is_asked_for_again_if_the_outcome_has_changed_behind_the_question(phones):
    ann = phones()
    ann.host("Ann", format={"rounds": None}, real_dice=True)
    ann.command("add_player", name="Bob")
    ann.command("start")

    def round_won_by(winner):
        while turn := ann.state()["turn"]:
            ann.command("score", step=turn["step"], open=[1 if turn["player"] == winner else 9])
        ann.command("confirm_round", step=ann.state()["round"]["confirm_step"])

    round_won_by("p1")
    press(panel := host_panel(ann), "Table", "End the game")
    expect(panel.get_by_text("Ann wins it.")).to_be_visible()
    round_won_by("p2")
    round_won_by("p2")
    answer(panel, "End the game")
    expect(panel.get_by_text("Bob wins it.")).to_be_visible()
    assert not ann.state()["game"]["over"]


def test_a_real_box_round_is_confirmed_before_the_game_ends_and_the_box_is_put_away_with_a_warning(phones):
    ann = phones()
    ann.host("Ann", format={"rounds": None}, real_dice=True)
    ann.command("add_player", name="Bob")
    ann.command("start")
    for left_open in [1], [9]:
        ann.command("score", step=ann.state()["turn"]["step"], open=left_open)
    panel = host_panel(ann)
    expect(ann.table).to_have_attribute("data-phase", "score")
    press(panel, "Table", "End the game", "Confirm the round first")
    expect(panel.get_by_text("The game is over.")).to_be_visible()
    assert ann.state()["game"]["winners"] == ["p1"]
    press(panel, "Rules")
    panel.get_by_role("radio", name="Friends round one box").check()
    press(panel, "Save the rules")
    expect(panel.get_by_text("Bob has no phone, and will sit out.")).to_be_visible()
    assert ann.state()["settings"]["real_dice"]
    press(panel, "Save and sit them out")
    expect(panel).to_have_count(0)
    assert player(ann, "Bob")["status"] == "sitting_out"


def test_a_co_host_keeps_the_night_going_and_the_owner_is_shown_the_scores_they_took_down(phones, server):
    ann = phones()
    code = ann.host("Ann", real_dice=True, stakes={"round": 5}, format={"rounds": 3})
    ann.command("add_player", name="Cy")
    ann.command("start")
    bob = phones().join(code, "Bob")
    choose(own_panel := host_panel(ann), "Bob")
    confirm(own_panel, "Make co-host")
    press(own_panel, "Close")
    panel = host_panel(bob)
    bob.command("score", step=bob.state()["turn"]["step"], open=[7, 8])
    choose(panel, "Ann")
    expect(panel.get_by_role("button")).to_have_text(
        ["Close", "Players", "Rules", "Table", "Sit out", "Back to the players"]
    )
    press(panel, "Table")
    expect(panel.locator(".host-control .button")).to_have_text(
        ["Pause", "End the game", "A note for everyone", "Lock the table"]
    )
    for body in (
        {"type": "delete_table"},
        {"type": "correct", "debit": "p1", "credit": "p3", "amount": 5, "note": "Mine"},
    ):
        assert (
            refusal(server, f"/tables/{code}/commands", body | {"id": "1"}, bob.context.cookies())
            == "not_host"
        )
    press(panel, "Players", "Back to the players")
    choose(panel, "Bob")
    press(panel, "Step down as co-host")
    expect(panel).to_have_count(0)

    ann.button("Look").click()
    expect(ann.page.get_by_text("Game 1, round 1: Bob put Ann down for 15.")).to_be_visible()
    assert_usable(ann)
    press(ann.page, "I have seen them", "Close")
    expect(ann.button("Look")).to_have_count(0)
    assert player(bob, "Ann")["host"]


def test_moving_someone_to_the_top_says_who_will_really_play_first(table, server):
    ann, _ = table
    join(server, ann.code, "Cy")
    ann.start()
    ann.move()
    ann.command("end_game")
    press(panel := host_panel(ann), "Move Ann down")
    expect(listed(panel)).to_have_text(["Bob", "Ann", "Cy"])
    expect(panel.get_by_text("The next game’s order: Cy, Bob and Ann.")).to_be_visible()
    ann.command("start")
    assert ann.state()["round"]["seats"] == ["p3", "p2", "p1"]


def test_the_owner_brings_back_a_removed_player_who_has_no_balance(table):
    ann, bob = table
    ann.command("remove", player="p2")
    assert_was_removed(bob)
    press(panel := host_panel(ann), "People who have gone")
    choose(panel, "Bob")
    assert_usable(ann)
    press(panel, "Bring back to the table")
    expect(bob.visit(f"/t/{ann.code}").table).to_have_attribute("data-joined", "true")
