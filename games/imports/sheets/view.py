"""The owner's own sheet, marked with how each cell was read, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from games.imports.sheets.grid import Cell, letters
from games.imports.sheets.mapping import Role
from games.imports.sheets.tabs import Tab

CELLS_A_PAGE = 3000
MOST_ROWS_A_PAGE = 60
MOST_COLUMNS_SHOWN = 1000
LONGEST_CELL = 60
MOST_IGNORED = 100

Axis: TypeAlias = Literal["rows", "columns"]


@dataclass(frozen=True, slots=True)
class SheetLine:
    name: str
    role: Role
    hidden: bool


@dataclass(frozen=True, slots=True)
class SheetPage:
    """A page of a tab, without empty rows or columns. `cells` and `roles` are indexed by row, then column."""

    tab: str
    number: int
    pages: int
    rows: list[SheetLine]
    columns: list[SheetLine]
    cells: list[list[str]]
    roles: list[list[Role]]


class Marks:
    """The role of each row, column and cell of a tab, the way round that its owner sees it."""

    def __init__(self, tab: Tab) -> None:
        found = tab.layout
        lines = dict(found.rows) if tab.is_read else {}
        kept = {each.line for each in tab.entries}
        gone = {each.line for each in tab.dropped} - kept
        lines |= {row: "left_out" for row in lines if gone and found.grid.row_name(row) in gone}
        others = found.columns if tab.is_read else {}
        self.rows, self.columns = (others, lines) if found.grid.turned else (lines, others)
        passed = [*tab.passed, *(cell for each in tab.dropped for cell in (each.score, each.name))]
        self._passed = {(cell.row, cell.column) for cell in passed}
        self._dates = {(each.day.row, each.day.column) for each in tab.entries} if tab.is_read else set()

    def of(self, row: int, column: int) -> Role:
        roles = self.rows.get(row, "left_out"), self.columns.get(column, "left_out")
        if (row, column) in self._dates:
            return "dates"
        if "left_out" in roles or (row, column) in self._passed:
            return "left_out"
        return (
            roles[1]
            if roles[0] == "scores"
            else roles[0]
            if roles[1] == "scores" or roles[0] in ("teams", "games")
            else "headings"
        )


def page(tab: Tab, number: int | None, wanted: Cell | None) -> SheetPage:
    """One page of a tab. With no `number`, it is the page that has the `wanted` cell."""
    grid, marks = tab.grid, Marks(tab)
    everything, columns = grid.filled_rows(), grid.filled_columns()[:MOST_COLUMNS_SHOWN]
    size = min(CELLS_A_PAGE // max(len(columns), 1), MOST_ROWS_A_PAGE)
    pages = max(-(-len(everything) // size), 1)
    if number is None:
        number = 1 + sum(row < wanted.row for row in everything) // size if wanted else 1
    number = min(max(number, 1), pages)
    rows = everything[(number - 1) * size : number * size]
    if wanted and wanted.row >= 0 and wanted.column not in columns:  # A blank cell, in a blank column.
        columns = sorted([*columns, wanted.column])

    def line(name: str, role: Role | None) -> SheetLine:
        return SheetLine(name, role or "left_out", name in grid.hidden_lines)

    return SheetPage(
        tab.name,
        number,
        pages,
        [line(str(row + 1), marks.rows.get(row)) for row in rows],
        [line(letters(column), marks.columns.get(column)) for column in columns],
        [[grid.text(row, column)[:LONGEST_CELL] for column in columns] for row in rows],
        [[marks.of(row, column) for column in columns] for row in rows],
    )


def ignored(tabs: Sequence[Tab]) -> list[str]:
    """A label for each column, tab and row that is left out."""
    columns, rows = [], []
    for tab in tabs:
        if tab.is_read:
            marks, grid = Marks(tab), tab.grid
            gone = [row for row in grid.filled_rows() if marks.rows.get(row, "left_out") == "left_out"]
            rows += [next(filter(None, grid.rows[row])) for row in gone]
            kept = sorted(marks.rows.keys() - set(gone))
            columns += [
                next(filter(None, (grid.text(row, column) for row in kept)), "")
                for column in grid.filled_columns()
                if marks.columns.get(column) == "left_out"
            ]
            rows += [each.name.text for each in tab.dropped]
    labels = [*columns, *(tab.name for tab in tabs if not tab.is_read), *rows]
    return [label[:LONGEST_CELL] for label in dict.fromkeys(filter(None, labels))][:MOST_IGNORED]
