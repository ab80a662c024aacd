"""Nobody is staked, sat out or played for without being told, and a guest can only keep a game going."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.client import join, open_table
from tests.support.pages import answer, assert_accessible, assert_fits, press

# No roll of two dice can pay a lone 1, so each turn is one roll.
HOPELESS = {"start": [1], "one_die": "never"}
POUNDS = {"unit": "£", "decimals": 2}


def signs(phone):
    return phone.page.locator(".signs")


def status(phone, name):
    return next(player["status"] for player in phone.state()["players"] if player["name"] == name)


def test_a_raised_stake_is_put_to_each_guest_with_its_prizes_and_the_host_sees_who_has_agreed(phones, server):
    ann, bob = phones(), phones()
    bob.join(ann.host("Ann"), "Bob")
    join(server, ann.code, "Cy")
    ann.button("Change the rules").click()
    panel = ann.page.get_by_role("dialog")
    panel.get_by_text("The stakes", exact=True).click()
    expect(panel.get_by_label("Prizes, in per cent")).to_be_hidden()
    panel.get_by_label("Stake a game").fill("10")
    panel.get_by_text("Prizes and a kitty").click()
    panel.get_by_label("Counted in").select_option("£")
    typed = {
        "Prizes, in per": "60/30",
        "kitty’s share": "10%",
        "kitty’s name": "Lifeboats",
    }
    for label, text in typed.items():
        panel.get_by_label(label).fill(text)
    press(panel, "Save the rules")
    expect(panel.get_by_role("alert").first).to_contain_text("must add up to 100, but these make 90")
    panel.get_by_label("Prizes, in per cent").fill("60% 30% \u0661\u0660")
    assert_accessible(ann.page)
    assert_fits(ann.page)
    press(panel, "Save the rules")
    expect(panel).to_contain_text("Bob and Cy will be asked to agree, and sit out until then.")
    answer(panel, "Save and ask them")

    expect(signs(bob)).to_contain_text(
        "The stakes have changed. Bob sits out until they agree. £10.00 a game. 10% of the prize money goes "
        "to Lifeboats first. Prizes: 60% to 1st, 30% to 2nd and 10% to 3rd."
    )
    expect(ann.page.locator(".next-game")).to_have_text("1 of 3 has agreed to the stakes.")
    expect(bob.button("Agree and sit in")).to_be_in_viewport()
    assert_accessible(bob.page)
    assert_fits(bob.page)
    bob.button("Agree and sit in").click()
    expect(ann.page.locator(".next-game")).to_have_text("2 of 3 have agreed to the stakes.")
    ann.start()
    assert ann.state()["round"]["seats"] == ["p1", "p2"]


def test_a_yes_to_one_stake_is_no_yes_to_a_higher_one_set_meanwhile(phones, server):
    (ann,) = open_table(server, "Ann", stakes=POUNDS)
    bob = phones().visit(f"/t/{ann.code}")
    bob.code = ann.code
    bob.page.get_by_label("Your name").fill("Bob")
    ann.do("configure", settings={"stakes": {"round": 100}})
    bob.button("Sit in").click()
    expect(signs(bob)).to_contain_text("until they agree. £1.00 a round")

    bob.button("Menu").click()
    press(bob.page.get_by_role("dialog"), "Sit in")
    question = bob.page.get_by_role("dialog", name="Play for stakes?")
    expect(question).to_contain_text("£1.00 a round")
    ann.do("configure", settings={"stakes": {"round": 1000}})
    press(question, "Sit in")
    expect(bob.page.locator(".refusal")).to_contain_text("stakes")
    assert status(bob, "Bob") == "sitting_out"


def test_whoever_sits_you_out_plays_for_you_or_ends_the_game_is_named(phones, server):
    settings = {"rules": HOPELESS, "format": {"kind": "totals", "rounds": 9}, "stakes": {"game": 5}}
    (ann,) = open_table(server, "Ann", **settings)
    bob = phones().join(ann.code, "Bob")
    ann.do("start")
    ann.move()
    ann.do("sit_out", player="p2")
    expect(signs(bob)).to_contain_text("Ann sat Bob out. The computer plays their seat in this game")
    bob.button("Sit in").click()
    ann.wait_for(lambda state: not state["game"]["covered"])
    while ann.turn["player"] == "p1":
        ann.move()
    ann.do("stand_in", step=ann.turn["step"])
    expect(signs(bob)).to_contain_text("for Bob. It was called by Ann.")
    ann.do("end_game")
    expect(bob.page.locator(".verdict")).to_contain_text("Ann ended the game.")


def test_someone_whose_time_ran_out_is_back_with_one_tap(phones, server):
    (ann,) = open_table(server, "Ann", rules=HOPELESS, format={"kind": "totals", "rounds": 1}, clock_s=5)
    bob = phones().join(ann.code, "Bob")
    ann.do("start")
    ann.move()
    expect(signs(bob)).to_contain_text("Bob ran out of time, so the game will not wait for them again.")
    ann.wait_for(lambda state: state["players"][1].get("missed"))
    bob.button("I’m back").click()
    ann.wait_for(lambda state: not state["players"][1].get("missed"))


def test_with_no_host_a_guest_can_start_and_call_the_stand_in_and_gets_no_host_controls(phones, start_server):
    server = start_server(SHUTBOX_HOST_AWAY="1")
    ann, cy = open_table(server, "Ann", "Cy", rules=HOPELESS)
    bob = phones(on=server).join(ann.code, "Bob")
    expect(bob.page.locator(".actions")).to_have_text("Waiting for Ann to start")
    ann.do("sit_out")
    ann.close()
    expect(bob.page.locator(".next-game")).to_have_text("No host is here, so you can start.")
    expect(bob.button("Host")).to_have_count(0)
    bob.start()
    cy.close()
    bob.button("Let the computer finish").click()
    bob.move()
    expect(bob.table).to_have_attribute("data-phase", "over")
    assert [(act["by"], act["player"]) for act in bob.state()["game"]["interventions"]] == [("p3", "p2")]


@pytest.mark.parametrize("settings", [{"real_dice": True}, {"stakes": {"game": 5}, "clock_s": 86400}])
def test_a_guest_is_offered_no_start_at_a_real_box_or_in_a_staked_slow_game(phones, server, settings):
    (ann,) = open_table(server, "Ann", **settings)
    bob = phones().join(ann.code, "Bob")
    ann.do("leave")
    expect(bob.page.locator(".seats li")).to_have_count(1)
    expect(bob.page.locator(".actions")).to_have_text("Waiting for Ann to start")


def test_a_slow_games_start_seats_everyone_and_only_the_host_can_give_a_turn_away(phones, server):
    ann, bob = phones(), phones()
    bob.join(ann.host("Ann", rules=HOPELESS, stakes={"game": 5}, clock_s=86400), "Bob")
    join(server, ann.code, "Cy").close()
    ann.start()
    assert ann.state()["round"]["seats"] == ["p1", "p2", "p3"]
    expect(signs(bob)).to_contain_text("Ann has yet to play.")
    expect(bob.page.get_by_role("button", name="Let the computer")).to_have_count(0)
    ann.move()
    ann.button("Let the computer finish for someone").click()
    expect(ann.page.get_by_role("dialog")).to_contain_text("They cannot have it back this round.")
    assert not ann.state()["turn"]["stand_in"]


def test_those_who_share_a_phone_each_see_a_whole_clock(phones):
    ann = phones()
    ann.host("Ann", rules=HOPELESS, format={"play": "together"}, clock_s=600)
    ann.button("Add a player on this phone").click()
    ann.page.get_by_label("Their name").fill("Bob")
    ann.button("Sit in").click()
    expect(ann.page.locator(".seats li").last).to_have_text("Bob you")
    ann.start()
    expect(ann.page.locator(".slate h2")).to_have_text("Your turn, Ann")
    expect(ann.page.get_by_role("timer")).to_have_text("10 min")
    first = ann.state()["turns"]["p1"]["deadline"]
    ann.move()
    expect(ann.page.locator(".slate h2")).to_have_text("Your turn, Bob")
    expect(ann.page.get_by_role("timer")).to_have_text("10 min")
    assert ann.state()["turns"]["p2"]["deadline"] > first


def test_a_guest_is_offered_to_end_a_pause_once_the_server_says_it_has_lasted(phones, server):
    """Half an hour is too long to wait, so the offer is added on the way. The server then refuses."""
    offer = {"unattended": {"start": None, "stand_in": [], "resume": True}}

    def with_offer(text):
        frame = json.loads(text)
        return json.dumps(frame | offer if frame["type"] == "presence" else frame)

    (ann,) = open_table(server, "Ann")
    bob = phones()
    bob.page.route_web_socket(
        "**/ws/**", lambda line: line.connect_to_server().on_message(lambda text: line.send(with_offer(text)))
    )
    bob.join(ann.code, "Bob")
    ann.do("start")
    ann.do("pause", on=True)
    bob.button("Resume").click()
    expect(bob.page.locator(".refusal")).to_contain_text("Only the host")
