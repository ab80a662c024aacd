"""A CSV file as a grid."""

import csv
import io
import re
import sys
from collections import Counter

import chardet

from games.imports.sheets.grid import MOST_BYTES, Grid, check_cells, unreadable

SEPARATORS = "\t;|,"  # A tie goes to the first, since a comma is the likeliest to be part of a cell.
SAMPLE_LINES = 200

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257")
# A few names are too little to tell code pages apart, so the ones that most of our users have get a prior.
_PRIORS = {"cp1252": 1.5, "cp1256": 1.5}


def detect(data: bytes) -> str:
    guesses = chardet.detect_all(
        data, max_bytes=MOST_BYTES, compat_names=False, include_encodings=UNICODE + _CODE_PAGES
    )
    best = max(guesses, key=lambda each: each["confidence"] * _PRIORS.get(each["encoding"] or "", 1))
    if not (encoding := best["encoding"]):
        raise unreadable()
    return encoding


def read_text(data: bytes, encoding: str) -> Grid:
    text = re.sub(r"\r\n?", "\n", data.decode(encoding, "replace")).replace("\ufeff", "").rstrip("\n\x1a")
    separator, in_a_row = _separator(text)
    escaped = _escape_stray_quotes(text, separator, in_a_row)
    try:
        split = csv.reader(io.StringIO(escaped), delimiter=separator, skipinitialspace=True)
        rows = [[sys.intern(cell.strip()) for cell in cells] for cells in split]
    except csv.Error:
        raise unreadable() from None
    check_cells(len(rows), max(map(len, rows), default=0))
    return Grid("", rows)


def _separator(text: str) -> tuple[str, int]:
    """The separator that most lines have the same number of, and that number.

    `csv.Sniffer` gives up on many a file that has a title, notes or short rows.
    """
    lines = re.sub(r'"[^"\n]*\w[^"\n]*"(?!\w)', "x", text[:100_000]).split("\n")
    lines = [line for line in lines if any(map(str.isalnum, line))][:SAMPLE_LINES]
    counts = Counter((mark, line.count(mark)) for mark in SEPARATORS for line in lines if mark in line)
    return max(counts, key=counts.__getitem__, default=(",", 1))


def _escape_stray_quotes(text: str, separator: str, in_a_row: int) -> str:
    """Quote each cell that has a ditto mark or an unclosed quote, which `csv` would let swallow whole rows.

    A quoted cell may run over several lines, but not over one that has the separators of a whole row.
    """
    mark = re.escape(separator)
    word = rf'(?:[^"\n{mark}]|"")*+'
    further_line = rf"\n{word}(?:{mark}{word}){{0,{in_a_row - 1}}}+"
    quoted = rf'"(?! *(?:{mark}|$))(?:[^"\n]|"")*+(?:{further_line})*+" *(?={mark}|$)'
    cell = rf'(?<![^\n{mark}]) *+(?:{quoted}|(?P<stray>"[^\n{mark}]*))'

    def escape(found: re.Match[str]) -> str:
        return '"{}"'.format(found["stray"].replace('"', '""')) if found["stray"] else found[0]

    return re.sub(cell, escape, text, flags=re.MULTILINE)
