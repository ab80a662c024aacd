"""Games played through the table page, as players play them."""

import re
from itertools import count

from playwright.sync_api import expect

from tests.support.pages import assert_accessible, assert_fits, play_game, play_until

POUNDS = {"round": 50, "unit": "£", "decimals": 2}


def pounds(pence):
    return f"{'−' if pence < 0 else '+' if pence else ''}£{abs(pence) / 100:.2f}"


def announcements(phone):
    return phone.page.locator("#announcements p").all_text_contents()


def record(phone, number=1):
    return phone.api(f"/tables/{phone.code}/games/{number}")


def events(phone, kind, number=1):
    return [event for event in record(phone, number)["events"] if event["type"] == kind]


def test_two_phones_and_a_computer_play_three_staked_rounds_on_plain_http(phones):
    ann, bob = phones(), phones(390, 844)
    code = ann.host("Ann", format={"rounds": 3}, stakes=POUNDS)
    bob.visit(f"/t/{code}")
    expect(bob.page.locator(".stake")).to_contain_text("the most you can lose in a round is £1.00")
    assert not bob.page.evaluate("isSecureContext")
    bob.join(code, "Bob")
    ann.button("Add a computer").click()
    ann.page.get_by_role("button", name="Hard").click()
    expect(bob.page.locator(".seats li")).to_have_count(3)
    ann.start()
    play_game(ann, bob)

    state = ann.state()
    assert state["last_round"]["number"] == 3
    assert sum(player["balance"] for player in state["players"]) == 0
    for phone in ann, bob:
        for player in state["players"]:
            cell = phone.page.locator(f"tr[data-player='{player['id']}'] .net")
            expect(cell).to_have_text(pounds(player["balance"]))
    assert_accessible(ann.page)
    assert_fits(ann.page)
    ann.button("Play again").click()
    expect(bob.page.locator(".slate")).to_contain_text("Round 1 of 3")


def test_each_phone_salts_the_game_and_keeps_what_it_saw(phones):
    ann, bob = phones(), phones()
    bob.join(ann.host("Ann", format={"equal_turns": True}), "Bob")
    kept = "JSON.parse(localStorage['shutbox.witness'])"
    bob.page.wait_for_function(f"() => {kept}[0].salt")
    ann.start()
    play_game(ann, bob)

    game = record(ann)
    rolls = {str(roll["n"]): roll["dice"] for roll in events(ann, "rolled")}
    seen = [phone.page.evaluate(f"{kept}[0]") for phone in (ann, bob)]
    assert sorted(each["salt"] for each in seen) == sorted(game["salts"])
    assert [(each["commitment"], each["rolls"]) for each in seen] == [(game["commitment"], rolls)] * 2
    bob.page.wait_for_function(f"() => {kept}[1]?.salt")
    assert bob.page.evaluate(f"{kept}[1].salt") not in game["salts"]


def test_a_tug_is_played_to_its_end(phones):
    ann, bob = phones(), phones()
    bob.join(ann.host("Ann", format={"kind": "tug"}, rules={"start": [3, 4, 7]}), "Bob")
    ann.start()
    expect(bob.page.locator(".rope")).to_have_text("3 open0 shut")
    expect(bob.page.locator(".scoreboard tbody")).to_have_text(re.compile("Ann.*shuts.*Bob.*opens"))
    assert_accessible(bob.page)
    play_game(ann, bob)

    state = ann.state()
    (winner,) = (player["name"] for player in state["players"] if player["id"] in state["game"]["winners"])
    for phone in ann, bob:
        expect(phone.page.locator(".verdict h2")).to_have_text(f"{winner} wins!")


def test_two_seats_on_seven_are_shown_a_draw(phones):
    ann, bob = phones(), phones()
    bob.join(ann.host("Ann", real_dice=True, stakes={"round": 5}), "Bob")
    ann.start()
    for left_open in [7], [3, 4]:
        ann.command("score", step=ann.state()["turn"]["step"], open=left_open)
    ann.command("confirm_round", step=ann.state()["round"]["confirm_step"])

    for phone in ann, bob:
        expect(phone.page.locator(".verdict h2")).to_have_text("A draw: Ann and Bob")
        expect(phone.page.locator(".verdict")).to_contain_text("The lowest score: 7")
        expect(phone.page.locator(".scoreboard tbody tr", has_text="draw")).to_have_count(2)


def test_a_screen_reader_hears_each_roll_and_change_of_turn_once(phones):
    ann, bob = phones(), phones()
    bob.join(ann.host("Ann", format={"equal_turns": True}), "Bob")
    ann.start()
    ann.move()
    expect(bob.page.locator("#announcements")).to_contain_text("Ann rolls")
    with bob.page.expect_websocket() as reconnected:
        bob.page.evaluate("dispatchEvent(new Event('online'))")
    reconnected.value.wait_for_event("framereceived")
    play_game(ann, bob)

    heard = announcements(bob)
    names = {player["id"]: player["name"] for player in ann.state()["players"]}
    rolls = [(names[roll["player"]], str(sum(roll["dice"]))) for roll in events(ann, "rolled")]
    assert re.findall(r"^(\w+) rolls .*?(\d+)\.$", "\n".join(heard), re.MULTILINE) == rolls
    turns = [line.partition(".")[0] for line in heard if re.match("Your turn|.* is at the box", line)]
    assert turns == ["Ann is at the box", "Your turn"]


def test_no_result_shows_before_its_dice_have_landed(phones):
    # No roll can pay a lone 1 with two dice, so the first roll ends the game.
    ann = phones(brisk=False, reduced_motion="no-preference")
    ann.host("Ann", rules={"start": [1], "one_die": "never"})
    ann.start()
    ann.page.evaluate(
        """() => {
            window.moments = [];
            const note = () => moments.push({
                rolling: !!document.querySelector(".dice.rolling"),
                over: !!document.querySelector(".verdict"),
                words: document.body.textContent,
            });
            new MutationObserver(() => setTimeout(note))
                .observe(document.body, {subtree: true, childList: true, attributes: true});
        }"""
    )
    ann.button("Roll").click()
    expect(ann.page.locator(".verdict")).to_be_visible()

    moments = ann.page.evaluate("moments")
    landed = max(place for place, moment in enumerate(moments) if moment["rolling"]) + 1
    assert not any(re.search("scores|No way|Ann rolls", moment["words"]) for moment in moments[:landed])
    total = sum(events(ann, "rolled")[0]["dice"])
    assert f"No way to make {total}. Ann scores 1." in moments[landed]["words"]
    assert not moments[landed]["over"]


def test_a_game_can_be_joined_and_played_by_keyboard_alone(phones):
    ann, bob = phones(), phones(1280, 720, has_touch=False)
    code = ann.host("Ann", format={"equal_turns": True})
    bob.code, keyboard = code, bob.page.keyboard
    name = bob.visit(f"/t/{code}").page.get_by_label("Your name")
    expect(name).to_be_visible()
    for _ in range(5):
        keyboard.press("Tab")
    expect(name).to_be_focused()
    keyboard.type("Bob\n")
    expect(ann.page.locator(".seats li")).to_have_count(2)
    ann.start()
    ann.play_turn()

    expect(bob.table).to_have_attribute("data-phase", "roll")
    for presses in count():
        if bob.phase == "over":
            break
        assert presses < 30
        step = bob.table.get_attribute("data-step")
        for key in ["Enter"] if bob.phase == "roll" else bob.state()["turn"]["ways"][0]:
            keyboard.press(str(key))
        expect(bob.table).not_to_have_attribute("data-step", step)
    assert len(ann.state()["last_round"]["scores"]) == 2


def test_twelve_tiles_fit_a_small_phone(phones):
    ann = phones()
    ann.host("Ann", rules={"tiles": 12, "scoring": "digital"}, format={"kind": "race"}, stakes=POUNDS)
    assert_fits(ann.page)
    assert_accessible(ann.page)
    ann.start()
    ann.move()
    expect(ann.page.locator("button.tile")).to_have_count(12)
    for part in ".slate", ".box", ".actions":
        expect(ann.page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert_fits(ann.page)
    assert_accessible(ann.page)


def test_a_hint_values_every_way_and_undo_gives_the_roll_back(phones):
    ann = phones()
    ann.host("Ann")
    ann.start()
    ann.move()
    turn = ann.state()["turn"]
    payable = ann.page.locator(".tile.payable .flap-number").all_text_contents()
    assert set(map(int, payable)) == {tile for way in turn["ways"] for tile in way}
    expect(ann.page.locator(".scoreboard .chance")).to_contain_text("%")

    ann.button("Hint").click()
    expect(ann.page.locator(".hint")).to_contain_text("Chance of shutting the box")
    expect(ann.page.locator(".hint li", has_text="%")).to_have_count(len(turn["ways"]))
    assert_accessible(ann.page)
    ann.page.locator(".hint .best").click()
    expect(ann.table).to_have_attribute("data-phase", "roll")
    ann.button("Undo").click()
    expect(ann.page.locator(".tray .caption")).to_contain_text(str(sum(turn["roll"])))
    expect(ann.page.locator(".tile.shut")).to_have_count(0)


def test_one_die_is_offered_only_when_the_rules_allow_it(phones):
    ann = phones()
    ann.host("Ann")
    ann.start()
    expect(ann.page.locator("[data-action=roll]")).to_have_text(["Roll"])
    ann.host("Ann", rules={"start": [1, 2, 3, 4, 5, 6]})
    ann.start()
    expect(ann.page.locator("[data-action=roll]")).to_have_text(["One die", "Two dice"])
    ann.move()
    expect(ann.page.locator(".die")).to_have_count(1)


def test_a_race_shows_the_chance_of_winning_the_game(phones):
    ann = phones()
    ann.host("Ann", format={"kind": "race", "limit": 1}, rules={"start": [7]})
    ann.command("add_computer", level="easy")
    ann.start()
    # For the round it would be 51 and 49, since the first box to be shut takes it.
    expect(ann.page.locator(".scoreboard td.chance")).to_have_text(["50%", "50%"])


def test_a_knockout_shows_the_totals_and_who_is_out(phones):
    ann = phones()
    ann.host("Ann", format={"kind": "knockout", "limit": 5}, rules={"start": [1, 6], "one_die": "never"})
    ann.command("add_computer", level="easy")
    ann.start()
    expect(ann.page.locator(".slate")).to_contain_text("Round 1, out at 5")
    play_until([ann], lambda: ann.phase == "over")

    game = ann.state()["game"]
    for player, total in game["totals"].items():
        expect(ann.page.locator(f"tr[data-player='{player}'] .total")).to_have_text(str(total))
    expect(ann.page.locator(".scoreboard .out")).to_have_count(len({*game["out"]} - {*game["winners"]}))
