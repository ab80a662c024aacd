import io
import zipfile
from datetime import date

import pytest
from openpyxl import load_workbook

from games.book.results import reading, sheets
from games.book.results.reading import read
from games.book.results.worker import read_apart
from games.engine.errors import Invalid, Refusal
from tests.book.files import ACROSS, LISTED, ROWS, SEASON, UNTIDY, as_csv, as_xlsx

HEAD = "date,name,score\n"
WAYS = {
    "plain": as_csv(LISTED),
    "untidy": UNTIDY,
    "tabs in UTF-16": as_csv(LISTED, "\t", "utf-16"),
    "old Mac line ends": as_csv(LISTED, ", ", line_end="\r"),
    "month first": as_csv(LISTED, dates="%m/%d/%y"),
    "in words": as_csv(LISTED, ";", dates="%A, %B %dth %Y"),
    "with a time": as_csv(LISTED, dates="%d/%m/%Y 20:30"),
    "in German": as_csv([["Datum", "Spieler", "Punkte"], *ROWS], ";", dates="%d. März %Y"),
    "in Spanish": as_csv(LISTED, dates="viernes %d de marzo de %Y"),
    "serial dates": as_csv([LISTED[0], *([(d - date(1899, 12, 30)).days, n, f"{x}.0"] for d, n, x in ROWS)]),
    "a sum below": as_csv([*LISTED, ["Total", "", 112]]),
    "a date in the title": as_csv([["Exported", date(2026, 4, 1)], *ACROSS, ["Total", 1, 2, 3, 6]]),
    "across": as_csv(ACROSS, encoding="utf-8-sig", dates="%d/%m/%Y"),
    "a blank corner": as_csv([["", *ACROSS[0][1:]], *ACROSS[1:]]),
    "a workbook": as_xlsx(Notes=[["Ask Ann"]], Results=[[], *([None, *row] for row in LISTED)]),
    "a workbook across": as_xlsx(Season=ACROSS),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_season_reads_the_same_however_it_was_saved(way):
    assert read(WAYS[way]).games == {(day, "1"): scores for day, scores in SEASON.items()}


@pytest.mark.parametrize(
    ("name", "encoding"), [("★Al★", "utf-8"), ("李明", "utf-8"), ("Søren", "cp1252"), ("Iñaki", "cp1252")]
)
def test_a_short_files_names_keep_their_letters(name, encoding):
    assert list(*read(f"{HEAD}2026-03-13,{name},1".encode(encoding)).games.values()) == [name]


@pytest.mark.parametrize(("names", "encoding"), [("أحمد ليلى سمير", "cp1256"), ("Иван Ольга Пётр", "cp1251")])
def test_names_in_another_alphabet_are_read_as_windows_saves_them(names, encoding):
    text = HEAD + "".join(f"2026-03-13,{name},1\n" for name in names.split())
    assert list(*read(text.encode(encoding)).games.values()) == names.split()


def test_a_merged_cell_counts_for_each_row_beside_it():
    day = date(2026, 3, 13)
    rows = [
        ["Date", "Game", "Name", "Score", "Team"],
        [day, "Heat", "Al", 1, "Reds"],
        [None, None, "Bo", 2],
        [None, "Plate", "Cy", 3],
        [None, None, "Di", 4],
    ]
    book, saved = load_workbook(io.BytesIO(as_xlsx(Cup=rows))), io.BytesIO()
    for cells in ("A2:A7", "B2:B3", "B4:B5", "E2:E3"):
        book["Cup"].merge_cells(cells)
    book.save(saved)
    results = read(saved.getvalue())
    assert results.games == {(day, "Heat"): {"Al": 1, "Bo": 2}, (day, "Plate"): {"Cy": 3, "Di": 4}}
    assert results.teams == {"Al": "Reds", "Bo": "Reds"}


def test_a_formula_saved_without_its_value_is_not_taken_for_an_absence():
    rows = [["Name", date(2026, 3, 13), "Total"], ["Al", 1, "=B2"]]
    assert list(read(as_xlsx(Season=rows)).games.values()) == [{"Al": 1}]
    with pytest.raises(Invalid, match="Row 3: “=B2” is not a score"):
        read(as_xlsx(Season=[*rows, ["Bo", "=B2", "=B3"]]))


def test_what_is_left_unread_is_listed():
    assert read(as_xlsx(Season=[*ACROSS, ["Average", 1, 2, 3]], Bar=[["Crisps"]])).ignored == [
        "Total",
        "Bar",
        "Average",
    ]


def test_games_and_teams_are_told_apart_as_names_are():
    text = "Team,Game,Total,Player,Date\nReds,Final,3,Al,1 May 2026\nREDS,final,4,Bo,1 May 2026\n"
    text += ",2,5,Al,1 May 2026"
    results, day = read(text.encode()), date(2026, 5, 1)
    assert results.games == {(day, "Final"): {"Al": 3, "Bo": 4}, (day, "2"): {"Al": 5}}
    assert results.teams == {"Al": "Reds", "Bo": "Reds"}


@pytest.mark.parametrize(("order", "day"), [("dmy", date(2026, 4, 3)), ("mdy", date(2026, 3, 4))])
def test_the_order_of_a_date_can_be_given_and_leaves_iso_dates_alone(order, day):
    games = read(f"{HEAD}03/04/2026,Al,1\n2026-01-02,Al,2".encode(), order).games
    assert [key[0] for key in games] == [day, date(2026, 1, 2)]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (HEAD + "03/04/2026,Al,1", "Row 2: “03/04/2026” is ambiguous"),
        (HEAD + "13/04/2026,Al,1\n04/14/2026,Al,1", "Row 3: “04/14/2026” has the month first"),
        (HEAD + "31/02/2026,Al,1", "Row 2: “31/02/2026” is not a date"),
        (HEAD + "March 2026,Al,1", "Row 2: “March 2026” is not a date"),
        (HEAD + "2026-03-13,Al,1\n,Bo,2", "Row 3 has no date"),
        (HEAD + "2026-03-13,Al,1\n\n13 Mar 2026,AL,2", "Row 4: “AL” is in one game twice"),
        (HEAD + "2026-03-13,Al,twelve", "Row 2: “twelve” is not a score"),
        (HEAD + "2026-03-13,Al,1.000", "Row 2: “1.000” is not a score"),
        (HEAD + "2026-03-13,Al,-3", "Row 2: “-3” is not a score"),
        (HEAD + "2026-03-13,Al,12,5", "Row 2: “5” is under no heading"),
        (HEAD + "2026-03-13,Al,", "Row 2: “Al” has no score"),
        (HEAD + "2026-03-13,,4", "Row 2 has no name"),
        (HEAD + "2026-03-13,Al,4\n2026-03-14,Al.,4", "Row 3: “Al.” is also in the file"),
        (HEAD + f"2026-03-13,{'x' * 33},4", "Row 2: “x+” is not a name"),
        ("date,name,score,team\n2026-03-13,Al,4,A\n2026-03-14,Al,4,B", "Row 3: “B” is a second team"),
        ("date,name,score,Score\n2026-03-13,Al,4,5", "heading “score” twice"),
        ("name,13 Mar 2026,13 Mar 2026\nAl,1,\nBo,,2", "Row 1 has the heading “13 Mar 2026” twice"),
        ("name,date\nAl,2026-03-13", "Row 1 has no heading “score”"),
        ("name,13 Mar 2026,20 Mar\nAl,1,2", "Row 1: “20 Mar” is not a date"),
        (HEAD, "no results"),
        ("", "No headings"),
    ],
)
def test_what_is_unclear_is_refused_with_its_row_and_cell(text, says):
    with pytest.raises(Invalid, match=says):
        read(text.encode())


def test_a_workbooks_error_is_not_taken_for_an_absence():
    with pytest.raises(Invalid, match="Row 2: “#DIV/0!” is not a score"):
        read(as_xlsx(Season=[["Name", date(2026, 3, 13)], ["Al", "#DIV/0!"], ["Bo", 3]]))


def test_a_file_past_a_limit_is_refused(monkeypatch):
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(sheets.MOST_UNZIPPED + 1))
    wide = as_xlsx(Season=[*LISTED, *([{"XFD": "x"}] * 70)])
    monkeypatch.setattr(reading, "MOST_RESULTS", len(ROWS) + 1)
    for data, says in [(bomb.getvalue(), "Unzipped"), (wide, "cells"), (as_csv(LISTED + ROWS), "results")]:
        with pytest.raises(Refusal, match=says) as refused:
            read(data)
        assert refused.value.code == "too_large"


def test_the_reading_process_hands_back_results_and_refusals():
    assert read_apart(WAYS["a workbook"], None) == read(WAYS["a workbook"])
    with pytest.raises(Invalid, match="cannot be read"):
        read_apart(WAYS["a workbook"][:500], None)
