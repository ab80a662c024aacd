"""What one cell holds, whatever its heading says."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Literal, TypeAlias

from games.imports.sheets import dates
from games.imports.sheets.words import ABSENCES, DITTOS, fold

# A "figure" is a number that cannot be a score: a fraction, an amount of money, or one below zero.
Kind: TypeAlias = Literal["empty", "score", "figure", "date", "absence", "ditto", "word"]

MOST_SCORE = 10**15
SERIALS = range(20_000, 80_000)  # Dates that have lost their format: days since the workbook's epoch.

# Not 1.000, which may be a thousand.
_SCORE = re.compile(
    r"['+]?(\d{1,16}(?:[.,](?:0{1,2}|0{4,9}))?|\d(?:\.\d{1,15})?e\+?0?\d)(?: ?(?:pts?|points?))?"
)
_FIGURE = re.compile(r"[-−(]?[£€$]? ?(\d[\d.,' ]*) ?[£€$%p)]?")
_ERROR = re.compile(r"#[A-Z/0]{3,}[!?]?|Err:\d+")


@lru_cache(maxsize=65_536)
def kind(text: str) -> Kind:
    if not text:
        return "empty"
    if score(text) is not None:
        return "score"
    if dates.parse(text):
        return "date"
    plain = fold(text).replace(" ", "")
    if text.casefold() in DITTOS:
        return "ditto"
    if not plain.strip("-–—−_./") or plain.rstrip(".") in ABSENCES:
        return "absence"
    return "figure" if _FIGURE.fullmatch(plain) else "word"


@lru_cache(maxsize=4096)
def score(text: str) -> int | None:
    if not (found := _SCORE.fullmatch(fold(text))):
        return None
    number = Decimal(found[1].replace(",", "."))
    return int(number) if number == int(number) and number <= MOST_SCORE else None


def number(text: str) -> float | None:
    """A cell's value if it is a score, or a figure such as a mean or a pot."""
    if (whole := score(text)) is not None:
        return whole
    found = re.fullmatch(r"[£€$]? ?(\d{1,15}(?:[.,]\d+)?) ?[£€$]?", text)
    return float(found[1].replace(",", ".")) if found else None


def is_serial(text: str) -> bool:
    return int(number(text) or 0) in SERIALS


def is_error(text: str) -> bool:
    """Whether it is what a spreadsheet shows for a formula that failed, such as #N/A."""
    return _ERROR.fullmatch(text) is not None
