from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.book.files import LISTED, ROWS, UNTIDY, as_csv, as_xlsx
from tests.browser.book_pages import open_book
from tests.imports.reader import SHEETS
from tests.support.pages import assert_accessible, assert_fits

LEAGUE = [("Bob", "7.5"), ("Zoë", "7"), ("Ann", "6"), ("Cy", "5.5")]
GRID = "Name,13/03/2026,20/03/2026,27/03/2026\nAnn,12,5,15\nZoë,7,,14\nBob,12,9,3\nCy,20,0,15\n"


@pytest.fixture
def ann(phones):
    phone = phones()
    open_book(phone, phone.host("Ann"), "/league/import")
    return phone


def choose(page, data):
    data = data.encode() if isinstance(data, str) else data
    page.locator("input[type=file]").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": data}
    )


def expect_league(page, rows, section="#would-follow"):
    expect(page.locator(f"{section} tbody th > bdi")).to_have_text([name for name, _points in rows])
    expect(page.locator(f"{section} tbody .points")).to_have_text([points for _name, points in rows])


def add(phone, rows=LEAGUE, label="Add to the league"):
    expect_league(phone.page, rows)
    phone.button(label).click()
    expect_league(phone.page, rows, "#league")


def again(phone, data):
    choose(open_book(phone, phone.code, "/league/import"), data)


def test_a_file_is_shown_then_stored_and_can_be_taken_back(ann):
    page = ann.page
    choose(page, UNTIDY)
    expect(page.locator(".import-names button")).to_have_text(["Zoë", "Bob", "Cy"])
    expect(page.locator("#marked s")).to_have_text(["Friday league"])
    assert_fits(page)
    assert_accessible(page)
    assert [player["name"] for player in ann.state()["players"]] == ["Ann"]
    add(ann)

    open_book(ann, ann.code, "/league/import")
    ann.button("Take back").click()
    ann.button("Take it back").click()
    expect(ann.button("Take back")).to_have_count(0)
    assert [player["name"] for player in ann.state()["players"]] == ["Ann"]


@pytest.mark.parametrize(
    ("sheet", "asks", "field", "answer"),
    [
        ("week-numbers.csv", "date of week 1?", "Date", "2026-03-13"),
        ("no-year.csv", "Which year", "Year", "2026"),
    ],
)
def test_what_a_sheet_does_not_say_is_asked_once(ann, sheet, asks, field, answer):
    page, text = ann.page, (SHEETS / sheet).read_text()
    choose(page, text)
    expect(page.locator("#question")).to_contain_text(asks)
    expect(ann.button("Add to the league")).to_have_count(0)
    assert_fits(page)
    assert_accessible(page)
    page.locator("#question").get_by_label(field, exact=True).fill(answer)
    ann.button("Use this").click()
    expect(page.locator("#outcome")).to_contain_text("from 13 Mar 2026 to 27 Mar 2026")
    add(ann)

    again(ann, text + "Di,,,30\n")
    expect(page.locator("#outcome")).to_contain_text("1 new result.")
    ann.button("Start afresh").click()
    expect(page.locator("#question")).to_contain_text(asks)


def test_a_date_and_an_encoding_are_settled_by_a_tap_each(ann):
    choose(page := ann.page, "date,name,score\n03/04/2026,Ann,3\n03/04/2026,Věra,4".encode("cp1250"))
    ann.button("Věra").click()
    expect(page.locator("#marked .asked")).to_have_text("03/04/2026")
    page.locator("#question").get_by_role("button", name="Apr").click()
    expect(page.locator("#outcome")).to_contain_text("from 3 Apr 2026")
    add(ann, [("Ann", "2"), ("Věra", "1")])


def test_a_tap_changes_a_row_a_tab_or_a_name_and_can_be_undone(ann):
    page = ann.page
    lines = [line.split(",") for line in GRID.replace("Ann", "Annie").splitlines()]
    choose(
        page,
        as_xlsx(
            Scores=[*lines, ["Landlord", 30, 2, 40]], Cup=[["Name", "03 Apr 2026"], ["Bob", 1], ["Cy", 2]]
        ),
    )
    for _ in range(2):
        ann.button("6 Scores").click()
        assert_fits(page)
        page.get_by_role("dialog").get_by_role("button", name="Left out").click()
        expect(page.locator("#marked s")).to_have_text(["Landlord", "30", "2", "40"])
        ann.button("Undo").click()
    ann.button("6 Scores").click()
    page.get_by_role("dialog").get_by_role("button", name="Left out").click()
    ann.button("Cup").click()
    expect(page.locator("#marked")).to_contain_text("03 Apr 2026")
    page.get_by_label("Read this tab").click()
    expect(page.locator("#outcome")).to_contain_text("11 new results.")
    ann.button("Annie").click()
    page.get_by_role("dialog").get_by_role("button", name="Ann", exact=True).click()
    expect(ann.button("Annie is Ann")).to_be_visible()
    add(ann)


def test_a_mended_file_shows_what_goes_and_replaces_the_first(ann):
    choose(page := ann.page, GRID.replace("Bob", "Bbo"))
    add(ann, [("Bbo", "7.5"), *LEAGUE[1:]])
    again(ann, GRID)
    expect(page.locator("#outcome")).to_contain_text("3 earlier results go.")
    expect(page.locator(".as-read .bad")).to_contain_text(["Bbo"] * 3)
    add(ann, label="Replace the earlier import")


def test_last_years_file_becomes_a_past_season_with_one_tap_after_its_name(ann):
    back = ROWS[-1][0] - (datetime.now(UTC).date() - timedelta(400))
    choose(page := ann.page, as_csv([LISTED[0], *([day - back, *rest] for day, *rest in ROWS)]))
    page.get_by_label("The season’s name").press_sequentially(" but one")
    add(ann)
    expect(page.get_by_role("main")).to_contain_text("but one")
    assert ann.api(f"/tables/{ann.code}/league")["rows"] == []


def test_a_wide_sheet_fits_a_phone_from_right_to_left_and_its_cells_stay_text(phones):
    phone = phones(locale="ar")
    page = open_book(phone, phone.host("ليلى"), "/league/import")
    choose(page, GRID + "<b>أحمد</b>,8,30,9\n")
    expect(page.locator("#would-follow tbody tr")).to_have_count(5)
    expect(page.locator("#marked td.as-names").last).to_have_text("<b>أحمد</b>")
    assert_fits(page)
    edge, names = (page.locator(f"#marked tbody {part}").first.bounding_box() for part in ("th", "td"))
    assert edge["x"] > names["x"]
    page.locator("#outcome .big").click()
    expect(page.locator("#league")).to_contain_text("<b>أحمد</b>")
    expect(open_book(phone, phone.code, "/league/teams").get_by_role("main")).to_contain_text("<b>أحمد</b>")
