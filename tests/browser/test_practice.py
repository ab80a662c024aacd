"""Daily practice, and learning from one's own games."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.pages import assert_accessible, assert_fits


def answer(page, move):
    if move["dice"]:
        page.get_by_role("button", name=["One die", "Two dice"][move["dice"] - 1], exact=True).click()
        return
    for tile in move["tiles"]:
        page.locator(f".puzzle .tile[data-tile='{tile}']").click()
    page.locator("[data-action=answer]").click()


def open_on(phone, moment):
    phone.page.clock.set_fixed_time(moment)
    phone.visit("/practice")
    return phone.api(f"/practice?day={moment.date()}")["positions"]


def answer_best(page, positions):
    for puzzle in positions:
        answer(page, puzzle["answers"][0]["move"])
        expect(page.locator(".grade")).to_have_text("That is the best move.")
        page.locator("[data-action=next]").click()


def test_a_days_practice_is_graded_and_the_streak_goes_on_the_next_day(phones):
    phone, now = phones(timezone_id="UTC"), datetime.now(UTC)
    page = phone.page
    first, *rest = open_on(phone, now)
    expect(page.locator("h2")).to_have_text("Position 1 of 5")
    assert_accessible(page)
    assert_fits(page)
    answer(page, first["tempting"])
    expect(page.locator(".grade")).not_to_have_attribute("data-grade", "best")
    expect(page.locator(".move-best strong")).to_have_text(
        " + ".join(map(str, first["answers"][0]["move"]["tiles"]))
    )
    expect(page.locator(".reason")).to_contain_text("best move")
    assert_accessible(page)

    page.reload()  # It gives no second go.
    expect(page.locator("h2")).to_have_text("Position 2 of 5")
    answer_best(page, rest)
    expect(page.locator("h2")).to_have_text("Best moves: 4 of 5")
    phone.button("Copy your result").click()
    _title, squares, *lines = page.evaluate("getSelection().toString()").strip().split("\n")
    assert squares[0] != squares[1:2] == "🟩"
    assert lines == ["Best moves: 4 of 5", "Streak: 1 day", f"{phone.server.pub_url}/practice"]
    assert_accessible(page)
    assert_fits(page)

    tomorrow = open_on(phone, now + timedelta(days=1))
    expect(page.locator(".streak")).to_have_text("Streak: 1 day")
    answer_best(page, tomorrow)
    expect(page.locator(".streak")).to_have_text("Streak: 2 days")
    assert phone.context.cookies() == []


def test_a_day_that_was_begun_can_be_finished_after_midnight(phones):
    phone = phones(timezone_id="UTC")
    page, late = phone.page, datetime.now(UTC).replace(hour=23, minute=57)
    *first, last = open_on(phone, late)
    answer_best(page, first)
    after_midnight = late + timedelta(minutes=4)
    page.clock.set_fixed_time(after_midnight)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("h2")).to_have_text("Position 5 of 5")
    todays = open_on(phone, after_midnight)
    answer_best(page, [last])
    expect(page.locator(".streak")).to_have_text("Streak: 1 day")
    phone.button("Today’s practice").click()
    answer_best(page, todays)
    expect(page.locator(".streak")).to_have_text("Streak: 2 days")


def test_a_missed_day_ends_the_streak_and_the_longest_is_remembered(phones):
    phone, now = phones(timezone_id="UTC"), datetime.now(UTC)
    last = str(now.date() - timedelta(days=2))
    kept = {"day": last, "moves": [], "finished": last, "streak": 6, "longest": 6}
    phone.visit("/rules").page.evaluate(
        "(kept) => localStorage['shutbox.practice'] = JSON.stringify(kept)", kept
    )
    answer_best(phone.page, open_on(phone, now))
    expect(phone.page.locator(".streak")).to_have_text("Streak: 1 day")
    expect(phone.page.locator(".day-result")).to_contain_text("Your longest streak is 6 days.")


def test_a_mistake_from_a_real_game_is_shown_retried_and_drilled(phones):
    phone = phones()
    page = phone.page
    phone.visit("/practice#mistakes")
    expect(page.locator("#practice")).to_contain_text("Nothing to drill yet.")

    # One die is allowed from the first roll here, and is the worse choice whatever it shows.
    code = phone.host("Ann", rules={"start": [1, 2, 3, 4, 5, 6]})
    phone.start()
    phone.command("roll", step=phone.state()["turn"]["step"], dice=1)
    phone.command("stand_in", step=phone.state()["turn"]["step"])
    expect(page.locator(".lesson .move-other strong")).to_have_text("one die")
    lesson = page.locator(".lesson").inner_text()

    phone.visit(f"/t/{code}/games/1")
    expect(page.locator(".lesson")).to_have_text(lesson, use_inner_text=True)
    expect(page.locator(".lesson .move-best")).to_be_in_viewport(ratio=1)
    expect(page.locator(".accounts table")).to_be_hidden()
    phone.button("Try it again").click()
    answer(page, {"dice": 1})
    phone.button("Have another go").click()
    answer(page, {"dice": 2})
    expect(page.locator(".grade")).to_have_text("That is the best move.")
    assert_accessible(page)
    phone.button("Done").click()

    phone.visit("/practice#mistakes")
    for dice in (1, 2):
        expect(page.locator("h2")).to_have_text("1 mistake to put right")
        answer(page, {"dice": dice})
        phone.button("Carry on").click()
    page.reload()
    expect(page.locator("#practice")).to_contain_text("You have put all your past mistakes right.")
