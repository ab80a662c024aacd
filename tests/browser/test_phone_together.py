"""Everyone at once, cups and tie-breaks, as a phone shows them."""

import json
import re

from playwright.sync_api import expect

from tests.support.client import join
from tests.support.pages import assert_accessible, assert_fits, play_game

TOGETHER = {"play": "together"}


def play_box(client):
    client.wait_for(lambda state: client.player in state["turns"])
    while turn := client.state["turns"].get(client.player):
        move = {"tiles": turn["ways"][0]} if turn["roll"] else {"dice": 2}
        client.do("shut" if turn["roll"] else "roll", step=turn["step"], **move)


def score_round(phone, **left_open):
    """Take down a round at several real boxes, by name, and confirm it."""
    state = phone.state()
    for player in state["players"]:
        if player["name"] in left_open:
            phone.command("score", step=state["turns"][player["id"]]["step"], open=left_open[player["name"]])
    phone.command("confirm_round", step=phone.state()["round"]["confirm_step"])


def test_a_phone_in_a_crowd_plays_its_own_box_then_says_where_it_stands(phones, server):
    ann, frames = phones(), []
    ann.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: frames.append(json.loads(text)))
    )
    code = ann.host("Ann", format=TOGETHER, clock_s=600)
    *others, bob, cy = (join(server, code, name) for name in [*"DEFGHIJKLMN", "Bob", "Cy"])
    ann.start()
    for other in others:
        play_box(other)
    expect(ann.page.locator(".tile.shut")).to_have_count(0)
    expect(ann.page.get_by_role("timer")).to_have_text("10 min")
    ann.move()
    ann.button("Hint").click()
    expect(ann.page.locator(".hint .best")).to_be_visible()
    while "p1" in ann.state()["turns"]:
        ann.move()

    scores = ann.state()["round"]["scores"]
    place = 1 + sum(score < scores["p1"] for score in scores.values())
    expect(ann.page.locator(".slate .standing")).to_have_text(
        re.compile(f"^You are (joint )?{place}[a-z]{{2}} of 14")
    )
    expect(ann.page.locator(".actions")).to_have_text("Still playing: Bob and Cy")
    expect(ann.page.locator(".scoreboard .own")).to_be_in_viewport()
    assert ann.page.locator(".scoreboard tbody tr").count() <= 6
    assert_accessible(ann.page)
    assert_fits(ann.page)
    ann.button("Show all 14").click()
    expect(ann.page.locator(".scoreboard .score")).to_have_text(
        [*map(str, sorted(scores.values())), "–", "–"]
    )

    cy.close()
    expect(ann.page.locator(".sign.away")).to_contain_text("Cy is away.")
    ann.button("Let the computer finish").click()
    play_box(bob)
    expect(ann.table).to_have_attribute("data-phase", "over")
    expect(ann.page.locator(".own .place")).to_have_text(str(ann.state()["game"]["places"]["p1"]))
    assert not re.search("(Bob|Cy|[D-N]) rolls", ann.page.locator("#announcements").text_content())
    updates = [frame for frame in frames if frame["type"] == "update"]
    assert updates
    assert all("patch" in update and "state" not in update for update in updates)


def test_two_phones_and_a_computer_play_staked_rounds_together_one_of_them_over_http(phones):
    ann, bob = phones(), phones()
    bob.page.route_web_socket("**/ws/**", lambda socket: socket.close())
    bob.join(
        ann.host("Ann", format=TOGETHER | {"rounds": 2}, stakes={"round": 5}, rules={"start": [5, 6, 7]}),
        "Bob",
    )
    ann.command("add_computer", level="hard")
    ann.start()
    play_game(ann, bob)

    for phone in ann, bob:
        for player in ann.state()["players"]:
            balance = f"{player['balance']:+}".replace("-", "\N{MINUS SIGN}").replace("+0", "0")
            expect(phone.page.locator(f"tr[data-player='{player['id']}'] .net")).to_have_text(balance)
    rolls = [event for event in bob.api(f"/tables/{bob.code}/games/1")["events"] if event["type"] == "rolled"]
    own = {f"p2:{roll['n']}": roll["dice"] for roll in rolls if roll["player"] == "p2"}
    assert bob.page.evaluate("JSON.parse(localStorage['shutbox.witness'])[0].rolls") == own


def test_a_cup_says_what_is_at_stake_who_is_out_and_where_you_came(phones):
    ann, bob = phones(), phones()
    bob.join(ann.host("Ann", real_dice=True, format=TOGETHER | {"kind": "cup"}), "Bob")
    ann.command("add_players", names=["Cy", "Di"])
    ann.start()
    expect(bob.page.locator(".slate")).to_contain_text("The best 2 go through")
    score_round(ann, Ann=[2], Bob=[8], Cy=[3], Di=[9])

    expect(bob.page.locator(".result .exits")).to_have_text("Bob and Di are out of the cup")
    expect(bob.page.locator(".signs")).to_have_text("Bob is out of this game.")
    expect(ann.page.locator(".result")).to_contain_text("You are still in!")
    ann.page.reload()
    expect(ann.page.locator(".score-makes")).to_have_text("Ann wins round 1 with 2.")
    expect(ann.page.locator(".slate")).to_contain_text("The final")
    expect(bob.page.locator(".actions")).to_have_text(re.compile("Still playing: (Ann and Cy|Cy and Ann)"))
    score_round(ann, Ann=[5], Cy=[4])
    expect(bob.page.locator(".verdict h2")).to_have_text("Cy wins!")
    expect(bob.page.locator(".verdict")).to_contain_text("You came 3rd of 4")
    expect(bob.page.locator(".scoreboard bdi")).to_have_text(["Cy", "Ann", "Bob", "Di"])
    assert_accessible(bob.page)


def test_a_draw_goes_to_a_tie_break_which_is_named_as_the_reason(phones):
    ann = phones()
    ann.host("Ann", real_dice=True, format=TOGETHER | {"tie_break": True})
    ann.command("add_players", names=["Bob", "Cy"])
    ann.start()
    score_round(ann, Ann=[7], Bob=[3, 4], Cy=[9])
    expect(ann.page.locator(".result")).to_contain_text("A draw, so there is a tie-break.")
    expect(ann.page.locator(".slate")).to_contain_text("Tie-break")
    score_round(ann, Ann=[5], Bob=[2])
    expect(ann.page.locator(".verdict")).to_contain_text("Bob wins!The lowest score in the tie-break: 2")
    expect(ann.page.locator(".verdict")).to_contain_text("You came 2nd of 3")


def test_the_winner_stands_when_the_last_seats_of_a_knockout_pass_the_limit_together(phones):
    ann = phones()
    ann.host("Ann", real_dice=True, format=TOGETHER | {"kind": "knockout", "limit": 10})
    ann.command("add_players", names=["Bob", "Cy"])
    ann.start()
    expect(ann.page.locator(".slate")).to_contain_text("out at 10")
    score_round(ann, Ann=[6], Bob=[7], Cy=[8, 9])
    expect(ann.page.locator(".result .exits")).to_have_text("Cy is out, at 10 or more")
    expect(ann.page.locator("#announcements")).to_contain_text("Cy is out, at 10 or more")
    score_round(ann, Ann=[5], Bob=[6])

    expect(ann.page.locator(".verdict")).to_contain_text("all reached 10. The lowest total wins: 11")
    expect(ann.page.locator(".scoreboard .out bdi")).to_have_text(["Bob", "Cy"])
