"""One date as people write it, with every way in which it could be meant."""

import re
from contextlib import suppress
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from babel.dates import get_day_names, get_month_names

from games.imports.sheets.mapping import Order
from games.imports.sheets.words import HEADINGS, LONGEST, NOT_A_NIGHT, fold, words_of

# The later wins where month names clash.
LANGUAGES = ("ru", "pl", "pt", "it", "ar", "nl", "es", "fr", "de", "en_GB", "en")
YEARS = range(1900, 2200)
NO_YEAR = 4  # Stands in for a year that is not written. It is a leap year, so 29 February fits.
ORDERS: tuple[Order, ...] = ("dmy", "mdy", "ymd")
MOST_OTHER_WORDS = 5

_TIME = re.compile(
    r"(?:(?<=\d)t)?\d\d?(?::\d\d){1,2}(?:\.\d+)? ?(?:[ap]\.?m\.?|z|[+-]\d\d:?\d\d)?"
    r"|\b\d\d?(?:\.\d\d)? ?[ap]m\b|\b\d\d?h\d\d\b"
)
_NUMBERED = r"\b(?:{})[. #]*(\d{{1,3}})\b(?![./-]\d)"
_WEEK = re.compile(_NUMBERED.format("|".join(HEADINGS["week"])))
_GAME = re.compile(_NUMBERED.format("|".join(HEADINGS["game"])) + r"|\(\d\)")
_THREE_NUMBERS = re.compile(r"\d ?([./ -]) ?\d\d? ?\1 ?\d|\d{4}\D \d|\d{4}[^\W\d]")
_TWO_NUMBERS = re.compile(r"\d[/-]\d|\d\.\d\d|\d\. ?\d\d?\.")


class Written(NamedTuple):
    """A parsed date. With no readings and no week, it looks like a date but is invalid, like 31/02/2026."""

    readings: dict[Order, date]
    week: int | None = None


@lru_cache(maxsize=32_768)
def parse(cell: str) -> Written | None:
    if len(cell) > LONGEST or not any(map(str.isdigit, cell)) or not NOT_A_NIGHT.isdisjoint(words_of(cell)):
        return None
    text = _GAME.sub(" ", _TIME.sub(" ", fold(cell)))
    week = _WEEK.search(text)
    readings = _readings(_WEEK.sub(" ", text))
    if readings is None and week:
        readings = _readings(text)  # "Night 13 March" has no week in it.
        if readings is None and len(words_of(cell)) <= 2:
            return Written({}, int(week[1]))
    return None if readings is None else Written(readings)


def month_in(text: str) -> int | None:
    """The month that a text names. The last match wins, since "mar." can also be a Tuesday."""
    return next((_months()[word] for word in reversed(words_of(text)) if word in _months()), None)


def _readings(text: str) -> dict[Order, date] | None:
    numbers, words = re.findall(r"\d+", text), words_of(text)
    if len(words) > MOST_OTHER_WORDS or not 1 <= len(numbers) <= 3:
        return None
    if len(numbers) == 3:
        return _in_figures(*numbers) if _THREE_NUMBERS.search(text) else None
    month = month_in(text)
    if month and len(numbers) == 2:
        day, year = sorted(numbers, key=lambda number: len(number) > 2)
        return _valid(dict.fromkeys(ORDERS, (year, month, day)))
    # With no year there is less to go on, so "Won 3-1" and "Jan owes 2" must not pass.
    if any(len(word) > 2 and word not in _months() and word not in _weekdays() for word in words):
        return None
    if month:
        return _valid(dict.fromkeys(ORDERS, (None, month, numbers[0]))) or None
    if len(numbers) == 2 and _TWO_NUMBERS.search(text):
        one, other = numbers
        return _valid({"dmy": (None, other, one), "mdy": (None, one, other)}) or None
    return None


def _in_figures(first: str, middle: str, last: str) -> dict[Order, date] | None:
    if len(middle) > 2 or max(len(first), len(last)) > 5:
        return None
    if len(first) > 2:
        return _valid(dict.fromkeys(ORDERS, (first, middle, last)))
    return _valid({"dmy": (last, middle, first), "mdy": (last, first, middle), "ymd": (first, middle, last)})


def _valid(parts: dict[Order, tuple[str | None, int | str, str]]) -> dict[Order, date]:
    found = {}
    for order, (written, month, day) in parts.items():
        year = int(written or NO_YEAR)
        if written and len(written) == 2:
            year += 2000 if year < 70 else 1900
        if len(day) <= 2 and (written is None or year in YEARS):
            with suppress(ValueError, OverflowError):
                found[order] = date(year, int(month), int(day))
    return found


@cache
def _months() -> dict[str, int]:
    return {
        fold(name).rstrip("."): number
        for language in LANGUAGES
        for width in ("wide", "abbreviated")
        for number, name in get_month_names(width, locale=language).items()
    }


@cache
def _weekdays() -> set[str]:
    names = [
        name
        for language in LANGUAGES
        for width in ("wide", "abbreviated")
        for name in get_day_names(width, locale=language).values()
    ]
    return {"tues", "weds", "thur", "thurs", "the", "den", *HEADINGS["week"]}.union(*map(words_of, names))
