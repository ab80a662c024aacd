"""The role of each row and column: as the owner has marked it, or else as its cells and heading suggest.

Only one shape is handled: names down the side, and dates in a column or in rows above the scores. A sheet
with names across the top is transposed first.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from games.engine.errors import gettext_noop as _
from games.imports.sheets import dates
from games.imports.sheets.cells import is_serial, kind
from games.imports.sheets.columns import Columns
from games.imports.sheets.grid import Cell, Grid, locate
from games.imports.sheets.mapping import Role
from games.imports.sheets.questions import Question
from games.imports.sheets.survey import Survey
from games.imports.sheets.words import HEADINGS, is_vocabulary, meaning, words_of

_TEAM_TITLE = re.compile(rf"(?:{'|'.join(HEADINGS['team'])})[: ]+\S.*", re.IGNORECASE)


@dataclass
class Layout:
    grid: Grid
    rows: dict[int, Role]
    columns: dict[int, Role]
    headings: dict[int, str]
    across: bool  # Whether each column of scores has its date above it.
    doubts: list[Question] = field(default_factory=list)

    def columns_of(self, role: Role) -> list[int]:
        return sorted(column for column, each in self.columns.items() if each == role)

    def lacks(self) -> Question | None:
        if self.columns_of("names") and self.columns_of("scores"):
            return None
        if self.columns_of("names"):
            in_tab, in_file = (
                _("No scores were found in “%(cell)s”. Which row or column has them?"),
                _("No scores were found. Which row or column has them?"),
            )
        else:
            in_tab, in_file = (
                _("No names were found in “%(cell)s”. Which row or column has them?"),
                _("No names were found. Which row or column has them?"),
            )
        return Question(in_tab if self.grid.name else in_file).about(
            Cell(self.grid.name, self.grid.name, -1, 0)
        )


def guess(grid: Grid, lines: dict[str, Role]) -> Layout:
    rows, columns = _marked(grid, lines)
    survey = Survey(grid, _left_out(rows))
    if "names" not in columns.values() and ("names" in rows.values() or _has_names_on_top(survey)):
        above = survey.rows[: survey.rows.index(survey.heads[0])] if survey.heads else []
        titles: dict[int, Role] = {row: "left_out" for row in above if "names" not in rows.values()}
        rows, columns = columns, titles | rows
        survey = Survey(_without(grid, _left_out(columns)).turn(), _left_out(rows))
        grid = grid.turn()
    elif _left_out(columns):
        survey = Survey(_without(grid.turn(), _left_out(columns)).turn(), _left_out(rows))
    dated = _dates_rows(survey, rows)
    across = _is_across(survey, dated)
    found = Columns(survey, columns, dated, across=across)
    if found.of("dates") and "dates" not in rows.values():
        dated = []
    roles = {row: _row_role(survey, found, row) for row in survey.rows}
    roles |= {row: "left_out" for row in dated if roles[row] == "scores"}
    roles |= dict.fromkeys(_in_force(set(dated), roles) or dated[:1] * across, "dates")
    roles |= dict.fromkeys(_other_tables(survey, found, roles), "left_out")
    everything = {
        column: found.roles.get(column, "left_out") for column in {*grid.filled_columns(), *found.roles}
    }
    headings = {column: survey.heading(column) for column in found.roles}
    return Layout(grid, roles | rows, everything, headings, across, found.doubts)


def _marked(grid: Grid, lines: dict[str, Role]) -> tuple[dict[int, Role], dict[int, Role]]:
    """The owner's marks on rows and on columns, less any that lie outside the grid."""
    rows, columns, width = {}, {}, max(map(len, grid.rows), default=0)
    for line, role in lines.items():
        match locate(line):
            case int(row), None if row < len(grid.rows):
                rows[row] = role
            case None, int(column) if column < width:
                columns[column] = role
    return rows, columns


def _left_out(roles: dict[int, Role]) -> set[int]:
    return {line for line, role in roles.items() if role == "left_out"}


def _without(grid: Grid, rows: set[int]) -> Grid:
    kept = [[] if row in rows else cells for row, cells in enumerate(grid.rows)]
    return Grid(grid.name, kept, turned=grid.turned)


def _has_names_on_top(survey: Survey) -> bool:
    """Whether names head the columns: dates run down the side, and the headings mean nothing else."""
    numbers, words = survey.holding("numbers"), survey.holding("words")
    weeks = [each for each in numbers if survey.meaning(each) in ("date", "week", "game")]
    down = (
        survey.holding("dates") or weeks or [c for c in numbers[:1] if all(map(is_serial, survey.values(c)))]
    )
    if not down or any(survey.is_headed_name(column) for column in words):
        return False
    headings = [survey.heading(column) for column in numbers]
    people = {
        text
        for text in headings
        if kind(text) == "word" and (meaning(text) == "name" or not is_vocabulary(text))
    }
    if len(people) < 2 or "score" in map(meaning, people):
        return False
    # A column of words with several entries to each date is a list's names, under an unknown heading.
    nights = set(survey.values(down[0]))
    return not any(
        survey.meaning(column) is None and len(survey.values(column)) > 2 * len(nights) for column in words
    )


def _dates_rows(survey: Survey, marked: dict[int, Role]) -> list[int]:
    """The rows that give dates to the scores below them."""
    found = [
        row
        for row in survey.rows
        if marked.get(row) == "dates"
        or (row not in marked and row not in survey.scored and _has_dates(survey, row))
    ]
    heads = [row for row in found if row in survey.heads]
    best = max(heads[::-1], key=lambda row: (row in marked, *_dates_worth(survey, row)), default=None)
    under = {row + 1 for row in found}
    return [
        row
        for row in found
        if row == best or not (row in heads or (row in under and _is_subheading(survey, row)))
    ]


def _has_dates(survey: Survey, row: int) -> bool:
    texts, at = survey.grid.rows[row], survey.dates_in(row)
    if not at or survey.is_stamp(row):
        return False
    labels = [text for text in texts[: at[0]] if kind(text) == "word"]
    if row in survey.heads:
        return True
    # Lower down, a note may mention a date, and a score may have been typed as 3-1.
    if any(meaning(label) in ("figure", "aside") for label in labels):
        return False
    return (
        all(map(is_vocabulary, labels))
        or len(at) > 1
        or len(words_of(texts[at[0]])) > 0
        or len(texts[at[0]]) > 5
    )


def _dates_worth(survey: Survey, row: int) -> tuple[bool, bool, int]:
    """A sort key for rows of headings, which prefers real dates to week or game numbers."""
    texts = [survey.grid.text(row, column) for column in survey.dates_in(row)]
    real = [
        text for text in texts if is_serial(text) or ((found := dates.parse(text)) and found.week is None)
    ]
    games = "game" in map(meaning, survey.grid.rows[row]) or (
        row in survey.numbered and len(set(texts)) < len(texts)
    )
    return len(real) > 1, (bool(real) and len(texts) > 1) or not games, len(real) or len(texts) - 1


def _is_subheading(survey: Survey, row: int) -> bool:
    """Whether a row holds weeks or games, just under a row of real dates."""
    return _dates_worth(survey, row) < _dates_worth(survey, row - 1)


def _is_across(survey: Survey, dated: list[int]) -> bool:
    for row in dated:
        at = survey.dates_in(row)
        over_scores = [column for column in at if survey.holds.get(column, "numbers") == "numbers"]
        if len(over_scores) > 1 or (survey.heads[-1:] == [row] and (over_scores or not at)):
            return True
        if row in survey.heads and len(at) > 1 and not any(map(survey.is_headed_name, at)) and over_scores:
            return True
    return False


def _in_force(dated: set[int], roles: dict[int, Role]) -> list[int]:
    """The date rows that have scores under them, unlike, say, the day on which a sheet was begun."""
    kept, used = [], False
    for row in sorted(roles.keys() | dated, reverse=True):
        if row in dated:
            kept += [row] * used
        used = row not in dated and (used or roles[row] == "scores")
    return kept


def _other_tables(survey: Survey, columns: Columns, roles: dict[int, Role]) -> Iterator[int]:
    """The rows of a table of standings under the results, which has headings of its own."""
    is_other = False
    for row in survey.body:
        if roles[row] == "dates":
            is_other = False
        elif roles[row] == "headings" and roles.get(row - 1) != "dates":
            own = {survey.meaning(column) for column in columns.of("scores")}
            meanings = set(map(meaning, survey.grid.rows[row]))
            is_other = (
                "name" in meanings
                and bool(meanings & {"points", "total"})
                and meanings.isdisjoint(own - {None})
            )
        elif is_other:
            yield row


def _row_role(survey: Survey, columns: Columns, row: int) -> Role:
    texts = survey.grid.rows[row]
    if row in survey.heads or row in survey.numbered:
        return "headings"
    filled = [text for text in texts if text]
    if len(filled) == 1 and _TEAM_TITLE.fullmatch(filled[0]):
        return "teams"
    if len(filled) == 1 and meaning(filled[0]) == "game" and is_vocabulary(filled[0]):
        return "games"
    names, days, scores = (columns.texts(row, role) for role in ("names", "dates", "scores"))
    if survey.heads and row < survey.heads[-1]:  # Above the headings.
        return "scores" if row in survey.scored and names and "date" in map(kind, days) else "left_out"
    if row not in survey.scored and survey.is_stamp(row):
        return "left_out"
    if row not in survey.scored and _repeats_headings(survey, row):
        return "headings"
    dated = any(kind(text) in ("date", "score", "ditto") for text in days)
    labels = days if names else [*days, *columns.texts(row, "teams"), *columns.texts(row, "games"), filled[0]]
    if any(kind(text) == "word" and meaning(text) in ("total", "figure", "aside") for text in labels):
        return "left_out"
    return "scores" if scores or dated or columns.has_player(names) else "left_out"


def _repeats_headings(survey: Survey, row: int) -> bool:
    filled = {column: text for column, text in enumerate(survey.grid.rows[row]) if text}
    same = [
        text for column, text in filled.items() if words_of(text) == words_of(survey.heading(column)) != ()
    ]
    return len(filled) > 1 and all(text in same or is_vocabulary(text) for text in filled.values())
