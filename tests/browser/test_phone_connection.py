"""The table page on bad Wi-Fi."""

from playwright.sync_api import expect

from tests.support.client import call
from tests.support.pages import play_game


class Wifi:
    """Stands between a phone's sockets and the server, and can lose what passes either way."""

    def __init__(self, phone):
        self.up = self.down = True
        phone.page.route_web_socket("**/ws/**", self._connect)

    def _connect(self, socket):
        server = socket.connect_to_server()

        socket.on_message(lambda message: self.up and server.send(message))
        server.on_message(lambda message: self.down and socket.send(message))


def rolls(phone):
    game = phone.api(f"/tables/{phone.code}/games/1")
    return [event["dice"] for event in game["events"] if event["type"] == "rolled"]


def expect_roll_to_pay(phone, roll):
    expect(phone.table).to_have_attribute("data-phase", "pay")
    expect(phone.page.locator(".dice")).to_have_attribute("aria-label", f"Dice: {roll[0]} and {roll[1]}")


def test_a_phone_wakes_and_reloads_to_the_same_seat_and_roll(phones):
    ann = phones()
    ann.page.clock.install()
    wifi = Wifi(ann)
    ann.host("Ann")
    ann.start()
    ann.move()
    (roll,) = rolls(ann)

    wifi.up = wifi.down = False
    ann.page.route("**/updates?*", lambda route: route.continue_() if wifi.up else None)
    for _ in range(2):
        ann.page.clock.fast_forward("01:00")
    expect(ann.page.locator(".reconnecting")).to_be_attached()
    wifi.up = wifi.down = True
    ann.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(ann.page.locator(".reconnecting")).to_have_count(0)
    expect_roll_to_pay(ann, roll)
    ann.page.reload()
    expect_roll_to_pay(ann, roll)


def test_roll_tapped_twice_and_in_two_tabs_is_one_roll(phones):
    ann = phones()
    wifi = Wifi(ann)
    ann.host("Ann")
    ann.start()
    expect(ann.table).to_have_attribute("data-phase", "roll")
    other_tab = ann.context.new_page()
    other_tab.goto(ann.page.url)

    wifi.down = False
    other_tab.get_by_role("button", name="Roll", exact=True).evaluate(
        "(roll) => [roll.click(), roll.click()]"
    )
    expect(other_tab.locator(".table")).to_have_attribute("data-phase", "pay")
    ann.page.locator("[data-action=roll]").dispatch_event("click")
    wifi.down = True
    ann.page.evaluate("dispatchEvent(new Event('online'))")

    expect_roll_to_pay(ann, rolls(ann)[0])
    assert len(rolls(ann)) == 1


def test_a_guest_whose_join_is_never_answered_still_gets_the_seat(phones, server):
    ann, bob = phones(), phones()

    def lose_the_answer(route):
        request = route.request
        headers = request.all_headers() | {"Host": server.pub_url.removeprefix("http://")}
        assert (
            call(server, f"/tables/{ann.code}/players", request.post_data_json, headers=headers).status == 201
        )
        route.abort()

    bob.page.route("**/players", lose_the_answer)
    bob.join(ann.host("Ann"), "Bob")
    assert [player["name"] for player in ann.state()["players"]] == ["Ann", "Bob"]
    assert "net::ERR_FAILED" in bob.errors.pop()


def test_a_phone_that_drops_on_its_turn_is_shown_as_away_and_comes_back_to_its_roll(phones):
    ann, bob = phones(), phones()
    bob.join(ann.host("Ann", clock_s=60), "Bob")
    ann.start()
    expect(bob.page.get_by_role("timer")).to_be_visible()
    ann.page.goto("about:blank")
    expect(bob.page.locator(".signs")).to_have_text("Ann is away.")

    ann.visit(f"/t/{ann.code}")
    assert rolls(ann) == []
    expect(ann.table).to_have_attribute("data-phase", "roll")


def test_a_phone_that_slept_through_a_change_of_code_finds_its_table(phones):
    ann, bob = phones(), phones()
    wifi = Wifi(bob)
    bob.join(ann.host("Ann"), "Bob")
    wifi.down = False
    ann.command("change_code")
    expect(ann.page.locator(".code")).not_to_have_text(ann.code)
    wifi.down = True
    bob.page.evaluate("dispatchEvent(new Event('online'))")
    expect(bob.page.locator(".code")).to_have_text(ann.page.locator(".code").text_content())
    expect(bob.table).to_have_attribute("data-joined", "true")
    bob.errors[:] = [error for error in bob.errors if "404" not in error]


def test_play_goes_on_over_http_where_websockets_are_blocked(phones):
    ann, bob = phones(), phones()
    bob.page.route_web_socket("**/ws/**", lambda socket: socket.close())
    bob.join(ann.host("Ann", format={"equal_turns": True}), "Bob")
    expect(ann.page.locator(".seats li").last).to_have_text("Bob")
    ann.start()
    play_game(ann, bob)
    assert len(ann.state()["last_round"]["scores"]) == 2
    expect(bob.page.locator(".verdict h2")).to_have_text(ann.page.locator(".verdict h2").text_content())


def test_the_page_says_when_the_server_is_away_and_comes_back_by_itself(phones, start_server):
    server = start_server()
    ann = phones(on=server)
    ann.host("Ann")
    ann.start()
    expect(ann.table).to_have_attribute("data-phase", "roll")
    server.kill()
    expect(ann.page.locator(".reconnecting")).to_be_visible()
    ann.button("Roll").click()
    server.start()

    expect(ann.table).to_have_attribute("data-phase", "pay")
    expect(ann.page.locator(".reconnecting")).to_have_count(0)
    assert len(rolls(ann)) == 1
    ann.errors[:] = [error for error in ann.errors if "net::" not in error and "WebSocket" not in error]
