"""An xlsx, xls or ods workbook as grids, with its cells as their owner sees them."""

import io
import sys
import zipfile
import zlib
from datetime import date
from typing import NamedTuple
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError
from python_calamine import SheetTypeEnum as SheetType
from python_calamine import SheetVisibleEnum as Visibility

from games.engine.errors import gettext_noop as _
from games.imports.sheets import markup
from games.imports.sheets.grid import (
    MEGABYTE,
    MOST_TABS,
    MOST_UNZIPPED,
    Grid,
    TooLarge,
    check_cells,
    too_much,
    unreadable,
)

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MOST_COMPRESSION = 200  # The highest ratio allowed for a large part. Real sheets shrink some 10 to 30 times.

# How a damaged or locked archive fails. `zipfile` raises RuntimeError for a password or an unknown method.
_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    ParseError,
    markup.Malformed,
)


class Workbook(NamedTuple):
    grids: list[Grid]
    epoch: int | None  # The year from which it counts its dates, if it tells us.


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLE))


def read_workbook(data: bytes) -> Workbook:
    try:
        found = _inspect(data) if data.startswith(ZIP) else markup.Markup()
        return Workbook(_grids(data, found), found.epoch)
    except _DAMAGE:
        raise unreadable() from None


def _inspect(data: bytes) -> markup.Markup:
    """Read the markup, refusing a zip bomb, an entity bomb or a vast sheet before calamine allocates it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MOST_UNZIPPED:
            raise TooLarge(
                _("Unzipped, a workbook can be at most %(most)s MB. Save the results alone, as CSV."),
                most=MOST_UNZIPPED // MEGABYTE,
            )
        for part in parts:
            padded = part.file_size > max(MEGABYTE, part.compress_size * MOST_COMPRESSION)
            if padded or b"<!ENTITY" in archive.read(part):
                raise too_much()
        return markup.read(archive)


def _grids(data: bytes, found: markup.Markup) -> list[Grid]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    tabs = [each for each in book.sheets_metadata if each.typ == SheetType.WorkSheet]
    if len(tabs) > MOST_TABS:
        raise TooLarge(_("A workbook can have at most %(most)s sheets."), most=MOST_TABS)
    grids, cells = [], 0
    for tab in tabs:
        sheet = book.get_sheet_by_name(tab.name, load_merged_cells=not found.is_ods)
        last_row, last_column = sheet.end or (-1, -1)
        cells = check_cells(last_row + 1, last_column + 1, cells)
        marks = found.tabs.get(tab.name) or markup.TabMarkup()
        rows = _rows(sheet, marks.formulas)
        _fill_merged(rows, marks.merged if found.is_ods else sheet.merged_cell_ranges)
        grids.append(Grid(tab.name, rows, tab.visible != Visibility.Visible, marks.hidden))
    return grids


def _rows(sheet: CalamineSheet, formulas: dict[tuple[int, int], str]) -> list[list[str]]:
    values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [[sys.intern(_text(value)) for value in cells] for cells in values]
    # Show formulas with no value, which would otherwise pass for absences.
    for (row, column), formula in formulas.items():
        rows.extend([] for _row in range(row + 1 - len(rows)))
        rows[row].extend([""] * (column + 1 - len(rows[row])))
        rows[row][column] = formula
    return rows


def _fill_merged(rows: list[list[str]], ranges: list[markup.Range]) -> None:
    """Copy a merged cell's text down to each row that it spans, unless that row is empty."""
    for (top, column), (bottom, _right) in ranges:
        if top < len(rows) and column < len(rows[top]):
            for cells in rows[top + 1 : bottom + 1]:
                if column < len(cells) and any(cells):
                    cells[column] = rows[top][column]


def _text(value: object) -> str:
    match value:
        case date():
            return value.isoformat()[:10]
        case float() if value.is_integer():
            return str(int(value))
        case CellError():
            return value.value
    return str(value).strip()
