"""From a file's bytes to rows of text, within the limits of size."""

import csv
import io
import zipfile
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from charset_normalizer import from_bytes

from games.engine.errors import Invalid, Refusal
from games.engine.errors import gettext_noop as _

MEGABYTE = 1024 * 1024
MOST_BYTES = 2 * MEGABYTE
MOST_UNZIPPED = 20 * MEGABYTE
MOST_CELLS = 1_000_000
MOST_SHEETS = 20

# What spreadsheets save, the likeliest first. One to an alphabet: a few accents cannot tell more apart.
ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1256", "cp1251"]
SEPARATORS = ",;\t|"


class TooLarge(Refusal):
    code = "too_large"


class Row(NamedTuple):
    number: int  # As the spreadsheet shows it.
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Sheet(NamedTuple):
    name: str
    rows: Iterator[Row]  # Only those with something in them.


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise TooLarge(_("A results file can be at most %(most)s MB."), most=MOST_BYTES // MEGABYTE)


def sheets(data: bytes) -> list[Sheet]:
    """Where the results might be: each sheet of a workbook, or the text as split by each separator."""
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data)
    text = min(
        from_bytes(data, cp_isolation=ENCODINGS), key=lambda x: ENCODINGS.index(x.encoding), default=None
    )
    if text is None or data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise unreadable()
    return [Sheet("", _rows(_split(str(text), separator))) for separator in SEPARATORS]


def unreadable() -> Invalid:
    return Invalid(_("That file cannot be read. Save it as xlsx or as CSV in UTF-8, with no password."))


def _split(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=separator != "\t")


def _workbook(data: bytes) -> list[Sheet]:
    # openpyxl takes longer to load than a CSV file to read.
    from games.book.results.workbook import visible_sheets  # noqa: PLC0415

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNZIPPED:
            raise TooLarge(
                _("Unzipped, a workbook can be at most %(most)s MB. Save the results alone, as CSV."),
                most=MOST_UNZIPPED // MEGABYTE,
            )
    return [Sheet(name, _rows(values)) for name, values in visible_sheets(data, MOST_SHEETS)]


def _rows(source: Iterable[Iterable[object]]) -> Iterator[Row]:
    read = 0
    for number, values in enumerate(source, 1):
        cells = [_text(value) for value in values]
        if (read := read + max(len(cells), 1)) > MOST_CELLS:
            raise TooLarge(
                _("A sheet can have at most %(most)s cells, empty ones included."), most=MOST_CELLS
            )
        if any(cells):
            yield Row(number, cells)


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case date():
            return value.isoformat()[:10]
        case float() if value.is_integer():
            return str(int(value))
    return str(value).strip()
