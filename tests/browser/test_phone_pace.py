"""Taps that do only what was meant. These phones run at real speed; tests/scripts checks the pacing."""

import pytest
from playwright.sync_api import expect

# No roll of two dice can pay a lone 1, so each turn is one roll.
HOPELESS = {"start": [1], "one_die": "never"}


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


def test_a_roll_whose_answer_is_lost_shows_a_sign_within_three_seconds_and_goes_on(phone):
    held = []
    phone.page.clock.install()
    phone.page.route_web_socket("**/ws/**", lambda socket: socket.close())
    phone.host("Ann")
    phone.start()
    expect(phone.table).to_have_attribute("data-phase", "roll")
    phone.page.route("**/commands", lambda route, _request: held.append(route))
    phone.page.clock.pause_at(phone.page.evaluate("Date.now() / 1000 + 2"))
    with phone.page.expect_request("**/commands"):
        phone.page.locator("[data-action=roll]").dispatch_event("click")
    phone.page.clock.run_for(2900)

    expect(phone.page.locator(".reconnecting")).to_have_text("No answer yet. Trying again…")
    phone.page.route("**/commands", lambda route: route.continue_())
    held[-1].continue_()
    phone.page.clock.resume()
    expect(phone.table).to_have_attribute("data-phase", "pay")
    expect(phone.page.locator(".reconnecting")).to_have_count(0)
    assert sum("dice" in event for event in phone.api(f"/tables/{phone.code}/games/1")["events"]) == 1
