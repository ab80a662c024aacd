"""Encodings, what a workbook hides, and the limits."""

import io
import zipfile
from datetime import date

import pytest
from openpyxl import load_workbook
from openpyxl.styles import Font
from openpyxl.utils.datetime import MAC_EPOCH

from games.engine.errors import Invalid, Refusal
from games.imports.sheets import grid
from tests.book.files import ACROSS, LISTED, ROWS, as_csv, as_xlsx
from tests.imports.reader import GAMES, SHEETS, reading, results

DAY = date(2026, 3, 13)


def one_game(names, encoding):
    return as_csv([LISTED[0], *([DAY, name, 1] for name in names.split())], encoding=encoding)


def edited(data, edit):
    book, saved = load_workbook(io.BytesIO(data)), io.BytesIO()
    edit(book)
    book.save(saved)
    return saved.getvalue()


def with_part(name, text):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(as_xlsx(Season=LISTED))) as old, zipfile.ZipFile(saved, "w") as new:
        for part in {*old.namelist(), name}:
            new.writestr(part, text if part == name else old.read(part), zipfile.ZIP_DEFLATED)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        *((names, "utf-8") for names in ("★Al★", "李明", "ZOÉ ÉLOÏSE")),
        *((names, "cp1252") for names in ("Søren", "Iñaki", "Anaïs Inês", "O’Neil", "Åsa Begoña")),
        *((names, "cp1251") for names in ("Иван Ольга Пётр", "Ann Иван")),
        *((names, "cp1250") for names in ("Ann Łukasz", "Jiří Dvořák")),
        ("أحمد ليلى سمير", "cp1256"),
    ],
)
def test_a_short_files_names_keep_their_letters(names, encoding):
    assert list(*results(one_game(names, encoding)).games.values()) == names.split()


@pytest.mark.parametrize(("name", "encoding"), [("Zoë", "mac-roman"), ("Paweł", "cp1250"), ("Zoë", "cp850")])
def test_a_name_that_comes_out_garbled_is_asked_about(name, encoding):
    assert list(*results(one_game(f"Ann {name}", encoding), name).games.values()) == ["Ann", name]


def test_the_page_asks_where_two_encodings_both_give_a_name():
    question = reading(one_game("Ann Věra", "cp1250"), for_page=True).question
    assert {"Věra", "Vìra"} <= {option.values["name"] for option in question.options}
    assert reading(one_game("Ann Zoë", "cp1252"), for_page=True).question is None


def test_a_merged_cell_counts_for_each_row_beside_it():
    rows = [
        ["Date", "Game", "Name", "Score", "Team"],
        [DAY, "Heat", "Al", 1, "Reds"],
        [None, None, "Bo", 2],
        [None, "Plate", "Cy", 3],
        [None, None, "Di", 4],
    ]
    merged = ("A2:A7", "B2:B3", "B4:B5", "E2:E3")
    found = results(edited(as_xlsx(Cup=rows), lambda book: [book["Cup"].merge_cells(x) for x in merged]))
    assert found.games == {(DAY, "Heat"): {"Al": 1, "Bo": 2}, (DAY, "Plate"): {"Cy": 3, "Di": 4}}
    assert found.teams == {"Al": "Reds", "Bo": "Reds"}


def test_a_formula_saved_without_its_value_is_not_taken_for_an_absence():
    rows = [["Name", DAY, "Total"], ["Al", 1, "=B2"]]
    assert list(results(as_xlsx(Season=rows)).games.values()) == [{"Al": 1}]
    with pytest.raises(Invalid, match="Row 3: “=B2” is not a score"):
        results(as_xlsx(Season=[*rows, ["Bo", "=B2", "=B3"]]))


def test_a_bare_serial_is_counted_from_its_workbooks_epoch():
    rows = [LISTED[0], *([(day - MAC_EPOCH.date()).days, name, score] for day, name, score in ROWS)]
    assert (
        results(edited(as_xlsx(Season=rows), lambda book: setattr(book, "epoch", MAC_EPOCH))).games == GAMES
    )


def test_hidden_scores_are_asked_about_and_a_hidden_tab_is_left_out():
    def hide(book):
        book["Season"].row_dimensions[6].hidden = book["Season"].column_dimensions["F"].hidden = True
        book["Old"].sheet_state = "hidden"

    rows = [[*ACROSS[0], date(2026, 4, 3)], *([*row, 4] for row in ACROSS[1:]), ["Di", 41, 28, 30]]
    data = edited(as_xlsx(Season=rows, Old=[["Name", DAY], ["Ed", 1]]), hide)
    assert results(data, "No").games == GAMES
    assert sum(map(len, results(data, "Yes").games.values())) == len(ROWS) + 4 + 3
    assert reading(data).tabs == {"Season": True, "Old": False}


def test_an_ods_workbook_tells_what_it_hides_and_merges():
    data = (SHEETS.parent / "hidden-and-merged.ods").read_bytes()
    found = results(data, "No")
    assert (found.games, found.teams) == (GAMES, {"Ann": "Reds", "Zoë": "Reds"})


def test_a_cell_that_has_only_a_format_takes_no_room():
    data = edited(
        as_xlsx(Season=LISTED), lambda book: setattr(book["Season"]["XFD1048576"], "font", Font(b=True))
    )
    assert results(data).games == GAMES


ENTITIES = (
    f'<!DOCTYPE sst [<!ENTITY a "{"a" * 1000}"><!ENTITY b "{"&a;" * 1000}">]><sst><si><t>&b;</t></si></sst>'
)
TOO_LARGE = {
    "Unzipped": lambda: with_part("xl/sharedStrings.xml", bytes(grid.MOST_UNZIPPED + 1)),
    "too much": lambda: with_part(
        "xl/styles.xml", f"<styleSheet><cellXfs>{'<xf/>' * 3_000_000}</cellXfs></styleSheet>"
    ),
    "too much to read": lambda: with_part("xl/sharedStrings.xml", ENTITIES),
    "runs to XFD62": lambda: as_xlsx(Season=[*LISTED, *([{"XFD": "x"}] * 70)]),
    "cells": lambda: b"," * 2000 + b"a\n" * 2000,
}


@pytest.mark.parametrize("says", TOO_LARGE)
def test_a_file_past_a_limit_is_refused(says):
    with pytest.raises(Refusal, match=says) as refused:
        reading(TOO_LARGE[says]())
    assert refused.value.code == "too_large"


def test_too_many_results_are_refused(monkeypatch):
    monkeypatch.setattr(grid, "MOST_RESULTS", len(ROWS) - 1)
    with pytest.raises(grid.TooLarge, match="results"):
        reading(as_csv(LISTED))


@pytest.mark.parametrize(
    "data",
    [
        as_xlsx(Season=LISTED)[:500],
        with_part("xl/workbook.xml", "<workbook"),
        with_part("xl/worksheets/sheet1.xml", '<worksheet><row r="x"/></worksheet>'),
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600),
        b"%PDF-1.4\n",
        b"\x89PNG\r\n\x1a\n" + bytes(99),
    ],
    ids=["cut short", "broken XML", "a word for a row", "not a workbook", "PDF", "PNG"],
)
def test_what_is_no_spreadsheet_is_refused(data):
    with pytest.raises(Invalid, match="cannot be read"):
        reading(data)
