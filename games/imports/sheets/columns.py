"""Which columns hold the names, dates, teams, games and scores, and what is in doubt about them."""

from collections import Counter
from functools import cached_property
from itertools import pairwise

from games.engine.errors import gettext_noop as _
from games.imports.sheets import dates
from games.imports.sheets.cells import is_serial, kind
from games.imports.sheets.grid import Cell
from games.imports.sheets.mapping import Role
from games.imports.sheets.questions import Question, mark
from games.imports.sheets.scores import ScoreColumns
from games.imports.sheets.survey import Survey
from games.imports.sheets.words import fold, is_vocabulary, words_of

# These headings always tell games apart. Others, such as "Round", often only number the nights.
GAME_HEADINGS = frozenset(map(fold, ("game", "spiel", "partie", "partida", "spel", "اللعبة")))


class Columns:
    """Assigns each column a role. The owner's `marked` roles are final; `dated` are the rows of dates."""

    def __init__(self, survey: Survey, marked: dict[int, Role], dated: list[int], *, across: bool) -> None:
        self._survey, self._marked, self._across = survey, marked, across
        self.roles = dict(marked)
        self.doubts: list[Question] = []
        self._give("teams", [column for column in self._free() if survey.meaning(column) == "team"][:1])
        if not across:
            self._give("dates", self._dates(has_others=bool(dated)))
        self._give("names", self._names())
        if not across:
            self._give("games", self._games())
        scores = ScoreColumns(survey, self.roles, marked, self.doubts)
        chosen = scores.under_dates(dated) if across else scores.beside_names()
        self.roles |= dict.fromkeys(chosen, "scores")
        self._by_role = {role: self.of(role) for role in set(self.roles.values())}

    def of(self, role: Role) -> list[int]:
        return sorted(column for column, each in self.roles.items() if each == role)

    def texts(self, row: int, role: Role) -> list[str]:
        return [
            text for column in self._by_role.get(role, ()) if (text := self._survey.grid.text(row, column))
        ]

    def has_player(self, names: list[str]) -> bool:
        """Whether one of these names has a score somewhere in the sheet."""
        return not self._players.isdisjoint(names)

    @cached_property
    def _players(self) -> set[str]:
        return {name for column in self.of("names") for name in self._survey.values(column)}

    def _free(self) -> list[int]:
        return [column for column in self._survey.columns if column not in self.roles]

    def _give(self, role: Role, columns: list[int]) -> None:
        if role not in self._marked.values():
            self.roles |= dict.fromkeys(columns, role)

    def _dates(self, *, has_others: bool) -> list[int]:
        survey, free = self._survey, self._free()
        written = [
            c for c in free if survey.holds.get(c) == "dates" and survey.meaning(c) not in ("figure", "aside")
        ]
        real = [column for column in written if any(map(_has_a_day, survey.values(column)))]
        headed = [column for column in free if survey.meaning(column) == "date"]
        serials = [
            column
            for column in survey.holding("numbers")
            if column in free
            and survey.meaning(column) in (None, "week")
            and all(map(is_serial, survey.values(column)))
        ]
        weeks = [
            column
            for column in free
            if survey.meaning(column) == "week" and column in survey.holding("numbers")
        ]
        found = [column for column in headed if column in real] or real
        if not found and has_others:
            return [c for c in headed if survey.holds.get(c) != "words"][:1] or written[:1]
        found = found or headed or written or serials[:1] or weeks[:1]
        # A later date column counts only if it belongs to another list, side by side with the first.
        return found[:1] + [
            later
            for earlier, later in pairwise(found)
            if any(earlier < c < later for c in survey.holding("words"))
            and words_of(survey.heading(earlier)) == words_of(survey.heading(later))
        ]

    def _names(self) -> list[int]:
        survey = self._survey
        words = [column for column in self._free() if survey.holds.get(column) == "words"]
        headed = [column for column in self._free() if survey.is_headed_name(column)]
        found = [column for column in headed if column in words] or headed[:1]
        if parts := [column for column in found if survey.meaning(column) != "name"]:
            return found if len(parts) == 1 else parts
        rivals = found or [column for column in words if not self._is_aside(column)]
        if not rivals:
            return []
        first = found[0] if found else max(rivals, key=self._variety)
        first = min([first, *(column for column in rivals if self._is_twin(column, first))])
        twins = [first, *(column for column in words if column > first and self._is_twin(column, first))]
        for rival in rivals:
            if rival not in twins and (found or self._could_be_names(rival, first)):
                self._ask_which(first, rival)
        return twins

    def _is_aside(self, column: int) -> bool:
        survey = self._survey
        has_date = self._across and kind(survey.heading(column)) == "date" and column > 0
        return has_date or (survey.meaning(column) == "aside" and is_vocabulary(survey.heading(column)))

    def _variety(self, column: int) -> int:
        return len(set(self._survey.values(column)))

    def _is_twin(self, column: int, other: int) -> bool:
        """Whether two columns are the names of two blocks of results, side by side."""
        survey, (left, right) = self._survey, sorted((column, other))
        numbers = survey.holding("numbers")
        if self._is_aside(column) or not (any(left < c < right for c in numbers) and numbers[-1] > right):
            return False
        names = set(survey.values(column))
        alike = words_of(survey.heading(column)) == words_of(survey.heading(other))
        return 2 * len(names.intersection(survey.values(other))) > len(names) or (
            alike and bool(survey.heading(column))
        )

    def _could_be_names(self, column: int, first: int) -> bool:
        before_scores = column < max(self._survey.holding("numbers"), default=0)
        return before_scores and 2 * self._variety(column) > self._variety(first)

    def _ask_which(self, one: int, other: int) -> None:
        if "names" in self._marked.values():
            return
        grid = self._survey.grid
        question = Question(_("Which of these is a player’s name?")).about(self._first_cell(other))
        for choice in ([one], [other], sorted((one, other))):
            sample = " ".join(self._first_cell(column).text for column in choice)
            marks = (mark(grid.name, grid.column_name(column), "names") for column in choice)
            question.offer("%(name)s", *marks, name=sample)
        self.doubts.append(question)

    def _first_cell(self, column: int) -> Cell:
        survey = self._survey
        rows = (row for row in survey.body if row in survey.scored and survey.grid.text(row, column))
        return survey.grid.cell(next(rows, 0), column)

    def _games(self) -> list[int]:
        survey = self._survey
        headed = [
            column
            for column in self._free()
            if survey.meaning(column) == "game" and not any(map(str.isdigit, survey.heading(column)))
        ]
        always = [column for column in headed if fold(survey.heading(column)).strip(":. ") in GAME_HEADINGS]
        return (always or (headed if headed and self._has_repeats() else []))[:1]

    def _has_repeats(self) -> bool:
        """Whether someone has two rows on one date."""
        grid, day = self._survey.grid, ""
        seen: Counter[tuple[str, ...]] = Counter()
        days, names = self.of("dates")[:1], self.of("names")
        for row in self._survey.body:
            day = "".join(text for column in days if kind(text := grid.text(row, column)) != "ditto") or day
            seen[day, *(grid.text(row, column) for column in names)] += row in self._survey.scored
        return max(seen.values(), default=0) > 1


def _has_a_day(text: str) -> bool:
    return (found := dates.parse(text)) is not None and found.week is None
