"""A layout's results as they are typed, each with the cells that say whose it is and when it was."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from games.engine.errors import gettext_noop as _
from games.imports.sheets import dates
from games.imports.sheets.cells import is_serial, kind
from games.imports.sheets.grid import Cell, check_counts
from games.imports.sheets.layout import Layout
from games.imports.sheets.mapping import TabMapping
from games.imports.sheets.questions import Question, setting
from games.imports.sheets.words import meaning


class Entry(NamedTuple):
    score: Cell
    name: Cell
    day: Cell  # Blank if the sheet gives none.
    game: str  # Blank for a date's only game.
    team: Cell | None
    line: str  # The row, or in a turned grid the column, that it is in.


class Entries:
    """A layout's entries.

    `passed` are the cells among the scores that are skipped, such as a block's total.
    """

    def __init__(self, layout: Layout, mapping: TabMapping) -> None:
        self._layout, self._grid, self._mapping = layout, layout.grid, mapping
        self._rows = sorted(row for row, role in layout.rows.items() if role == "scores")
        self._scores = layout.columns_of("scores")
        self._names = self._name_groups()
        self._days, self._games = layout.columns_of("dates"), layout.columns_of("games")
        self._teams = layout.columns_of("teams")
        self.doubts: list[Question] = []
        self.passed: list[Cell] = []
        self._carried: dict[int, dict[int, Cell]] = {}
        self._carry_all()
        self.found: list[Entry] = []
        for entry in self._entries() if self._names else ():
            self.found.append(entry)
            check_counts(len(self.found) * 2 // 3, 0)  # Allow for a third turning out to be sums.

    def _name_groups(self) -> list[list[int]]:
        """The name columns, grouped. Those with no scores between them make one name, first name first."""
        groups: list[list[int]] = []
        for column in self._layout.columns_of("names"):
            if groups and not any(groups[-1][-1] < each < column for each in self._scores):
                groups[-1].append(column)
            else:
                groups.append([column])
        groups = groups[:1] + [each for each in groups[1:] if each[0] < max(self._scores)]
        headings = self._layout.headings
        return [sorted(each, key=lambda c: meaning(headings.get(c, "")) != "first") for each in groups]

    def _carry_all(self) -> None:
        for column in self._days:
            self._carry(column, blanks=True)
        for column in self._games:
            self._carry(column, blanks=self._written_once(column), within=self._days)
        for column in self._teams:
            self._carry(column, blanks=self._fills_teams(column))
        for group in self._names:
            for column in group:
                texts = [text for row in self._rows if (text := self._grid.text(row, column))]
                by_player = bool(self._days) and len(group) == 1 and len(set(texts)) == len(texts)
                dated = by_player and all(self._grid.text(row, self._days[0]) for row in self._rows)
                self._carry(column, blanks=dated and 2 * len(texts) <= len(self._rows))

    def _carry(self, column: int, *, blanks: bool, within: list[int] | None = None) -> None:
        """Fill down ditto marks and, with `blanks`, empty cells.

        A blank is not filled across a change of `within`.
        """
        carried, above, day = self._carried.setdefault(column, {}), None, None
        for row in self._rows:
            if within and day != (day := self._at(row, within[0]).text) and not self._grid.text(row, column):
                above = None
            cell = self._grid.cell(row, column)
            if above and (kind(cell.text) == "ditto" or (blanks and not cell.text)):
                carried[row] = above
            elif cell.text:
                above = cell

    def _at(self, row: int, column: int) -> Cell:
        return self._carried.get(column, {}).get(row) or self._grid.cell(row, column)

    def _written_once(self, column: int) -> bool:
        texts = [self._grid.text(row, column) for row in self._rows]
        return not any(one and one == other for one, other in pairwise(texts))

    def _fills_teams(self, column: int) -> bool:
        """Whether a blank means the team above.

        It does if every team is followed by blanks; if unsure, ask.
        """
        if self._mapping.fill_teams is not None:
            return self._mapping.fill_teams
        texts = [self._grid.text(row, column) for row in self._rows]
        names = [self._grid.text(row, self._names[0][0]) for row in self._rows] if self._names else texts
        teams = {name: team for name, team in zip(names, texts, strict=True) if team}
        teamless = [row for row, name in zip(self._rows, names, strict=True) if _is_teamless(name, teams)]
        if not (teamless and texts[0] and len(set(teams.values())) > 1 and self._written_once(column)):
            return False
        if not any(one and other for one, other in pairwise([*texts, "end"])):
            return True
        question = Question(_("“%(cell)s” has no team. Is it the one written above?"))
        question.about(self._grid.cell(teamless[0], self._names[0][0]))
        question.offer(_("Yes, a team is written once"), setting(self._grid.name, "fill_teams", True))
        self.doubts.append(
            question.offer(_("No, a blank is no team"), setting(self._grid.name, "fill_teams", False))
        )
        return False

    def _entries(self) -> Iterator[Entry]:
        layout, grid = self._layout, self._grid
        whole_tab = Cell(
            str(self._mapping.day or (grid.name if dates.parse(grid.name) else "")), grid.name, -1, 0
        )
        days: dict[int, Cell] = dict.fromkeys(self._scores, whole_tab)
        dated = [row for row, role in layout.rows.items() if role == "dates"]
        if layout.across and len(dated) == 1:  # A lone row of dates may be below the scores.
            days = self._dates_above(*dated)
        turns, game, team = self._turns(days), "", None
        self._in_a_night: Counter[str] = Counter()
        for row, role in sorted(layout.rows.items()):
            if role == "dates":
                days = self._dates_above(row)
                turns, game = self._turns(days), ""
            elif role in ("teams", "games") and any(grid.rows[row]):
                title = next(grid.cell(row, c) for c, text in enumerate(grid.rows[row]) if text)
                if role == "teams":
                    team = title._replace(text=title.text.rpartition(":")[2].strip())
                elif sum(map(bool, grid.rows[row])) == 1:
                    game = title.text
            elif role == "scores":
                yield from self._in_row(row, days, turns, game, team)

    def _dates_above(self, row: int) -> dict[int, Cell]:
        """Each score column's date in this row. A column that is dated only in another block is left out."""
        grid, found = self._grid, {}
        written = [grid.cell(row, c) for c, text in enumerate(grid.rows[row]) if _is_date(text)]
        latest = written[0] if written and not self._layout.across else grid.cell(row, 0)._replace(text="")
        for column in range(max(self._scores, default=0) + 1):
            cell = grid.cell(row, column)
            if _is_date(cell.text) or (self._layout.across and kind(cell.text) not in ("empty", "ditto")):
                latest = cell
            elsewhere = kind(latest.text) == "word" and column in self._ever_dated
            if self._layout.columns.get(column) == "scores" and not (elsewhere and meaning(latest.text)):
                found[column] = latest
        return found

    @cached_property
    def _ever_dated(self) -> set[int]:
        """The columns that have a date in some block."""
        rows = (self._grid.rows[row] for row, role in self._layout.rows.items() if role == "dates")
        return {column for texts in rows for column, text in enumerate(texts) if _is_date(text)}

    def _turns(self, days: dict[int, Cell]) -> dict[int, str]:
        """Each column's game number within its date, or "" for the date's first game."""
        seen: Counter[object] = Counter()
        turns = {}
        for column, cell in days.items():
            written = dates.parse(cell.text)
            night = (*written.readings.values(), written.week) if written else cell.text
            seen[key := (night, self._group(column)[0])] += 1
            turns[column] = str(seen[key]) if seen[key] > 1 else ""
        return turns

    def _group(self, column: int) -> list[int]:
        return next((each for each in reversed(self._names) if min(each) < column), self._names[0])

    def _in_row(
        self, row: int, days: dict[int, Cell], turns: dict[int, str], game: str, team: Cell | None
    ) -> Iterator[Entry]:
        line = self._grid.row_name(row)
        # Each row is a match between two players.
        if len(self._names) > 1 and len(self._days) == 1 and not self._games:
            self._in_a_night[night := self._at(row, self._days[0]).text] += 1
            game = str(self._in_a_night[night])
        for column in self._scores:
            score = self._grid.cell(row, column)
            if column not in days:
                self.passed.append(score)
                continue
            if kind(score.text) == "absence" or (
                not score.text and (self._layout.across or self._scores[1:])
            ):
                continue
            parts = [self._at(row, each) for each in self._group(column)]
            name = (
                parts[0]._replace(text=" ".join(each.text for each in parts).strip())
                if parts[1:]
                else parts[0]
            )
            if score.text or name.text:
                label = self._nearest(row, column, self._games)
                yield Entry(
                    score,
                    name,
                    self._nearest(row, column, self._days) or days[column],
                    ".".join(filter(None, (label.text if label else game, turns[column]))),
                    self._nearest(row, column, self._teams) or team,
                    line,
                )

    def _nearest(self, row: int, column: int, among: list[int]) -> Cell | None:
        """The cell in the last of these columns that comes before `column`, or else in the first."""
        return (
            self._at(row, next((each for each in reversed(among) if each < column), among[0]))
            if among
            else None
        )


def _is_teamless(name: str, teams: dict[str, str]) -> bool:
    """Whether a name is a player with no team, rather than a team's name or a row of sums."""
    return (
        bool(name)
        and name not in teams
        and meaning(name) not in ("total", "figure")
        and name not in teams.values()
    )


def _is_date(text: str) -> bool:
    return kind(text) in ("date", "score") or is_serial(text)
