"""Dates as people write them. Whether the day or the month comes first is settled by the file as a whole."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from babel.dates import get_day_names, get_month_names
from dateutil import parser

from games.engine.errors import Invalid
from games.engine.errors import gettext_noop as _

Order: TypeAlias = Literal["dmy", "mdy"]

LANGUAGES = ("de", "fr", "es", "nl", "ar")  # Besides English.
YEARS = range(1900, 2200)
LONGEST = 60

_TWO_WAYS = re.compile(r"(?<![\d:./-])(\d\d?) ?([./ -]) ?(\d\d?) ?\2 ?(?:\d\d){1,2}(?![\d:])")
_SERIAL = re.compile(r"[2-7]\d{4}(\.\d+)?")  # A date that has lost its format: days since 1899.
_NO_DATE = re.compile(r"\d{1,7}([.,]\d+)?")


class Readings(NamedTuple):
    dmy: date | None
    mdy: date | None


def resembles_date(typed: str) -> bool:
    """Even one that is impossible or has no year, since ignoring its column would lose a night."""
    text = _plain(typed)
    if any(_readings(text)) or re.fullmatch(r"\d{1,4}[./-]\d\d?([./-]\d{0,4})?", text):
        return True
    leap, later = _twice(text)
    return bool(leap and later and (leap.month, leap.day) == (later.month, later.day))


def read_dates(rows: Mapping[str, int], order: Order | None) -> dict[str, date]:
    """`rows` has each date as typed, with the first row that it is in."""
    readings = {typed: _readings(_plain(typed)) for typed in rows}
    for typed, found in readings.items():
        if not any(found):
            raise Invalid(
                _("Row %(row)s: “%(cell)s” is not a date with a day, a month and a year."),
                row=rows[typed],
                cell=typed[:LONGEST],
            )
    order = order or _order_shown(readings.values())
    return {typed: _choose(found, order, typed, rows[typed]) for typed, found in readings.items()}


def _order_shown(readings: Iterable[Readings]) -> Order | None:
    telling = next((each for each in readings if not all(each)), None)
    return None if telling is None else "dmy" if telling.dmy else "mdy"


def _choose(found: Readings, order: Order | None, typed: str, row: int) -> date:
    if order is None and found.dmy != found.mdy:
        message = _("Row %(row)s: “%(cell)s” is ambiguous. Say whether the day or the month comes first.")
    elif day := found.mdy if order == "mdy" else found.dmy:
        return day
    elif order == "dmy":
        message = _("Row %(row)s: “%(cell)s” has the month first, but the dates are read with the day first.")
    else:
        message = _("Row %(row)s: “%(cell)s” has the day first, but the dates are read with the month first.")
    raise Invalid(message, row=row, cell=typed)


def _plain(typed: str) -> str:
    text = unicodedata.normalize("NFKC", typed[: LONGEST + 1]).translate({0x200E: None, 0x200F: None})
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def _readings(text: str) -> Readings:
    if _SERIAL.fullmatch(text):
        day = date(1899, 12, 30) + timedelta(int(text[:5]))
        return Readings(day, day)
    if numbers := _TWO_WAYS.search(text):
        # Given a date that does not fit the order asked for, dateutil quietly takes another.
        first, second = int(numbers[1]), int(numbers[3])
        dmy, mdy = _whole(text, dayfirst=True), _whole(text)
        return Readings(
            dmy if dmy and (dmy.day, dmy.month) == (first, second) else None,
            mdy if mdy and (mdy.month, mdy.day) == (first, second) else None,
        )
    return Readings(whole := _whole(text), whole)


def _whole(text: str, *, dayfirst: bool = False) -> date | None:
    one, other = _twice(text, dayfirst=dayfirst)
    return one if one and one == other and one.year in YEARS else None


def _twice(text: str, *, dayfirst: bool = False) -> tuple[date | None, date | None]:
    """Parsed with two sets of defaults, so the readings differ in whatever the text leaves out."""
    if len(text) <= LONGEST and not _NO_DATE.fullmatch(text):
        with suppress(ValueError, ArithmeticError):
            reader = _parser(foreign=bool(re.search(r"[^\W\d_]{2}", text)))
            leap, later = (
                reader.parse(text, default, ignoretz=True, dayfirst=dayfirst).date()
                for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))  # noqa: DTZ001
            )
            return leap, later
    return None, None


@cache
def _parser(*, foreign: bool) -> parser.parser:
    """Taught the months of the other languages, if there are words to read."""
    english, languages = parser.parserinfo, LANGUAGES if foreign else ()
    months = [get_month_names(width, locale=each) for each in languages for width in ("wide", "abbreviated")]
    weekdays = [name for each in languages for name in get_day_names("wide", locale=each).values()]

    class Words(parser.parserinfo):
        MONTHS = [
            (*names, *(each[number].rstrip(".") for each in months))
            for number, names in enumerate(english.MONTHS, 1)
        ]
        JUMP = [*english.JUMP, *weekdays, "de", "den", "le", "er"]

    return parser.parser(Words())
