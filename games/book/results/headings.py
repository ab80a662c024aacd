"""Finding a sheet's row of headings, under whatever title stands above it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from games.book.results.dates import resembles_date
from games.book.results.sheets import Row
from games.engine.errors import Invalid
from games.engine.errors import gettext_noop as _
from games.engine.names import likeness

LONGEST = 60

# Where a sheet has two for one column, the earlier word is the one that is meant.
WORDS = {
    "date": "date datum fecha التاريخ",
    "name": "name player names players spieler nom joueur nombre jugador naam speler الاسم اللاعب",
    "score": "score scores total ergebnis punkte puntuación النتيجة",
    "game": "game spiel partie partida spel اللعبة",
    "team": "team mannschaft équipe equipo ploeg الفريق",
}
NEEDED = ("date", "name", "score")


@dataclass(frozen=True, slots=True)
class Headings:
    row: Row
    columns: dict[str, int]
    dates: list[int] = field(default_factory=list)  # The columns of a sheet with dates across the top.

    @property
    def ignored(self) -> list[str]:
        used = {*self.columns.values(), *self.dates}
        return [cell[:LONGEST] for column, cell in enumerate(self.row.cells) if cell and column not in used]


def word(cell: str) -> str:
    return likeness(cell[:LONGEST]).rstrip(":.")


def listed(top: Sequence[Row]) -> Headings | None:
    """Of a sheet with a row for each result."""
    for row in top:
        if all(key in (columns := _columns(row)) for key in NEEDED):
            return _checked(Headings(row, columns))
    return None


def across(top: Sequence[Row]) -> Headings | None:
    """Of a sheet with names down the side and dates across the top."""
    if lacking(top):
        return None
    named = [row for row in top if "name" in _columns(row)]
    found = [each for row in named or top if (each := _dated(row, top))]
    return _checked(max(found, key=lambda each: len(each.dates))) if found else None


def lacking(top: Sequence[Row]) -> Invalid | None:
    """The refusal for a list that has all its headings but one."""
    for row in top:
        columns = _columns(row)
        missing = [key for key in NEEDED if key not in columns]
        if len(missing) == 1 and not any(map(resembles_date, row.cells)):
            return Invalid(_("Row %(row)s has no heading “%(heading)s”."), row=row.number, heading=missing[0])
    return None


def _columns(row: Row) -> dict[str, int]:
    cells = [word(cell) for cell in row.cells]
    found = {key: next((x for x in words.split() if x in cells), None) for key, words in WORDS.items()}
    return {key: cells.index(each) for key, each in found.items() if each}


def _dated(row: Row, top: Sequence[Row]) -> Headings | None:
    dates = [column for column, cell in enumerate(row.cells) if cell and resembles_date(cell)]
    below = [each for each in top if each.number > row.number]
    if not dates or any(
        resembles_date(each.cell(dates[0])) for each in below[:1] if "name" not in _columns(row)
    ):
        return None
    columns = {key: column for key, column in _columns(row).items() if key in ("name", "team")}
    if "name" not in columns:
        # The corner is often blank. The names are then the only words left of the dates.
        worded = [
            column
            for column in range(dates[0])
            if column not in columns.values()
            and any(map(str.isalpha, "".join(r.cell(column) for r in below)))
        ]
        if len(worded) != 1:
            return None
        columns["name"] = worded[0]
    return Headings(row, columns, dates)


def _checked(headings: Headings) -> Headings:
    cells = headings.row.cells
    counts = Counter(map(word, cells))
    for column in (*headings.columns.values(), *headings.dates):
        if cells[column] and counts[word(cells[column])] > 1:
            raise Invalid(
                _("Row %(row)s has the heading “%(cell)s” twice."),
                row=headings.row.number,
                cell=cells[column],
            )
    return headings
