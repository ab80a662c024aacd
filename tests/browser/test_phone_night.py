"""Planning a night, following it on a phone, and closing it."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.support.pages import answer, assert_accessible, assert_fits, confirm, play_game, press

ZONE = "America/New_York"


def open_from_form(phone):
    phone.button("Open the table").click()
    expect(phone.table).to_have_attribute("data-phase", "lobby")
    phone.code = phone.page.url[-6:]
    return phone.state()


def table_tab(phone):
    phone.button("Host").click()
    panel = phone.page.get_by_role("dialog")
    press(panel, "Table")
    return panel


def test_a_weekly_pub_night_with_an_entry_is_planned_from_the_hosts_form_in_the_hosts_zone(phones):
    ann = phones(timezone_id=ZONE).visit("/host")
    page = ann.page
    page.get_by_label("Your name").fill("Ann")
    expect(page.get_by_label("Run the night by itself")).to_have_count(0)
    page.get_by_role("radio", name="A pub crowd").check()
    page.get_by_label("Run the night by itself").check()
    page.get_by_label("Every week").check()
    page.get_by_label("Counted in").select_option("£")
    page.get_by_label("Entry for the night").fill("2")
    page.get_by_label("Start later").check()
    page.get_by_label("Starts").fill("2020-01-01T19:30")
    ann.button("Open the table").click()
    expect(page.get_by_role("alert")).to_have_text("Those last orders have already passed.")

    day = datetime.now(ZoneInfo(ZONE)) + timedelta(days=3)
    starts = day.replace(hour=21, minute=30, second=0, microsecond=0)
    page.get_by_label("Starts").fill(f"{starts:%Y-%m-%dT%H:%M}")
    page.get_by_label("Last orders").fill("00:30")
    assert_accessible(page)
    assert_fits(page)
    state = open_from_form(ann)
    night = state["night"]
    times = [at.timestamp() * 1000 for at in (starts, starts + timedelta(hours=3))]
    assert [night[key] for key in ("starts_at", "ends_at", "weekly", "zone")] == [*times, True, ZONE]
    assert state["settings"]["stakes"]["night"] == 200
    expect(page.locator(".night-next")).to_have_text(
        re.compile(r"The night starts on .*21:30\. You are in\.")
    )
    expect(page.get_by_text("£2.00 to enter the night")).to_be_visible()
    calendar = page.get_by_role("link", name="Add to calendar")
    expect(calendar).to_have_attribute("href", f"/api/v1/tables/{ann.code}/night.ics")

    confirm(table_tab(ann), "Cancel the plan")
    expect(page.locator(".night-next")).to_have_count(0)
    assert ann.state()["night"] is None


def test_a_phone_says_when_the_next_game_is_and_closing_the_night_shows_its_prizes_first(phones):
    ann, bob = phones(), phones()
    stakes = {"night": 200, "unit": "£", "decimals": 2, "kitty": 25}
    settings = {"rules": {"start": [5, 6, 7]}, "format": {"play": "together", "tie_break": True}}
    bob.join(ann.host("Ann", stakes=stakes, **settings), "Bob")
    press(panel := table_tab(ann), "Plan a night")
    panel.get_by_label("Each break").select_option("15 minutes")
    assert_accessible(ann.page)
    assert_fits(ann.page)
    press(panel, "Save")
    expect(panel.get_by_role("button", name="Close the night")).to_be_visible()
    press(panel, "Close")

    line = bob.page.locator(".night-next")
    expect(line).to_have_text(re.compile(r"Next game at \d+:\d\d\. You are in\.\d+:\d\d"))
    bob.command("sit_out")
    expect(line).to_contain_text("You are not in.")
    bob.command("sit_in")
    ann.command("pause", on=True)
    expect(line).to_have_text("The next game waits for the pause to end. You are in.")
    ann.button("Resume").click()
    ann.start()
    play_game(ann, bob)
    expect(line).to_contain_text("Next game at")
    expect(bob.page.locator("[data-pool=night]")).to_have_text("Night pool £4.00 £3.00 to 1st")
    assert_accessible(bob.page)
    assert_fits(bob.page)

    ann.command("configure", settings={"stakes": {"prizes": [60, 40]}})
    latecomer = phones().visit(f"/t/{ann.code}").page.locator(".stake")
    expect(latecomer).to_contain_text("goes to the kitty first.")
    expect(latecomer).not_to_contain_text("60%")  # The night's pool keeps the prizes that it opened with.

    state = ann.state()
    leaders = [p["name"] for p in state["players"] if state["tonight"]["places"].get(p["id"]) == 1]
    prizes = [f"{name} gets £{3 / len(leaders):.2f}." for name in leaders]
    press(panel := table_tab(ann), "Close the night")
    expect(panel.locator(".consequences li")).to_have_text([*prizes, "The kitty gets £1.00."])
    assert not ann.state()["night"]["over"]
    answer(panel, "Close the night")
    champion = re.compile(f"{' and '.join(leaders)} (is champion|are champions) of the night!")
    expect(bob.page.locator(".champion")).to_have_text(champion)
    expect(bob.page.locator("#announcements")).to_contain_text(champion)
    press(panel, "Players")
    expect(panel.locator(".host-player bdi")).to_have_text(["Ann", "Bob"])

    ann.command("configure", settings={"stakes": {"night": 0}})
    ann.command("start")
    bob.move()
    ann.command("end_game")
    expect(bob.page.locator(".verdict")).to_be_visible()
    expect(bob.page.locator(".champion")).to_have_count(0)


def test_friends_online_get_the_hosts_note_and_its_link(phones):
    ann = phones().visit("/host")
    page = ann.page
    page.get_by_label("Your name").fill("Ann")
    page.get_by_role("radio", name="Friends online").check()
    page.get_by_label("A note for everyone").fill("<b>Cameras on</b>")
    page.get_by_label("A link, such").fill("http://meet.example/abc")
    ann.button("Open the table").click()
    expect(page.get_by_role("alert")).to_contain_text("https://")
    page.get_by_label("A link, such").fill(" meet.example/abc ")
    open_from_form(ann)

    bob = phones().join(ann.code, "Bob")
    note = bob.page.locator(".host-note")
    expect(note).to_have_text("<b>Cameras on</b> meet.example")
    expect(note.get_by_role("link")).to_have_attribute("href", "https://meet.example/abc")
    assert_accessible(bob.page)
    assert_fits(bob.page)
    press(panel := table_tab(ann), "A note for everyone")
    for label in "A note for everyone", "A link":
        panel.get_by_role("textbox", name=label).fill("")
    press(panel, "Save")
    expect(note).to_have_count(0)
