"""One tab of a spreadsheet as text, and the limits on a file's size."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import NamedTuple

from games.engine.errors import Invalid, Refusal
from games.engine.errors import gettext_noop as _

MEGABYTE = 1024 * 1024
MOST_BYTES = 2 * MEGABYTE
MOST_UNZIPPED = 20 * MEGABYTE
MOST_CELLS = 1_000_000
MOST_COLUMNS = 16_384  # As in Excel.
MOST_TABS = 200
MOST_RESULTS = 100_000
MOST_GAMES = 10_000

_ADDRESS = re.compile(r"([A-Z]{0,3})([0-9]{0,7})")


class TooLarge(Refusal):
    code = "too_large"


class Cell(NamedTuple):
    text: str
    tab: str
    row: int  # From 0. A date that comes from the tab's name, or from the owner, has row -1.
    column: int

    @property
    def address(self) -> str:
        return "".join(self.lines)

    @property
    def lines(self) -> tuple[str, str]:
        return letters(self.column), str(self.row + 1)


@dataclass(frozen=True)
class Grid:
    """A tab's cells. A `turned` grid is transposed, but names its lines as the owner sees them."""

    name: str
    rows: list[list[str]]  # They can differ in length.
    hidden: bool = False
    hidden_lines: set[str] = field(default_factory=set)
    turned: bool = False

    def text(self, row: int, column: int) -> str:
        cells = self.rows[row]
        return cells[column] if column < len(cells) else ""

    def cell(self, row: int, column: int) -> Cell:
        text = self.text(row, column)
        return Cell(text, self.name, column, row) if self.turned else Cell(text, self.name, row, column)

    def row_name(self, row: int) -> str:
        return letters(row) if self.turned else str(row + 1)

    def column_name(self, column: int) -> str:
        return str(column + 1) if self.turned else letters(column)

    def filled_rows(self) -> list[int]:
        return [row for row, cells in enumerate(self.rows) if any(cells)]

    def filled_columns(self) -> list[int]:
        return sorted({column for cells in self.rows for column, text in enumerate(cells) if text})

    def turn(self) -> Grid:
        rows = [list(cells) for cells in zip_longest(*self.rows, fillvalue="")]
        return replace(self, rows=rows, turned=not self.turned)

    def retyped(self, cells: dict[str, str]) -> Grid:
        rows, width = list(self.rows), max(map(len, self.rows), default=0)
        for address, text in cells.items():
            row, column = locate(address)
            if row is None or column is None or row >= len(rows) or column >= width:
                raise Invalid(_("The mapping names a cell, %(cell)s, outside the sheet."), cell=address[:12])
            rows[row] = [*rows[row], *[""] * (column + 1 - len(rows[row]))]
            rows[row][column] = text.strip()
        return replace(self, rows=rows)


def letters(column: int) -> str:
    ahead, last = divmod(column, 26)
    return (letters(ahead - 1) if ahead else "") + chr(ord("A") + last)


def locate(address: str) -> tuple[int | None, int | None]:
    """The row and the column, from 0, of an address such as C5, or of a line such as C or 5."""
    if not (found := _ADDRESS.fullmatch(address)):
        return None, None
    row, column = int(found[2] or 0), 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return row - 1 if row else None, column - 1 if column else None


def unreadable() -> Invalid:
    return Invalid(_("That file cannot be read. Save it as xlsx or as CSV in UTF-8, with no password."))


def too_much() -> TooLarge:
    return TooLarge(_("That file is too much to read. Save the results alone, as CSV."))


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise TooLarge(_("A results file can be at most %(most)s MB."), most=MOST_BYTES // MEGABYTE)


def check_cells(rows: int, columns: int, before: int = 0) -> int:
    """Refuse too many cells, and return the running count. `before` is the count in earlier tabs."""
    if (cells := before + rows * columns) > MOST_CELLS or columns > MOST_COLUMNS:
        raise TooLarge(
            _("A file can have at most %(most)s cells, empty ones included. This one runs to %(cell)s."),
            most=MOST_CELLS,
            cell=f"{letters(columns - 1)}{rows}",
        )
    return cells


def check_counts(results: int, games: int) -> None:
    if results > MOST_RESULTS or games > MOST_GAMES:
        raise TooLarge(
            _("A table can import at most %(results)s results and %(games)s games in all."),
            results=MOST_RESULTS,
            games=MOST_GAMES,
        )
