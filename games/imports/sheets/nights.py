"""Settling a file's dates together: which number is the day, what year it is, and when week 1 was."""

import re
from collections.abc import Collection, Sequence
from datetime import date, timedelta
from itertools import pairwise

from games.engine.errors import gettext_noop as _
from games.imports.sheets import cells, dates
from games.imports.sheets.dates import NO_YEAR, ORDERS, YEARS, Written
from games.imports.sheets.grid import Cell
from games.imports.sheets.mapping import Order, SheetMapping
from games.imports.sheets.questions import Blank, Question

EPOCHS = {1900: date(1899, 12, 30), 1904: date(1904, 1, 1)}
MOST_WEEKS = 1000
LEAP_YEAR_DAYS = 366


def settle(
    typed: Collection[Cell], mapping: SheetMapping, epoch: int | None, today: date
) -> dict[Cell, date]:
    written = {cell: _written(cell, mapping.epoch or epoch) for cell in typed}
    dated = {cell: each.readings for cell, each in written.items() if each.readings}
    order = mapping.dates or _order(dated, today)
    days = {cell: _reading(cell, readings, order) for cell, readings in dated.items()}
    weeks = {cell: each.week for cell, each in written.items() if each.week is not None}
    return days | _years(days, mapping.year, today) | _weeks(weeks, mapping.first_week)


def _written(cell: Cell, epoch: int | None) -> Written:
    found = dates.parse(cell.text) or _bare_number(cell, epoch)
    if found is None or not (found.readings or found.week is not None):
        raise _not_a_date(cell)
    return found


def _bare_number(cell: Cell, epoch: int | None) -> Written | None:
    """A bare number as a date: a serial, the likes of 20260313, or a week's number."""
    if cells.is_serial(cell.text):
        days = {year: start + timedelta(int(cells.number(cell.text) or 0)) for year, start in EPOCHS.items()}
        if epoch is None:
            question = Question(_("“%(cell)s” is a date that has lost its format. Which is it?")).about(cell)
            for year, day in days.items():
                question.offer("%(day)s", (("epoch",), year), day=day)
            raise question
        return Written(dict.fromkeys(ORDERS, days[epoch]))
    if parts := re.fullmatch(r"(\d{4})(\d\d)(\d\d)", cell.text):
        return dates.parse("-".join(parts.groups()))
    week = cells.score(cell.text)
    return Written({}, week) if week is not None and week < MOST_WEEKS else None


def _not_a_date(cell: Cell) -> Question:
    question = Question(_("“%(cell)s” is not a date. When was that game played?")).about(cell)
    return (
        question.retype("date")
        if cell.row >= 0
        else question.type_in(Blank("date", ("tabs", cell.tab, "day")))
    )


def _order(dated: dict[Cell, dict[Order, date]], today: date) -> Order:
    """The file's order of day and month, which one date such as 13/03 settles.

    Raises a question if ambiguous.
    """
    telling = next((each for each in dated.values() if ("dmy" in each) != ("mdy" in each)), None)
    orders: list[Order] = ["dmy", "mdy"] if telling is None else ["dmy" if "dmy" in telling else "mdy"]
    if all("ymd" in each for each in dated.values()):
        whole = [order for order in ORDERS[:2] if all(order in each for each in dated.values())]
        if not whole:
            return "ymd"
        strain = {
            order: _strain([each[order] for each in dated.values()], today) for order in (*whole, "ymd")
        }
        if dated and strain["ymd"] < min(strain[order] for order in whole):
            orders.append("ymd")
    for cell, readings in dated.items():
        if len({readings[order] for order in orders if order in readings}) > 1:
            question = Question(_("“%(cell)s” is ambiguous. Which date is it?")).about(cell)
            raise _offering(question, {order: readings[order] for order in orders if order in readings})
    return orders[0]


def _strain(days: Sequence[date], today: date) -> tuple[bool, int, int]:
    """A sort key that is lower for likelier dates: past, close together and recent."""
    first, last = min(days, default=today), max(days, default=today)
    return last.year > today.year, (last - first).days, abs((today - last).days)


def _reading(cell: Cell, readings: dict[Order, date], order: Order) -> date:
    if order in readings:
        return readings[order]
    if order == "dmy" and "mdy" in readings:
        message = _("“%(cell)s” has the month first, but the dates are read with the day first.")
    elif order == "mdy" and "dmy" in readings:
        message = _("“%(cell)s” has the day first, but the dates are read with the month first.")
    else:
        raise _not_a_date(cell)
    raise Question(message).about(cell).retype("date")


def _offering(question: Question, readings: dict[Order, date]) -> Question:
    for order, day in readings.items():
        question.offer("%(day)s", (("dates",), order), day=day)
    return question


def _years(days: dict[Cell, date], year: int | None, today: date) -> dict[Cell, date]:
    """Years for the dates that have none. A season that runs past December goes on into the next."""
    bare = {cell: day for cell, day in days.items() if day.year == NO_YEAR}
    if not bare:
        return {}
    start = _season_start(list(dict.fromkeys(bare.values())))
    named = {cell: re.findall(r"\b(?:19|20)\d\d\b", cell.tab) for cell in bare}
    if year is None and all(
        len(named[cell]) == 1 and dates.month_in(cell.tab) == bare[cell].month for cell in bare
    ):
        return {cell: _in_year(cell, day, int(named[cell][0])) for cell, day in bare.items()}
    if year not in YEARS[:-1]:
        first = next(cell for cell, day in bare.items() if day == start)
        latest = max(bare.values(), key=lambda day: (day < start, day))
        recent = today.year - (latest < start) - ((latest.month, latest.day) > (today.month, today.day))
        proposed = min((day.year for day in days.values() if day.year != NO_YEAR), default=recent)
        question = Question(_("“%(cell)s” has no year. Which year was it?")).about(first)
        raise question.type_in(Blank("number", ("year",), str(proposed)))
    assert year is not None
    return {cell: _in_year(cell, day, year + (day < start)) for cell, day in bare.items()}


def _season_start(days: list[date]) -> date:
    """The season's first date: an end of the list if it is in order, or else after the longest gap."""

    def span(order: list[date]) -> int:
        return sum((later - earlier).days % LEAP_YEAR_DAYS for earlier, later in pairwise(order))

    in_order = min(days, days[::-1], key=span)
    longest = max((span(list(pair)) for pair in pairwise(in_order)), default=0)
    if span(in_order) < LEAP_YEAR_DAYS and longest < LEAP_YEAR_DAYS / 2:
        return in_order[0]
    ring = sorted(days)
    return max(pairwise([ring[-1], *ring]), key=lambda pair: span(list(pair)))[1]


def _in_year(cell: Cell, day: date, year: int) -> date:
    try:
        return day.replace(year=year)
    except ValueError:  # It is 29 February.
        raise _not_a_date(cell) from None


def _weeks(weeks: dict[Cell, int], first: date | None) -> dict[Cell, date]:
    if not weeks:
        return {}
    lowest = min(weeks, key=weeks.__getitem__)
    if first is None or first.year not in YEARS:
        message = _("The weeks have numbers but no dates. What was the date of week %(week)s?")
        question = Question(message, week=weeks[lowest]).about(lowest)
        raise question.type_in(Blank("date", ("first_week",)))
    return {cell: first + timedelta(weeks=week - weeks[lowest]) for cell, week in weeks.items()}
