"""What a file does not say is asked, with its cell, and each answer leads to the right results."""

import re
from datetime import date

import pytest

from tests.book.files import ACROSS, LISTED, ROWS, SEASON, as_csv, as_xlsx
from tests.imports.reader import GAMES, SHEETS, reading, results
from tests.imports.test_layouts import DATES, DOWN, FIRST, GRID, SECOND, listed

HEAD = "date,name,score\n"
PLAIN = as_csv(LISTED).decode()
ACROSS_TEXT = f"Name,{DATES}\n{GRID}"
PAIRS = "Name,13/03/2026,,20/03/2026,,27/03/2026,\n"
RUNNING = PAIRS + "Ann,12,12,5,17,15,32\nZoë,7,7,,7,14,21\nBob,12,12,9,21,3,24\nCy,20,20,0,20,15,35"
PLACES = PAIRS + "Ann,12,2,5,2,15,3\nZoë,7,1,,,14,2\nBob,12,2,9,3,3,1\nCy,20,4,0,1,15,3"
NO = "No, leave it out"

SETTLED = {
    "no year": ((SHEETS / "no-year.csv").read_bytes(), [2026]),
    "no year, in figures": (f"Name,13/3,20/3,27/3\n{GRID}", [2026]),
    "a year only once": (f"Name,13 Mar 2026,20 Mar,Fri 27th March\n{GRID}", [2026]),
    "weeks": ((SHEETS / "week-numbers.csv").read_bytes(), [FIRST]),
    "bare weeks": (f"Name,1,2,3\n{GRID}", [FIRST]),
    "weeks down": ("Week,Ann,Zoë,Bob,Cy\n1,12,7,12,20\n2,5,,9,0\n3,15,14,3,15", [FIRST]),
    "weeks in a list": (listed("Week,Name,Score", lambda d, n, x: [d.day // 7 + 3, n, x]), [FIRST]),
    "a tab for each week": (
        as_xlsx(
            **{f"Week {n}": [["Name", "Score"], *each.items()] for n, each in enumerate(SEASON.values(), 1)}
        ),
        [FIRST],
    ),
    "bare days": (as_xlsx(March=[["Name", 13, 20, 27], *(row[:4] for row in ACROSS[1:])]), [2026]),
    "the year first": (as_csv(LISTED, dates="%y-%m-%d"), "2026-03-13"),
    "a slip in a date": (ACROSS_TEXT.replace("20/03/2026", "20/33/2026"), ["2026-03-20"]),
    "a night with a name": (
        ACROSS_TEXT.replace("20/03/2026", "Quiz night"),
        "They are scores",
        ["2026-03-20"],
    ),
    "a word for an absence": (ACROSS_TEXT.replace("7,,", "7,Spain,"), "They did not play"),
    "a word for a shut box": (ACROSS_TEXT.replace(",0,", ",shut,"), [0]),
    "a blank for an absence": (PLAIN + "2026-03-20,Zoë,\n", "A blank means"),
    "a slip in a score": (PLAIN.replace(",20\n", ",2.0.\n"), ["20"]),
    "an error for a name": (PLAIN + "2026-03-27,#N/A,4\n", "Leave out row 13"),
    "a sum with no label": (ACROSS_TEXT + ",51,14,47\n", "Leave out row 6"),
    "a row twice": (PLAIN + "2026-03-27,Cy,15\n", "Leave out row 13"),
    "a pot": (ACROSS_TEXT + "Pot,8,6,8\n", NO),
    "a sum in another language": (ACROSS_TEXT + "Yhteensä,51,14,47\n", NO),
    "a sum on top": (f"Name,{DATES}\nAlle,51,14,47\n{GRID}", NO),
    "a sum for each date": (
        HEAD
        + "".join(
            f"{d},{n},{x}\n" for d, s in SEASON.items() for n, x in [*s.items(), ("All", sum(s.values()))]
        ),
        NO,
    ),
    "a count": (ACROSS_TEXT + "Heads,4,3,4\n", NO),
    "the least": (ACROSS_TEXT + "To beat,7,0,3\n", NO),
    "the most": (ACROSS_TEXT + "Max,20,9,15\n", NO),
    "a mean": (ACROSS_TEXT + "Par,13,5,12\n", NO),
    "a running sum": (ACROSS_TEXT + "Tally,51,65,112\n", NO),
    "so much a head": (ACROSS_TEXT + "Takings,20,15,20\n", NO),
    "something under the total": (ACROSS_TEXT + "Total,51,14,47\nPints,31,8,19\n", NO),
    "teams' sums": (
        f"Name,{DATES}\nAnn,12,5,15\nZoë,7,,14\nBob,12,9,3\nReds,31,14,32\nCy,20,0,15",
        NO,
    ),
    "a sum beside names on top": (
        "Date,Ann,Zoë,Bob,Cy,All\n13/03/2026,12,7,12,20,51\n20/03/2026,5,,9,0,14\n27/03/2026,15,14,3,15,47",
        NO,
    ),
    "a running total under each date": (RUNNING, "Leave them out"),
    "a place under each date": (PLACES, "Leave them out"),
    "a total under a date": (f"Date,Ann,Zoë,Bob,Cy\n{DOWN}31/03/2026,32,21,24,35", "Leave them out"),
    "noughts for a night to come": (f"Date,Ann,Zoë,Bob,Cy\n{DOWN}03/04/2026,0,0,0,0", "Leave them out"),
    "teams' sums at the end": (ACROSS_TEXT + "Reds,19,5,29\nBlues,32,9,18", NO, NO),
    "a second table": (f"{ACROSS_TEXT}\nName,{DATES}\nAnn,2,2,1\nZoë,4,,3", "Leave out this row and"),
    "unknown headings": (listed("Päivä,Pelaaja,Pisteet", lambda *row: row), "Pisteet"),
    "points beside an unknown heading": (listed("Date,Name,Left,Points", lambda *row: [*row, 2]), "Left"),
    "two scores": (listed("date,name,score,Score", lambda *row: [*row, 2]), "score"),
    "a name with and without its accent": (PLAIN.replace("Zoë,14", "Zoe,14"), "Yes, Zoë"),
    "a name with a stray quote": (PLAIN.replace("Bob,9", '"Bob,9'), "Yes, Bob"),
    "subs on the same dates": (
        as_xlsx(Scores=ACROSS, Subs=[ACROSS[0][:4], *([row[0], 2, 2, 2] for row in ACROSS[1:])]),
        "Leave out “Subs”",
    ),
    "last year's tab": (
        as_xlsx(Now=LISTED, Then=[LISTED[0], *([d.replace(year=2025), n, x] for d, n, x in ROWS)]),
        "Leave out “Then”",
    ),
    "a tab for each team": (
        as_xlsx(Reds=ACROSS[:3], Blues=[ACROSS[0], *ACROSS[3:]]),
        "Both, as the same games",
    ),
    "a tab with no date": (
        as_xlsx(Early=LISTED[:8], Last=[["name", "score"], *(row[1:] for row in LISTED[8:])]),
        [date(2026, 3, 27)],
    ),
}


@pytest.mark.parametrize("case", SETTLED)
def test_an_answer_gives_the_season(case):
    assert results(*SETTLED[case]).games == GAMES


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (HEAD + "03/04/2026,Al,1", r"Row 2: “03/04/2026” is ambiguous.* \(Cell A2.\)"),
        (HEAD + "26-03-13,Al,1", "Row 2: “26-03-13” is ambiguous"),
        (HEAD + "13/04/2026,Al,1\n04/14/2026,Al,1", "Row 3: “04/14/2026” has the month first"),
        (HEAD + "31/02/2026,Al,1", "Row 2: “31/02/2026” is not a date"),
        (HEAD + "March 2026,Al,1", "Row 2: “March 2026” is not a date"),
        (HEAD + ",Bo,2\n2026-03-13,Al,1", "Row 2: “Bo” has no date"),
        (HEAD + "2026-03-13,Al,1\n\n13 Mar 2026,AL,2", "Row 4: “AL” is in one game twice"),
        (HEAD + "2026-03-13,Al,twelve", r"Row 2: “twelve” is not a score.*C2"),
        (HEAD + "2026-03-13,Al,1.000", "Row 2: “1.000” is not a score"),
        (HEAD + "2026-03-13,Al,-3", "Row 2: “-3” is not a score"),
        (HEAD + '2026-03-13,Al,3\n2026-03-13,Bo,"', 'Row 3: “"” is not a score'),
        (HEAD + "2026-03-13,Al,12,5", "Row 2: “5” is under no heading"),
        (HEAD + "2026-03-13,Al,", "Row 2: “Al” has no score"),
        (HEAD + "2026-03-13,,4", "Row 2: “4” has no name"),
        (HEAD + "2026-03-13,Al,4\n2026-03-14,Al.,4", "Row 3: “Al.” is also in the file"),
        (HEAD + f"2026-03-13,{'x' * 33},4", "Row 2: “x+” is not a name"),
        ("date,name,score,team\n2026-03-13,Al,4,A\n2026-03-14,Al,4,B", "Row 3: “B” is a second team"),
        ("date,name,score,Score\n2026-03-13,Al,4,5", "Which numbers are the scores"),
        ("date,name,Round 1,Round 2,Total\n2026-03-13,Al,4,5,9", "Which numbers are the scores"),
        ("date,name,place\n2026-03-13,Al,1", "Which numbers are the scores"),
        ("name,13 Mar 2026,13 Mar 2026\nAl,1,\nBo,,2", "Row 3: “2” has no date of its own"),
        ("name,date\nAl,2026-03-13", "No scores were found"),
        ("date,score\n2026-03-13,4", "No names were found"),
        ("name,score\nAl,4", "Row 2: No date was found"),
        ("name,13 Mar 2026,20 Mar\nAl,1,2", "Row 1: “20 Mar” has no year"),
        (f"Name,{DATES}\nAnn,12,17,32\nZoë,7,9,21\nBob,12,21,24\nCy,20,22,35", "like running totals"),
        (f"Name,{DATES}\n{GRID}Total Recall,3,8,9", "Row 6: “Total Recall” looks like a sum"),
        ('date;name;score;pub\n13/03/26;Al;3;"x\n13/03/26,Al,4,"', "a row of results inside one cell"),
        (as_xlsx(Early=LISTED, Late=[["date", "score"], [FIRST, 3]]), "No names were found in “Late”"),
        (HEAD, "no results"),
        ("", "no results"),
    ],
)
def test_what_is_unclear_is_asked_with_its_row_and_cell(text, says):
    found = reading(text)
    assert found.results is None
    assert re.search(says, str(found.question))


def test_a_refusal_names_the_sheet():
    data = as_xlsx(Notes=[["Ask Ann"]], Scores=[["Name", FIRST], ["Al", "#DIV/0!"], ["Bo", 3]])
    assert re.fullmatch(
        r"Row 2: “#DIV/0!” is not a score.* \(Cell B2 of the sheet “Scores”.\)", str(reading(data).question)
    )


@pytest.mark.parametrize(("order", "day"), [("dmy", date(2026, 4, 3)), ("mdy", date(2026, 3, 4))])
def test_the_order_of_a_date_can_be_given_and_leaves_iso_dates_alone(order, day):
    games = results(f"{HEAD}03/04/2026,Al,1\n2026-01-02,Al,2", dates=order).games
    assert [key[0] for key in games] == [day, date(2026, 1, 2)]


@pytest.mark.parametrize("days", ["04-Sep,18-Dec,08-Jan", "08-Jan,18-Dec,04-Sep"])
def test_a_season_with_no_year_runs_on_into_the_next(days):
    text = f"Name,{days}\nAl,1,2,1"
    assert reading(text).question.blank.proposed == "2025"
    assert sorted(day for day, _game in results(text, [2025]).games) == [
        date(2025, 9, 4),
        date(2025, 12, 18),
        date(2026, 1, 8),
    ]


def test_a_name_that_comes_again_can_be_a_further_game():
    text = HEAD + "2026-03-13,Al,1\n2026-03-13,Bo,2\n2026-03-13,Al,4\n2026-03-13,Bo,3"
    assert results(text, "Yes").games == {(FIRST, "1"): {"Al": 1, "Bo": 2}, (FIRST, "2"): {"Al": 4, "Bo": 3}}


def test_two_divisions_can_play_their_own_games_on_one_date():
    data = as_xlsx(
        Upper=[["Name", FIRST], ["Al", 1], ["Bo", 2]], Lower=[["Name", FIRST], ["Cy", 3], ["Di", 4]]
    )
    assert list(results(data, "Both, as separate").games.values()) == [{"Al": 1, "Bo": 2}, {"Cy": 3, "Di": 4}]


@pytest.mark.parametrize(("answer", "more"), [("Yes", {"Cy": "Blues"}), ("No", {})])
def test_a_blank_team_is_asked_about_where_it_could_be_either(answer, more):
    text = "Name,Team,13/03/2026\nAl,Reds,1\nBo,Blues,2\nCy,,4"
    assert results(text, answer).teams == {"Al": "Reds", "Bo": "Blues"} | more


def test_what_looks_like_a_sum_is_a_player_if_the_owner_or_the_table_says_so():
    text = ACROSS_TEXT + "Pot,8,6,8"
    for found in (results(text, "Yes, a player"), results(text, tabs={"": {"lines": {"6": "scores"}}})):
        assert found.games[SECOND, "1"]["Pot"] == 6


def test_the_owners_marks_overrule_every_guess():
    text = "Who,Score,Where,x\nAl,1,Crown,2026-03-13\nBo,2,Swan,2026-03-13\nCy,9,Bell,2026-03-13"
    lines = {"A": "teams", "C": "names", "4": "left_out"}
    found = results(text, tabs={"": {"lines": lines}})
    assert (found.games, found.teams) == (
        {(FIRST, "1"): {"Crown": 1, "Swan": 2}},
        {"Crown": "Al", "Swan": "Bo"},
    )
    turned = results(
        "Date,Score,Total\n2026-03-13,3,4", tabs={"": {"lines": {"1": "names", "B": "scores", "C": "scores"}}}
    )
    assert turned.games == {(FIRST, "1"): {"Score": 3, "Total": 4}}
