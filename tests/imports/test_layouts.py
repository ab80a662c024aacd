"""One season, kept in the ways that landlords keep one. Each must be read with no question."""

import re
from datetime import date
from itertools import chain, zip_longest

import pytest

from tests.book.files import ACROSS, LISTED, ROWS, SEASON, UNTIDY, as_csv, as_xlsx
from tests.imports.reader import GAMES, SHEETS, reading, results

FIRST, SECOND, THIRD = SEASON
NAMES = ("Ann", "Zoë", "Bob", "Cy")
GRID = "Ann,12,5,15\nZoë,7,,14\nBob,12,9,3\nCy,20,0,15\n"
DATES = "13/03/2026,20/03/2026,27/03/2026"
DOWN = "13/03/2026,12,7,12,20\n20/03/2026,5,,9,0\n27/03/2026,15,14,3,15\n"


def listed(head, line, **options):
    """`line` makes a row from a date, a name and a score."""
    return as_csv([head.split(","), *(line(*row) for row in ROWS)], **options)


def nightly(night):
    """`night` makes the rows of one date from it and its scores."""
    return as_csv([row for day, scores in SEASON.items() for row in night(day, scores)], dates="%d/%m/%Y")


def once(day, name, score, mark=""):
    return [day if name == next(iter(SEASON[day])) else mark, name, score]


WAYS = {
    "plain": as_csv(LISTED),
    "untidy": UNTIDY,
    "tabs in UTF-16": as_csv(LISTED, "\t", "utf-16"),
    "bars": as_csv(LISTED, " | "),
    "old Mac line ends": as_csv(LISTED, ", ", line_end="\r"),
    "Excel's line for the separator": b"sep=;\n" + as_csv(LISTED, ";"),
    "decimal commas": listed("date,name,score", lambda d, n, x: [d, n, f"{x},00"], separator=";"),
    "month first": as_csv(LISTED, dates="%m/%d/%y"),
    "two-digit years": as_csv(LISTED, dates="%d-%m-%y"),
    "in words": as_csv(LISTED, ";", dates="%A, %B %dth %Y"),
    "short words": as_csv(LISTED, dates="%a %d-%b-%y"),
    "no separators in dates": as_csv(LISTED, dates="%Y%m%d"),
    "with a time": as_csv(LISTED, dates="%d/%m/%Y 20:30"),
    "with a zone": as_csv(LISTED, dates="%Y-%m-%dT20:30:00+01:00"),
    "in German": as_csv([["Datum", "Spieler", "Punkte"], *ROWS], ";", dates="%d. März %Y"),
    "in Spanish": as_csv(LISTED, dates="viernes %d de marzo de %Y"),
    "in French": as_csv([["Date", "Joueur", "Résultat"], *ROWS], dates="ven. %d mars %Y"),
    "serial dates": listed("date,name,score", lambda d, n, x: [(d - date(1899, 12, 30)).days, n, f"{x}.0"]),
    "serial dates across": "Name,46094,46101,46108\n" + GRID,
    "no headings": as_csv(ROWS),
    "a sum below": as_csv([*LISTED, ["Total", "", 112]]),
    "a title with numbers": b"Season,2026\nStake,2\nPlayers,4\n\n" + as_csv(LISTED),
    "notes below": as_csv(LISTED) + b"\nNext game 03/04/2026\nAsk Dave about the cup\n",
    "more columns": listed(
        "#,Week,Date,Pub,Name,Score,Paid", lambda d, n, x: [1, d.day, d, "Crown", n, x, 2]
    ),
    "points beside the score": listed("Date,Name,Points,Score", lambda d, n, x: [d, n, 3, x]),
    "a round for each night": listed("Round,Date,Name,Score", lambda d, n, x: [d.day, d, n, x]),
    "a player's number": listed("Player,Name,Date,Score", lambda d, n, x: [len(n), n, d, x]),
    "dittoed dates": listed("Date,Name,Score", lambda *row: once(*row, '"')),
    "dittos on both sides": listed("Date,Name,Score,Pub", lambda *row: [*once(*row, '"'), '"']),
    "a stray quote": listed("Date,Name,Score,Notes", lambda d, n, x: [d, n, x, '"good' if x < 8 else ""]),
    "a note of two lines": listed("Date,Name,Score,Notes", lambda d, n, x: [d, n, x, '"Late,\nagain"']),
    "a name written once": as_csv(
        [
            ["Name", "Date", "Score"],
            *(["" if d > FIRST else n, d, x] for d, n, x in sorted(ROWS, key=lambda row: row[1])),
        ]
    ),
    "a date above each night": nightly(lambda day, scores: [[day], *scores.items(), []]),
    "a date and headings above each night": nightly(
        lambda day, scores: [[f"Week {day.day // 7} - {day}"], ["Name", "Score"], *scores.items(), []]
    ),
    "a labelled date above each night": nightly(
        lambda day, scores: [["Date:", day], ["Player", "Score"], *scores.items(), ["Total", 99]]
    ),
    "a date in each corner": nightly(lambda day, scores: [[day, "Score"], *scores.items()]),
    "a date on a row of its own": b"Date,Name,Score\n"
    + nightly(lambda day, scores: [[day], *(["", *each] for each in scores.items())]),
    "headings for each night": nightly(
        lambda day, scores: [["Date", "Name", "Score"], *([day, *each] for each in scores.items())]
    ),
    "a total for each night": b"Date,Name,Score\n"
    + nightly(lambda day, scores: [*([day, *each] for each in scores.items()), [day, "Total", 99]]),
    "nights side by side": "13/03/2026,,,20/03/2026,,,27/03/2026\nName,Score,,Name,Score,,Name,Score\n"
    "Ann,12,,Ann,5,,Zoë,14\nZoë,7,,Bob,9,,Ann,15\nBob,12,,Cy,0,,Bob,3\nCy,20,,,,,Cy,15\n",
    "across": as_csv(ACROSS, encoding="utf-8-sig", dates="%d/%m/%Y"),
    "a date in the title": as_csv([["Exported", date(2026, 4, 1)], *ACROSS, ["Total", 1, 2, 3, 6]]),
    "a blank corner": f",{DATES}\n{GRID}",
    "a corner that says Date": f"Date,{DATES}\n{GRID}",
    "weeks over dates": f",Wk 1,Wk 2,Wk 3\nName,{DATES}\n{GRID}",
    "weeks under dates": f"Date,{DATES}\nWeek,1,2,3\n{GRID}",
    "pubs under dates": f"Name,{DATES}\nVenue,Crown,Swan,Crown\n{GRID}",
    "pubs over dates": f",Crown,Swan,Bell\nName,{DATES}\n{GRID}",
    "weeks still to come": f"Name,{DATES},03/04/2026,10/04/2026\n{GRID}Di\n",
    "someone who never came": f"Name,{DATES}\nDi,-,abs,DNP\n{GRID}",
    "places and figures at the sides": f"Pos,Name,{DATES},Total,Avg,Best\n1,Ann,12,5,15,32,10.67,5\n"
    "2,Zoë,7,-,14,21,10.5,7\n3,Bob,12,9,3,24,8,3\n4,Cy,20,0,15,35,11.67,0\n",
    "figures below": f"Name,{DATES}\n{GRID}\nAverage,12.75,4.67,11.75\nMoyenne,12.05,4.11,11.10\n"
    "Best score,7,0,3\nNo. of players,4,3,4\nChampion,Zoë,Cy,Bob\nNotes,,snow,\n",
    "a sum with no heading": f"Name,{DATES},\nAnn,12,5,15,32\nZoë,7,,14,21\nBob,12,9,3,24\nCy,20,0,15,35",
    "a sum with no date": f"Date,Ann,Zoë,Bob,Cy\n{DOWN},32,21,24,35",
    "a total before the dates": f"Name,Total,{DATES}\n" + re.sub(r"(?m)^(\w+)", r"\1,99", GRID),
    "dates under the scores": f"{GRID},{DATES}",
    "standings below": f"Name,{DATES}\n{GRID}\nLeague table\nName,Points\nBob,8\nZoë,7\nAnn,6\nCy,5\n",
    "standings below a list": as_csv([*LISTED, [], ["Pos", "Name", "Points"], [1, "Bob", 8], [2, "Zoë", 7]]),
    "standings beside a list": as_csv(
        [*row, "", *more]
        for row, more in zip_longest(LISTED, [["Name", "Total"], ["Bob", 24], ["Ann", 32]], fillvalue=[])
    ),
    "day, month and year apart": listed(
        "Day,Month,Year,Name,Score", lambda d, n, x: [d.day, d.month, 26, n, x]
    ),
    "wordy headings": listed("Date played,Your name,Score (lowest wins)", lambda *row: row),
    "everything quoted": as_csv([[f'"{cell}"' for cell in row] for row in LISTED], ";"),
    "a winner for each night": b"Date,Name,Score\n"
    + nightly(lambda day, scores: [*([day, *each] for each in scores.items()), [day, "Winner: Al", 3]]),
    "boxes shut below": f"Name,{DATES}\n{GRID}Boxes shut,0,1,0",
    "a night to a row": "Date,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,Player 4,Score 4\n"
    + nightly(lambda day, scores: [[day, *chain(*scores.items())]]).decode(),
    "a total on top": f"Name,{DATES}\nTotal,51,14,47\n{GRID}",
    "teams' totals": f"Name,{DATES}\nAnn,12,5,15\nZoë,7,,14\nReds total,19,5,29\n\n"
    "Bob,12,9,3\nCy,20,0,15\nBlues total,32,9,18\n",
    "a block for each month": "Name,13/03/2026,20/03/2026,Total\nAnn,12,5,17\nZoë,7,,7\nBob,12,9,21\n"
    "Cy,20,0,20\n\nName,27/03/2026,Total\nBob,3,3\nAnn,15,15\nZoë,14,14\nCy,15,15\n",
    "score and points under each date": "Name,13/03/2026,,20/03/2026,,27/03/2026,\n"
    ",Score,Pts,Score,Pts,Score,Pts\nAnn,12,2.5,5,2,15,1.5\nZoë,7,4,,,14,3\nBob,12,2.5,9,1,3,4\n"
    "Cy,20,1,0,3,15,1.5\n",
    "down, with a blank corner": f"Friday league\n\n,Ann,Zoë,Bob,Cy\n{DOWN}Total,32,21,24,35\n",
    "down, with more columns": "Week,Date,Venue,Ann,Zoë,Bob,Cy,Total,Winner\n"
    "1,13/03/2026,Crown,12,7,12,20,51,Zoë\n2,20/03/2026,Swan,5,-,9,0,14,Cy\n"
    "3,27/03/2026,Crown,15,14,3,15,47,Bob\n,,Average,10.7,10.5,8,11.7\n",
    "down, in two blocks": "Date,Ann,Zoë,Bob,Cy\n13/03/2026,12,7,12,20\n20/03/2026,5,,9,0\n\n"
    "Date,Cy,Bob,Ann,Zoë\n27/03/2026,15,3,15,14\n",
    "a workbook": as_xlsx(Notes=[["Ask Ann"]], Results=[[], *([None, *row] for row in LISTED)]),
    "a workbook across": as_xlsx(Season=ACROSS),
    "a tab named for each date": as_xlsx(
        **{f"{day:%d %b %Y}": [["Name", "Score"], *scores.items()] for day, scores in SEASON.items()},
        Totals=[["Name", "Score"], *([name, 30] for name in NAMES)],
    ),
    "a tab for a month, with days alone": as_xlsx(
        **{"March 2026": [["Name", "13th", "20th", "27th"], *(row[:4] for row in ACROSS[1:])]}
    ),
    "a tab that repeats the others": as_xlsx(Early=LISTED[:8], Late=[LISTED[0], *LISTED[8:]], All=ACROSS),
    "other tabs": as_xlsx(
        Latest=[["League table", date(2026, 4, 1)], ["Name", "Points"], ["Ann", 6], ["Bob", 7]],
        Subs=[["Date", "Name", "Paid"], [FIRST, "Ann", 5], [SECOND, "Bob", 5]],
        Table=[["Pos", "Name", "Points"], *([1, name, 7] for name in NAMES)],
        Bar=[["Date", "Item", "Amount"], [FIRST, "Crisps", 12], [SECOND, "Nuts", 4]],
        Scores=LISTED,
    ),
}
UNASKED = sorted(
    {path.name for path in SHEETS.iterdir()} - {"no-year.csv", "week-numbers.csv", "two-games-a-night.csv"}
)


@pytest.mark.parametrize("way", WAYS)
def test_a_season_reads_the_same_however_it_was_kept(way):
    assert results(WAYS[way]).games == GAMES


@pytest.mark.parametrize("name", UNASKED)
def test_a_saved_sheet_gives_the_season(name):
    assert results((SHEETS / name).read_bytes()).games == GAMES


TWO_GAMES = {
    "one date over two columns": (SHEETS / "two-games-a-night.csv").read_text(),
    "each date twice": "Name,13/03/2026,13/03/2026,20/03/2026,20/03/2026\n"
    "Ann,5,30,6,28\nBob,7,2,8,0\nCy,9,10,12,11",
    "the game in the date": "Name,13/03/26 G1,13/03/26 G2,20/03/26 G1,20/03/26 G2\n"
    "Ann,5,30,6,28\nBob,7,2,8,0\nCy,9,10,12,11",
    "games and a total under each date": ",13/03/2026,,,20/03/2026,,\nName,G1,G2,Total,G1,G2,Total\n"
    "Ann,5,30,35,6,28,34\nBob,7,2,9,8,0,8\nCy,9,10,19,12,11,23",
    "numbers under each date": "Name,13/03/2026,,20/03/2026,\n,1,2,1,2\n"
    "Ann,5,30,6,28\nBob,7,2,8,0\nCy,9,10,12,11",
    "a column for each game": "Date,Name,Game 1,Game 2\n13/03/2026,Ann,5,30\n,Bob,7,2\n,Cy,9,10\n"
    "20/03/2026,Ann,6,28\n,Bob,8,0\n,Cy,12,11",
    "down": "Date,Ann,Bob,Cy\n13/03/2026,5,7,9\n,30,2,10\n20/03/2026,6,8,12\n,28,0,11",
    "down, numbered": "Date,Game,Ann,Bob,Cy\n13/03/2026,1,5,7,9\n13/03/2026,2,30,2,10\n"
    "20/03/2026,1,6,8,12\n20/03/2026,2,28,0,11",
    "the game written once": "Date,Game,Name,Score\n13/03/2026,1,Ann,5\n,,Bob,7\n,,Cy,9\n,2,Ann,30\n,,Bob,2\n"
    ",,Cy,10\n20/03/2026,1,Ann,6\n,,Bob,8\n,,Cy,12\n,2,Ann,28\n,,Bob,0\n,,Cy,11",
}


@pytest.mark.parametrize("way", TWO_GAMES)
def test_two_games_a_night_are_both_read(way):
    assert results(TWO_GAMES[way]).games == {
        (FIRST, "1"): {"Ann": 5, "Bob": 7, "Cy": 9},
        (FIRST, "2"): {"Ann": 30, "Bob": 2, "Cy": 10},
        (SECOND, "1"): {"Ann": 6, "Bob": 8, "Cy": 12},
        (SECOND, "2"): {"Ann": 28, "Bob": 0, "Cy": 11},
    }


@pytest.mark.parametrize(
    "text",
    [
        "Date,First name,Surname,Score\n13/03/2026,Ann,Lee,3\n13/03/2026,Ann,Best,4",
        "Surname,Forename,13/03/2026\nLee,Ann,3\nBest,Ann,4",
        "Nom;Prénom;13/03/2026\nLee;Ann;3\nBest;Ann;4",
    ],
)
def test_a_first_name_and_a_surname_make_one_name(text):
    assert results(text).games == {(FIRST, "1"): {"Ann Lee": 3, "Ann Best": 4}}


@pytest.mark.parametrize(
    "text",
    [
        f"Team,Name,{DATES}\nReds,Ann,12,5,15\n,Zoë,7,,14\nBlues,Bob,12,9,3\n,Cy,20,0,15",
        f'Name,Team name,{DATES}\nAnn,Reds,12,5,15\nZoë,",7,,14\nBob,Blues,12,9,3\nCy,",20,0,15',
        f"Name,{DATES}\nTeam: Reds\nAnn,12,5,15\nZoë,7,,14\nTeam: Blues\nBob,12,9,3\nCy,20,0,15",
        f"Team,Reds,,Blues,\nDate,Ann,Zoë,Bob,Cy\n{DOWN}",
    ],
)
def test_a_team_written_once_counts_for_its_players(text):
    found = results(text)
    assert (found.games, found.teams) == (
        GAMES,
        {"Ann": "Reds", "Zoë": "Reds", "Bob": "Blues", "Cy": "Blues"},
    )


def test_one_against_another_is_a_game_to_a_row():
    text = "Date,Player 1,Score,Player 2,Score\n13/03/2026,Ann,3,Bob,4\n13/03/2026,Cy,9,Di,2"
    assert results(text).games == {(FIRST, "1"): {"Ann": 3, "Bob": 4}, (FIRST, "2"): {"Cy": 9, "Di": 2}}


def test_games_and_teams_are_told_apart_as_names_are():
    text = "Team,Game,Total,Player,Date\nReds,Final,3,Al,1 May 2026\nREDS,final,4,Bo,1 May 2026\n"
    found, day = results(text + ",2,5,Al,1 May 2026"), date(2026, 5, 1)
    assert found.games == {(day, "Final"): {"Al": 3, "Bo": 4}, (day, "2"): {"Al": 5}}
    assert found.teams == {"Al": "Reds", "Bo": "Reds"}


@pytest.mark.parametrize("name", ["Max", "George Best", "Player 1", "May", "Jan", "Ill", "007", "Di Pot"])
def test_a_name_that_only_resembles_a_label_is_a_player(name):
    games = results(f"Name,{DATES}\n{GRID}{name},9,22,6").games
    assert [scores.pop(name) for scores in games.values()] == [9, 22, 6]
    assert games == GAMES


def test_what_is_left_unread_is_listed():
    data = as_xlsx(Season=[*ACROSS, ["Average", 1, 2, 3]], Bar=[["Crisps"]])
    assert reading(data).ignored == ["Total", "Bar", "Average"]


@pytest.mark.parametrize("way", WAYS)
def test_the_cells_that_are_marked_as_scores_are_those_that_were_read(way):
    tabs = [name for name, is_read in reading(WAYS[way]).tabs.items() if is_read and name != "All"]
    pages = [reading(WAYS[way], for_page=True, tab=name).page for name in tabs]
    cells = [
        cell
        for page in pages
        for row in zip(page.cells, page.roles, strict=True)
        for cell in zip(*row, strict=True)
    ]
    marked = [
        float(text.replace(",", ".")) for text, role in cells if role == "scores" and text[:1].isdigit()
    ]
    assert sorted(marked) == sorted(score for _day, _name, score in ROWS)
    assert {text.casefold() for text, role in cells if role == "names"} >= {name.casefold() for name in NAMES}
