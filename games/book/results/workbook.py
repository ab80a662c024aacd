"""A workbook's cells as its owner sees them, which is not always as they are stored."""

import io
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import IO, TypeAlias

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import coordinate_to_tuple, range_boundaries
from openpyxl.xml.constants import SHEET_MAIN_NS
from openpyxl.xml.functions import iterparse

NAMESPACE = f"{{{SHEET_MAIN_NS}}}"

Values: TypeAlias = Iterable[Iterable[object]]


def visible_sheets(data: bytes, most: int) -> list[tuple[str, Values]]:
    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.read()
    parts = {sheet.name: relation.target for sheet, relation in reader.parser.find_sheets()}
    shown = [sheet for sheet in reader.wb.worksheets if sheet.sheet_state == "visible"][:most]
    for sheet in shown:
        sheet.reset_dimensions()  # Some programs state them wrongly, and rows would be lost.
    return [
        (sheet.title, _FalseBlanks(reader.archive.open(parts[sheet.title])).filled(sheet.values))
        for sheet in shown
    ]


class _FalseBlanks:
    """The cells that openpyxl streams as empty though they are not, by row from 1 and column from 0."""

    def __init__(self, part: IO[bytes]) -> None:
        self._formulas: dict[int, dict[int, str]] = defaultdict(dict)  # Saved without their values.
        self._merged_to: dict[int, dict[int, int]] = defaultdict(dict)  # A top cell's last row.
        for _event, element in iterparse(part):
            match element.tag.removeprefix(NAMESPACE):
                case "c" if (formula := element.findtext(f"{NAMESPACE}f")) is not None:
                    has_value = element.get("t") == "str" or element.findtext(f"{NAMESPACE}v")
                    if element.get("r") and not has_value:
                        row, column = coordinate_to_tuple(element.get("r"))
                        self._formulas[row][column - 1] = f"={formula}"
                case "mergeCell":
                    left, top, _right, bottom = range_boundaries(element.get("ref"))
                    if left and top and bottom:
                        self._merged_to[top][left - 1] = bottom
                case "row":
                    element.clear()

    def filled(self, rows: Values) -> Iterator[list[object]]:
        merged: dict[int, tuple[object, int]] = {}
        for number, values in enumerate(rows, 1):
            cells = dict(enumerate(values))
            if any(value is not None for value in cells.values()):  # Else it is only a taller row's padding.
                merged = {column: each for column, each in merged.items() if each[1] >= number}
                cells |= {column: value for column, (value, _last) in merged.items()}
            cells |= self._formulas.get(number, {})
            for column, last in self._merged_to.get(number, {}).items():
                merged[column] = cells.get(column), last
            yield [cells.get(column) for column in range(max(cells, default=-1) + 1)]
