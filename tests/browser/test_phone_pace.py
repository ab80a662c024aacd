"""A pace that people can follow, and taps that do only what was meant. These phones run at real speed."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import open_table

# No roll of two dice can pay a lone 1, so each turn is one roll.
HOPELESS = {"start": [1], "one_die": "never"}
WATCH_THE_DICE = """() => {
    window.moments = [];
    new MutationObserver(() => moments.push({
        at: performance.now(),
        rolling: !!document.querySelector(".dice.rolling"),
        said: document.querySelector(".playing .caption")?.textContent ?? "",
        lying: !!document.querySelector(".playing .dice:not(.rolling, .spent)"),
    })).observe(document.body, {subtree: true, childList: true, attributes: true});
}"""
# Every seat throws twice in the same instant, and the last throw ends the round.
A_CROWD_THROWS = """async (count) => {
    const { Pacer } = await import(new URL("../table/pacer.js", document.querySelector("[type=module]").src));
    const seats = Array.from({length: count}, (_, place) => `p${place + 1}`);
    const each = (value) => Object.fromEntries(seats.map((seat) => [seat, value]));
    let state = {
        settings: {format: {play: "together"}}, game: {totals: each(0), standing: {marks: {}}},
        last_round: null,
        round: {seats, scores: {}, boxes: {}}, turn: null, turns: each({open: [1, 3], roll: null}),
    };
    const over = {round: null, game: {over: true, standing: {marks: {}}}};
    window.shown = [];
    const pacer = new Pacer(state, (view) => shown.push({at: performance.now(), view}));
    const add = (change, ...events) =>
        pacer.add({before: state, state: (state = {...state, ...change}), events});
    for (const player of seats) {
        const turn = (open, roll) => ({turns: {...state.turns, [player]: {open, roll}}});
        add(turn([1, 3], [1, 2]), {type: "rolled", player, dice: [1, 2]});
        add(turn([1], null), {type: "shut", player, tiles: [3]});
    }
    for (const player of seats) {
        const { [player]: _, ...turns } = state.turns;
        const { scores, boxes } = state.round;
        const round = {seats, scores: {...scores, [player]: 1}, boxes: {...boxes, [player]: [1]}};
        const ending = {type: "turn_ended", player, open: [1], reason: "no_way"};
        const events = [{type: "rolled", player, dice: [6, 6]}, ending];
        if (Object.keys(turns).length) add({turns, round}, ...events);
        else add({turns, ...over, last_round: round}, ...events, {type: "round_ended"});
    }
}"""
FIRST_SHOWN = """() => Object.keys(shown[0].view.boxes).map((seat) => [
    (view) => view.boxes[seat].dice?.[0] === 1 && !view.boxes[seat].tumbling,
    (view) => view.boxes[seat].open.length === 1,
    (view) => view.boxes[seat].ending,
    (view) => view.state.round?.scores[seat] ?? view.result,
    (view) => view.result,
].map((holds) => shown.find(({view}) => holds(view)).at - shown[0].at))"""


@pytest.fixture
def phone(phones):
    return phones(brisk=False)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def keep_tapping(phone, locator, until):
    """Tap one spot, three times a second, and a few more times once `until` shows."""
    spot, more = middle(locator), 3
    for _ in range(100):
        phone.page.touchscreen.tap(*spot)
        phone.page.wait_for_timeout(300)
        if not (more := more - until.count()):
            return
    pytest.fail("It never came.")


def test_every_roll_of_two_computers_lands_and_rests_before_its_tiles_drop(phone, server):
    rules, equal_turns = {"start": [2, 3, 4, 5, 6, 7]}, {"equal_turns": True}
    (host,) = open_table(
        server, "Ann", computers=["easy", "hard"], pace_ms=900, rules=rules, format=equal_turns
    )
    host.do("sit_out")
    phone.visit(f"/t/{host.code}").button("Just watch").click()
    phone.page.evaluate(WATCH_THE_DICE)
    host.do("start")
    host.wait_for(lambda state: state["game"]["over"])
    expect(phone.table).to_have_attribute("data-phase", "over")

    moments, rests = phone.page.evaluate("moments"), []
    for place, moment in enumerate(moments[1:], 1):
        if moments[place - 1]["rolling"] and not moment["rolling"]:
            rests.append(next(later for later in moments[place:] if not later["lying"])["at"] - moment["at"])
    assert len(rests) == sum(event["type"] == "rolled" for event in host.events)
    assert min(rests) >= 800
    for place, moment in enumerate(moments):
        if re.search(r"shuts \d", moment["said"]) and moment["said"] != moments[place - 1]["said"]:
            gone = next(later for later in moments[place:] if later["said"] != moment["said"])
            assert gone["at"] - moment["at"] >= 400


def test_two_hundred_boxes_each_keep_their_own_pace_and_the_result_waits_for_them_all(phone):
    phone.page.clock.install()
    phone.host("Ann")
    phone.page.clock.pause_at(phone.page.evaluate("Date.now() / 1000 + 5"))
    phone.page.evaluate(A_CROWD_THROWS, 200)
    phone.page.clock.run_for(10_000)

    seats = phone.page.evaluate(FIRST_SHOWN)
    assert len(seats) == 200
    for landed, paid, stuck, scored, result in seats:
        assert 600 <= landed <= 800
        assert 800 <= paid - landed <= 1000
        assert paid < stuck < scored <= result < 5000
    assert phone.page.evaluate("shown.length") < 20


def test_tapping_roll_through_the_last_roll_leaves_the_result_and_its_box(phone):
    phone.host("Ann", rules=HOPELESS)
    phone.start()
    phone.button("Roll").click(trial=True)
    keep_tapping(phone, phone.button("Roll"), until=phone.page.locator(".verdict"))

    assert phone.state()["game"]["number"] == 1
    (roll,) = (event for event in phone.api(f"/tables/{phone.code}/games/1")["events"] if "dice" in event)
    verdict = phone.page.locator(".verdict .tray")
    expect(verdict).to_have_text(f"Ann scores 1No way to make {sum(roll['dice'])}.Personal best: 1")
    expect(verdict.locator(".die")).to_have_count(2)
    expect(phone.page.locator(".verdict .tiles")).to_have_attribute("aria-label", "Open tiles: 1")
    phone.button("Play again").click()
    expect(phone.table).to_have_attribute("data-phase", "roll")


@pytest.mark.parametrize("play", ["turns", "together"])
def test_a_shared_phone_asks_to_be_passed_on_and_a_tapping_thumb_rolls_for_nobody_else(phone, play):
    code = phone.host("Ann", rules=HOPELESS, format={"play": play})
    phone.api(f"/tables/{code}/players", {"name": "Bob"})
    phone.page.reload()
    phone.start()
    phone.button("Roll").click(trial=True)
    keep_tapping(phone, phone.button("Roll"), until=phone.page.get_by_text("Pass the phone to Bob"))

    assert phone.state()["round"]["scores"] == {"p1": 1}
    phone.button("Roll as Bob").click()
    expect(phone.page.locator(".verdict h2")).to_have_text("A draw: Ann and Bob")


def test_a_double_tap_at_a_real_box_has_one_effect(phone):
    def double_tap(name, then):
        phone.button(name).click(trial=True)
        spot = middle(phone.button(name))
        # The second tap comes the moment that the screen has changed, however slow the server.
        phone.page.touchscreen.tap(*spot)
        phone.page.touchscreen.tap(*spot)
        phone.page.get_by_text(then).wait_for()
        phone.page.touchscreen.tap(*spot)
        phone.command("lock", on=False)

    def score(*tiles):
        phone.command("score", step=phone.state()["turn"]["step"], open=tiles)

    phone.host("Ann", real_dice=True, format={"rounds": 2})
    phone.command("add_players", names=["Bob", "Cy"])
    phone.start()
    score(4)
    score(5)
    expect(phone.page.get_by_text("that Cy left open")).to_be_visible()
    double_tap("Undo score", then="that Bob left open")
    assert phone.state()["round"]["scores"] == {"p1": 4}
    score(5)
    score(6)
    double_tap("Confirm the round", then="that Bob left open")
    expect(phone.page.locator(".score-pad .tile:not(.shut)")).to_have_count(0)
    assert phone.state()["round"]["scores"] == {}


@pytest.mark.parametrize("lost", ["commands", "updates?*"])
def test_a_roll_whose_answer_is_lost_shows_a_sign_within_three_seconds_and_goes_on(phone, lost):
    held = []
    phone.page.clock.install()
    phone.page.route_web_socket("**/ws/**", lambda socket: socket.close())
    phone.host("Ann")
    phone.start()
    expect(phone.table).to_have_attribute("data-phase", "roll")
    phone.page.route(f"**/{lost}", lambda route, _request: held.append(route))
    if lost != "commands":
        with phone.page.expect_request(f"**/{lost}"):
            phone.command("lock", on=True)
    phone.page.clock.pause_at(phone.page.evaluate("Date.now() / 1000 + 2"))
    phone.page.locator("[data-action=roll]").dispatch_event("click")
    phone.page.wait_for_timeout(500)
    phone.page.clock.run_for(2900)

    expect(phone.page.locator(".reconnecting")).to_have_text("No answer yet. Trying again…")
    phone.page.route(f"**/{lost}", lambda route: route.continue_())
    held[-1].continue_()
    phone.page.clock.resume()
    expect(phone.table).to_have_attribute("data-phase", "pay")
    expect(phone.page.locator(".reconnecting")).to_have_count(0)
    assert sum("dice" in event for event in phone.api(f"/tables/{phone.code}/games/1")["events"]) == 1
