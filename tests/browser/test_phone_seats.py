"""Getting, keeping and giving up a place at the table."""

import time

from playwright.sync_api import expect

from tests.support.pages import assert_accessible, assert_fits, play_game

WEEK = 7 * 24 * 3600


def signs(phone):
    return phone.page.locator(".signs")


def statuses(phone):
    return {player["name"]: player["status"] for player in phone.state()["players"]}


def host_with_bob_away(phones):
    ann, bob = phones(), phones()
    bob.join(ann.host("Ann"), "Bob")
    seat = ann.page.locator(".seats li").last
    expect(seat).to_have_text("Bob")
    bob.page.close()
    expect(seat).to_have_text("Bob away")
    return ann


def test_a_name_that_is_taken_is_asked_for_again(phones):
    dave, other = phones(), phones()
    code = dave.host("O'Neil")
    for name in " o'neil ", "O’NEIL":
        other.visit(f"/t/{code}").page.get_by_label("Your name").fill(name)
        other.button("Sit in").click()
        expect(other.page.locator("#name-error")).to_contain_text("name")
        assert "409" in other.errors.pop()
    assert_accessible(other.page)
    assert_fits(other.page)
    assert statuses(dave) == {"O'Neil": "seated"}


def test_names_are_shown_as_typed_and_several_can_share_a_phone(phones):
    names = ["Zoë", "李明", "O'Brien", "🎲", "<b>Al</b>", "=1+1"]
    zoe = phones()
    zoe.host(names[0], format={"equal_turns": True})
    for name in names[1:]:
        zoe.button("Menu").click()
        zoe.page.get_by_role("dialog").get_by_role("button", name="Add a player on this phone").click()
        zoe.page.get_by_label("Their name").fill(name)
        zoe.button("Sit in").click()
        expect(zoe.page.locator(".seats li").last).to_have_text(f"{name} you")
    zoe.start()
    expect(zoe.page.locator(".scoreboard bdi")).to_have_text(names)
    step = zoe.state()["turn"]["step"]
    zoe.command("stand_in", step=step)
    expect(zoe.page).to_have_title("🎲 Your turn, 李明 · Shutbox")
    zoe.move()
    expect(zoe.page.locator("#announcements")).to_contain_text("李明 rolls")


def test_a_regular_is_known_after_three_weeks_with_no_script_storage(phones):
    ann, bob = phones(), phones()
    bob.join(ann.host("Ann"), "Bob")
    payee, payer = (player["id"] for player in ann.state()["players"])
    ann.command("correct", debit=payer, credit=payee, amount=30, note="Last month")
    bob.page.evaluate("localStorage.clear()")
    lasting = [cookie for cookie in bob.context.cookies() if cookie["expires"] > time.time() + 3 * WEEK]
    assert all(cookie["httpOnly"] for cookie in lasting if cookie["name"] == "shutbox_phone")

    later = phones()
    later.context.add_cookies(lasting)
    later.visit(f"/t/{ann.code}")
    expect(later.page.locator(".seats li", has_text="you")).to_have_text("Bob you\N{MINUS SIGN}30")


def test_a_watcher_can_sit_in_and_is_told_when_they_will_play(phones):
    ann, bob = phones(), phones()
    code = ann.host("Ann", format={"rounds": 2})
    ann.start()
    ann.move()
    bob.visit(f"/t/{code}").button("Just watch").click()
    expect(bob.page.locator(".slate h2")).to_have_text("Ann is at the box")
    assert_accessible(bob.page)
    bob.button("Take a seat").click()
    bob.page.get_by_label("Your name").fill("Bob")
    bob.button("Sit in").click()
    expect(signs(bob)).to_have_text("Bob plays from the next round.")


def test_a_player_can_sit_out_come_back_and_leave(phones):
    ann, bob = phones(), phones()
    bob.join(ann.host("Ann", stakes={"round": 5}), "Bob")
    bob.button("Menu").click()
    expect(bob.button("Sit out")).to_be_visible()
    assert_accessible(bob.page)
    assert_fits(bob.page)
    bob.button("Sit out").click()
    expect(signs(bob)).to_contain_text("Bob is sitting out.")
    bob.button("Sit in").click()
    expect(bob.page.get_by_role("dialog")).to_contain_text("5 points a round")
    bob.page.get_by_role("dialog").get_by_role("button", name="Sit in").click()
    expect(signs(bob)).to_be_empty()
    bob.button("Menu").click()
    bob.button("Leave").click()
    expect(ann.page.locator(".seats li")).to_have_count(1)
    assert statuses(ann) == {"Ann": "seated", "Bob": "left"}


def test_the_host_is_offered_to_sit_out_those_who_are_away(phones):
    ann = host_with_bob_away(phones)
    ann.button("Start").click()
    ann.button("Sit them out and start").click()
    expect(ann.table).to_have_attribute("data-phase", "roll")
    assert statuses(ann) == {"Ann": "seated", "Bob": "sitting_out"}


def test_the_host_can_start_with_those_who_are_away(phones):
    ann = host_with_bob_away(phones)
    ann.start()
    expect(ann.page.locator(".scoreboard tbody th").last).to_have_text("Bob next, away")


def test_the_host_can_pause_and_hand_a_turn_to_the_computer(phones):
    ann, bob = phones(), phones()
    bob.join(ann.host("Ann", format={"equal_turns": True}), "Bob")
    ann.start()
    ann.command("pause", on=True)
    expect(signs(bob)).to_have_text("The game is paused.")
    expect(ann.table).to_have_attribute("data-phase", "wait")
    ann.button("Resume").click()
    ann.play_turn()
    ann.button("Let the computer finish this turn").click()
    expect(bob.table).to_have_attribute("data-phase", "over")
    assert len(ann.state()["last_round"]["scores"]) == 2


def test_a_link_moves_a_seat_only_after_a_tap(phones):
    old, new = phones(), phones()
    code = old.host("Ann")
    new.visit(f"/t/{code}#pass={old.command('seat_pass')['pass']}")
    expect(new.button("Take the seat")).to_be_visible()
    new.page.goto(new.page.url.replace("#", "?browser#"))  # As "Open in browser" does, from a chat.
    old.command("lock", on=False)  # The old phone still has its say.
    new.button("Take the seat").click()
    expect(new.page.locator(".seats li")).to_have_text("Ann you, host")
    expect(old.page.get_by_text("This phone no longer has a place at the table.")).to_be_visible()
    assert "#" not in new.page.url


def test_the_page_follows_a_new_code_and_says_when_the_table_has_gone(phones):
    ann = phones()
    code = ann.host("Ann")
    ann.command("change_code")
    expect(ann.page.locator(".code")).not_to_have_text(code)
    ann.code = ann.page.locator(".code").text_content()
    assert ann.page.url.endswith(f"/t/{ann.code}")
    ann.page.wait_for_function("() => document.querySelector('.invite img').naturalWidth > 0")
    ann.command("delete_table")
    expect(ann.page.get_by_text("This table has closed")).to_be_visible()


def test_the_start_link_salts_and_starts_once(phones):
    ann = phones().visit("/")
    ann.code = ann.api("/tables", {"name": "Ann"})["code"]
    ann.visit(f"/t/{ann.code}#start")
    play_game(ann)
    ann.page.reload()
    expect(ann.button("Play again")).to_be_visible()
    assert len(ann.api(f"/tables/{ann.code}/games/1")["salts"]) == 1


def test_a_reaction_reaches_the_table_and_mute_is_remembered(phones):
    ann, bob = phones(), phones()
    bob.join(ann.host("Ann"), "Bob")
    bob.button("React").click()
    with ann.page.expect_event("console", lambda message: message.text == "🍺Bob"):
        ann.page.evaluate(
            """const bubbles = document.querySelector(".bubbles");
            const tell = () => console.log(bubbles.textContent);
            new MutationObserver(tell).observe(bubbles, {childList: true});"""
        )
        bob.button("Raise a glass").click()
    bob.button("Mute").click()
    bob.page.reload()
    expect(bob.button("Mute")).to_have_attribute("aria-pressed", "true")
