"""One small season, and ways to save it."""

import io
from datetime import date

from openpyxl import Workbook

SEASON = {
    date(2026, 3, 13): {"Ann": 12, "Zoë": 7, "Bob": 12, "Cy": 20},
    date(2026, 3, 20): {"Ann": 5, "Bob": 9, "Cy": 0},
    date(2026, 3, 27): {"Zoë": 14, "Ann": 15, "Bob": 3, "Cy": 15},
}
ROWS = [[day, name, score] for day, scores in SEASON.items() for name, score in scores.items()]
LISTED = [["date", "name", "score"], *ROWS]
ACROSS = [
    ["Name", *SEASON, "Total"],
    *([name, *(each.get(name, "-") for each in SEASON.values()), 99] for name in ("Ann", "Bob", "Cy", "Zoë")),
]


def as_csv(rows, separator=",", encoding="utf-8", dates="%Y-%m-%d", line_end="\n"):
    def text(cell):
        return cell.strftime(dates) if isinstance(cell, date) else str(cell)

    return "".join(separator.join(map(text, row)) + line_end for row in rows).encode(encoding)


def as_xlsx(**sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


UNTIDY = as_csv(
    [
        ["Friday league", "", ""],
        ["", "", ""],
        ["Player", "DATE", "Score"],
        *([f"{name.upper() if score == 9 else name} ", day, score] for day, name, score in ROWS),
        ["", "", ""],
    ],
    ";",
    "cp1252",
    "%d.%m.%Y",
    "\r\n",
)
