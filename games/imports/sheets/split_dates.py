"""Dates whose parts are in different places, put back together in one cell."""

import re
from itertools import chain, pairwise

from games.imports.sheets import dates
from games.imports.sheets.cells import kind
from games.imports.sheets.grid import Grid
from games.imports.sheets.survey import ROWS_OF_TITLE
from games.imports.sheets.words import fold, is_vocabulary

_DAY = re.compile(r"([0-3]?\d)(?:st|nd|rd|th|\.)?")
_PARTS = ("day", "month", "year")


def whole_dates(grid: Grid) -> Grid:
    if "date" in map(kind, chain.from_iterable(grid.rows)):
        return grid
    return grid.retyped(_from_columns(grid) or _from_tab_name(grid))


def _from_columns(grid: Grid) -> dict[str, str]:
    """Whole dates by cell address, where day, month and year each have a column."""
    for row in grid.filled_rows()[:ROWS_OF_TITLE]:
        headings = list(map(fold, grid.rows[row]))
        if all(part in headings for part in _PARTS):
            at = [headings.index(part) for part in _PARTS]
            parts = {
                below: [grid.text(below, column) for column in at] for below in range(row + 1, len(grid.rows))
            }
            return {
                grid.cell(below, at[0]).address: f"{'20' * (len(year) == 2)}{year}-{month}-{day}"
                for below, (day, month, year) in parts.items()
                if day
            }
    return {}


def _from_tab_name(grid: Grid) -> dict[str, str]:
    """Whole dates by cell address, where a tab named for a month gives only days: 13, 20, 27."""
    if not grid.name or not dates.month_in(grid.name) or dates.parse(grid.name):
        return {}
    for lines in (grid, grid.turn()):
        for row in lines.filled_rows()[:ROWS_OF_TITLE]:
            texts = lines.rows[row]
            days = {
                column: int(found[1]) for column, text in enumerate(texts) if (found := _DAY.fullmatch(text))
            }
            weekly = all(
                (later - earlier) % 7 == 0 and earlier <= later for earlier, later in pairwise(days.values())
            )
            labels = (text for column, text in enumerate(texts) if text and column not in days)
            if weekly and len(set(days.values())) > 1 and all(map(is_vocabulary, labels)):
                return {lines.cell(row, column).address: f"{day} {grid.name}" for column, day in days.items()}
    return {}
