"""Reading a results file. Whatever could be read two ways is refused, with its row and its cell as typed."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from games.book.results import headings
from games.book.results.dates import Order, read_dates
from games.book.results.headings import LONGEST, Headings, word
from games.book.results.sheets import Row, TooLarge, sheets
from games.engine.errors import Invalid
from games.engine.errors import gettext_noop as _
from games.engine.names import MAX_NAME, clean_name, likeness

MOST_RESULTS = 100_000
MOST_GAMES = 10_000
MOST_SCORE = 10**15
ROWS_OF_TITLE = 20
ONLY_GAME = "1"

ABSENT = frozenset("-–—−")
SUMS = frozenset({"total", "totals", "grandtotal", "sum", "average", "mean", "summe", "gesamt", "totaal"})
# Not 1.000, which may be 1000.
_SCORE = re.compile(r"\d{1,16}([.,](0{1,2}|0{4,9}))?|\d(\.\d{1,15})?e\+?0?\d")


@dataclass(frozen=True, slots=True)
class Results:
    games: dict[tuple[date, str], dict[str, int]]  # By date and game, then by name.
    teams: dict[str, str]
    ignored: list[str]  # Other columns, rows of sums and other sheets.


class _Cells(NamedTuple):
    """One result, as typed."""

    row: int
    date: str
    game: str
    name: str
    score: str
    team: str


def read(data: bytes, order: Order | None = None) -> Results:
    found = sheets(data)
    tops = [list(islice(sheet.rows, ROWS_OF_TITLE)) for sheet in found]
    for find in (headings.listed, headings.across):
        for sheet, top in zip(found, tops, strict=True):
            if heads := find(top):
                below = (row for row in chain(top, sheet.rows) if row.number > heads.row.number)
                others = [each.name for each, rows in zip(found, tops, strict=True) if rows and each != sheet]
                return _results(heads, below, order, [*heads.ignored, *filter(None, others)])
    raise next(filter(None, map(headings.lacking, tops)), None) or Invalid(
        _(
            "No headings were found. The file needs the columns date, name and score, "
            "or names down the side and dates across the top."
        )
    )


def _results(heads: Headings, rows: Iterable[Row], order: Order | None, ignored: list[str]) -> Results:
    typed = list(islice(_cells(heads, rows, ignored), MOST_RESULTS + 1))
    if not typed:
        raise Invalid(_("The file has no results under its headings in row %(row)s."), row=heads.row.number)
    date_rows = {heads.row.cells[column]: heads.row.number for column in heads.dates}
    for each in typed:
        if not each.date:
            raise Invalid(_("Row %(row)s has no date."), row=each.row)
        date_rows.setdefault(each.date, each.row)
    check_counts(len(typed), len(date_rows))
    days = read_dates(date_rows, order)
    names, labels, teams = (_spellings(typed, column) for column in ("name", "game", "team"))
    results = Results(defaultdict(dict), {}, list(dict.fromkeys(ignored))[:100])
    for each in typed:
        name, scores = names[each.name], results.games[days[each.date], labels.get(each.game, ONLY_GAME)]
        if name in scores:
            raise _refusal(
                _("Row %(row)s: “%(cell)s” is in one game twice. To tell games apart, add a column “game”."),
                each.row,
                each.name,
            )
        scores[name] = _score(each)
        if each.team and results.teams.setdefault(name, teams[each.team]) != teams[each.team]:
            raise _refusal(
                _("Row %(row)s: “%(cell)s” is a second team for that player, who can have one a season."),
                each.row,
                each.team,
            )
    check_counts(len(typed), len(results.games))
    return Results(dict(results.games), results.teams, results.ignored)


def check_counts(results: int, games: int) -> None:
    if results > MOST_RESULTS or games > MOST_GAMES:
        raise TooLarge(
            _("A table can import at most %(results)s results and %(games)s games in all."),
            results=MOST_RESULTS,
            games=MOST_GAMES,
        )


def _cells(heads: Headings, rows: Iterable[Row], ignored: list[str]) -> Iterator[_Cells]:
    columns = [heads.columns.get(key) for key in ("date", "game", "name", "score", "team")]
    for row in rows:
        each = _Cells(row.number, *(row.cell(column) for column in columns))
        each = each._replace(team="") if each.team in ABSENT else each
        if row.cells == heads.row.cells:  # Repeated for each week or page.
            continue
        if label := _sums_label(each):
            ignored.append(label)
        elif heads.dates:
            scores = ((heads.row.cells[column], row.cell(column)) for column in heads.dates)
            yield from (each._replace(date=day, score=x) for day, x in scores if x and x not in ABSENT)
        elif (spilt := row.cell(len(heads.row.cells))).isdigit():
            raise _refusal(
                _("Row %(row)s: “%(cell)s” is under no heading. Is there a comma in the cell before it?"),
                row.number,
                spilt,
            )
        elif (each.date or each.name or each.score) and each.score not in ABSENT:
            yield each


def _sums_label(each: _Cells) -> str | None:
    label = each.date or each.name
    return label if word(label) in SUMS else None


def _spellings(typed: list[_Cells], column: str) -> dict[str, str]:
    """Each way that a name, game or team was typed, to the way that it is most often spelt."""
    counts = Counter(getattr(each, column) for each in typed)
    rows = {getattr(each, column): each.row for each in reversed(typed)}
    usual: dict[str, str] = {}
    spellings = {}
    for cell, _count in counts.most_common():
        if cell or column == "name":
            text = _clean(cell, rows[cell])
            spellings[cell] = usual.setdefault(likeness(text).rstrip("."), text)
            if likeness(spellings[cell]) != likeness(text):
                raise _refusal(
                    _("Row %(row)s: “%(cell)s” is also in the file with a full stop more or less."),
                    rows[cell],
                    cell,
                )
    return spellings


def _clean(cell: str, row: int) -> str:
    if not cell:
        raise Invalid(_("Row %(row)s has no name."), row=row)
    try:
        return clean_name(cell)
    except Invalid:
        raise Invalid(
            _("Row %(row)s: “%(cell)s” is not a name of at most %(most)s characters that can be shown."),
            row=row,
            cell=cell[:LONGEST],
            most=MAX_NAME,
        ) from None


def _score(each: _Cells) -> int:
    if not each.score:
        raise _refusal(
            _("Row %(row)s: “%(cell)s” has no score. Put a dash for an absence."), each.row, each.name
        )
    if (score := _whole_number(each.score[:LONGEST])) is None:
        raise _refusal(
            _("Row %(row)s: “%(cell)s” is not a score. A score is a whole number, in digits alone."),
            each.row,
            each.score,
        )
    return score


@lru_cache(maxsize=1024)
def _whole_number(cell: str) -> int | None:
    text = unicodedata.normalize("NFKC", cell).lower()
    if not _SCORE.fullmatch(text):
        return None
    number = Decimal(text.replace(",", "."))
    return int(number) if number == int(number) and number <= MOST_SCORE else None


def _refusal(message: str, row: int, cell: str) -> Invalid:
    return Invalid(message, row=row, cell=cell[:LONGEST])
