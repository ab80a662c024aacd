"""Which columns of numbers are scores, and which are sums, places or something else."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, combinations

from games.engine.errors import gettext_noop as _
from games.imports.sheets import cells
from games.imports.sheets.cells import kind
from games.imports.sheets.grid import Cell
from games.imports.sheets.mapping import Role
from games.imports.sheets.questions import Question, mark
from games.imports.sheets.survey import Survey
from games.imports.sheets.words import is_vocabulary, meaning, words_of

MOST_OPTIONS = 6
ROWS_TO_TEST = 60  # Enough to see that a column follows from others.

_WORKED_OUT = _("“%(cell)s” and the numbers with it seem to be worked out from others. Are they scores?")
_OCCASIONS = frozenset({"final", "finals", "finale", "cup", "semi", "playoff", "replay", "extra"})
_ORDINAL = re.compile(r"\d\d?(st|nd|rd|th|\.)?|[a-c]|i{1,3}|first|second|third", re.IGNORECASE)


class ScoreColumns:
    """Picks the score columns from those with no role in `taken`. What is unclear is added to `doubts`."""

    def __init__(
        self, survey: Survey, taken: dict[int, Role], marked: dict[int, Role], doubts: list[Question]
    ) -> None:
        self._survey, self._grid, self._marked, self._doubts = survey, survey.grid, marked, doubts
        self._names = sorted(column for column, role in taken.items() if role == "names")
        self._free = dict.fromkeys(column for column in survey.columns if column not in taken)
        self._rows = [row for row in survey.body if row in survey.scored]

    def beside_names(self) -> list[int]:
        """The score columns of a list, where the date is in a column or a title."""
        survey = self._survey
        if "scores" in self._marked.values():
            return []
        blocks: dict[int, dict[int, str]] = defaultdict(dict)
        numbers = survey.holding("numbers")
        for column in self._free:
            if column in numbers or survey.meaning(column) in ("score", "points", "total"):
                before = sum(name < column for name in self._names)
                between = (
                    any(self._names[0] < each < self._names[-1] for each in numbers) if self._names else False
                )
                blocks[max(before, 1) * between][column] = survey.heading(column)
        chosen = [column for block in blocks.values() for column in self._by_headings(block, in_list=True)]
        # A block with another kind of number, such as each person's total, is a table beside the list.
        chosen = (
            [column for column in chosen if survey.meaning(column) == survey.meaning(chosen[0])]
            if len(blocks) > 1
            else chosen
        )
        self._check_spill(chosen)
        return chosen

    def under_dates(self, dated: list[int]) -> list[int]:
        """The score columns of a grid, where each date heads one column or the first of several."""
        nights = self._nights(dated)
        under = [row for row in self._survey.heads if row > min(dated) and row not in dated]
        chosen, unheaded = [], []
        for night in nights:
            headings = {
                c: self._survey.heading(c, under) for c in night if self._survey.holds.get(c) != "words"
            }
            if len(night) > 1 and any(map(self._tells, headings.values())):
                chosen += self._by_headings(
                    {c: text for c, text in headings.items() if c not in self._marked}
                )
            else:
                unheaded.append([c for c in night if c == night[0] or c in headings])
        if unheaded and unheaded[-1][1:] and len(unheaded[-1]) > len(unheaded[0]):
            *games, last = (column for night in unheaded for column in night)
            if self._is_sum(last, games):  # The season's total, with no heading.
                unheaded[-1].pop()
        self._check_further_games(unheaded, dated)
        chosen += [column for night in unheaded for column in night]
        self._check_dated(chosen)
        self._check_undated([column for night in nights for column in night], dated)
        return [column for column in chosen if column not in self._marked]

    def _nights(self, dated: list[int]) -> list[list[int]]:
        """The columns of each date. One with a blank or repeated heading goes with the date before it."""
        at = {column for row in dated for column in self._survey.dates_in(row)}
        used = {
            column for row in self._survey.body for column, text in enumerate(self._grid.rows[row]) if text
        }
        nights: list[list[int]] = []
        before: list[str] | None = None
        for column in self._survey.columns:
            texts = [self._grid.text(row, column) for row in dated]
            if column not in self._free and self._marked.get(column) != "scores":
                before = None
            elif before and (texts == before or all(kind(text) in ("empty", "ditto") for text in texts)):
                nights[-1] += [column] * (column in used and not self._has_label(column))
            elif column in at:
                nights.append([column])
                before = texts
            else:
                before = None
        return [night for night in nights if used.intersection(night)]

    def _has_label(self, column: int) -> bool:
        """Whether a column has a label such as "Total", which in a turned grid may be anywhere in it."""
        texts = (self._grid.text(row, column) for row in self._survey.body)
        return any(is_vocabulary(text) and meaning(text) in ("total", "figure") for text in texts)

    @staticmethod
    def _tells(heading: str) -> bool:
        return bool(_ORDINAL.fullmatch(heading)) or (kind(heading) != "date" and is_vocabulary(heading))

    def _by_headings(self, headings: dict[int, str], *, in_list: bool = False) -> list[int]:
        by: dict[str | None, list[int]] = defaultdict(list)
        for column, text in headings.items():
            numbered = meaning(text) in ("game", "score") and any(map(str.isdigit, text))
            by["games" if numbered or _ORDINAL.fullmatch(text) else meaning(text)].append(column)
        games, unknown = by["games"], by[None]
        named = by["score"] or by["points"] or by["total"]
        if len(games) > 1:
            if named and (in_list or named != by["total"]):
                self._ask_which([games, named[:1]])
            return games
        if not named:
            found = games + unknown or [*by["aside"], *by["figure"], *by["game"]] * in_list
            if len(found) > 1 or (found and found != games and headings[found[0]]):
                self._ask_which([*([column] for column in found), *([found] * (len(found) > 1))])
            return found[:1]
        rivals = named[1:] or ([] if named == by["score"] else self._rivals(named[0], games + unknown))
        if rivals:
            self._ask_which(
                [*([column] for column in named[:1] + rivals), rivals if rivals[1:] else named[:1] + rivals]
            )
        return named[:1]

    def _rivals(self, column: int, others: list[int]) -> list[int]:
        """The other columns that may be the real score, when this one is headed "Points" or "Total"."""
        derived = self._is_sum(column, others) or any(self._is_rank(column, other) for other in others)
        begins_alike = any(self._numbers(column)[:2] == self._numbers(other)[:2] for other in others)
        return others if derived or begins_alike or self._survey.meaning(column) == "points" else []

    def _ask_which(self, choices: list[list[int]]) -> None:
        grid = self._grid
        question = Question(_("Which numbers are the scores of the games?")).about(self._head(choices[0][0]))
        everything = {column for choice in choices for column in choice}
        for choice in choices[: MOST_OPTIONS - 1] + choices[MOST_OPTIONS - 1 :][-1:]:
            marks = [
                mark(grid.name, grid.column_name(c), "scores" if c in choice else "left_out")
                for c in everything
            ]
            names = [self._survey.heading(column) or grid.column_name(column) for column in choice]
            if len(names) > 1:
                question.offer(_("A game each: %(names)s"), *marks, names=names)
            else:
                question.offer("%(name)s", *marks, name=names[0])
        self._doubts.append(question)

    def _ask_if_scores(self, message: str, cell: Cell, columns: list[int]) -> None:
        if columns := [column for column in columns if column not in self._marked]:
            tab, lines = self._grid.name, [self._grid.column_name(column) for column in columns]
            question = Question(message).about(cell)
            question.offer(_("They are scores"), *(mark(tab, line, "scores") for line in lines))
            self._doubts.append(
                question.offer(_("Leave them out"), *(mark(tab, line, "left_out") for line in lines))
            )

    def _check_spill(self, chosen: list[int]) -> None:
        """Ask about numbers just past the last heading: in a comma-separated file, 12,5 is two cells."""
        survey = self._survey
        beyond = max((len(self._grid.rows[row]) for row in survey.heads), default=0)
        if beyond - 1 in chosen and beyond in self._free and survey.holds.get(beyond) == "numbers":
            message = _("“%(cell)s” is under no heading. Is there a comma in the cell before it?")
            question = Question(message).about(self._first(beyond))
            self._doubts.append(question.offer_to_leave_out(self._grid.name, self._grid.column_name(beyond)))

    def _check_further_games(self, nights: list[list[int]], dated: list[int]) -> None:
        """Ask about extra columns under a date, if they seem derived or not every date has them."""
        even = len({len(night) for night in nights}) == 1 and len(nights) > 1
        further = [night for night in nights if len(night) > 1]
        if derived := self._derived(further):
            self._ask_if_scores(_WORKED_OUT, self._first(derived[0]), derived)
        if further and not even and not any(self._is_numbered(night, dated) for night in further):
            columns = [column for night in further for column in night[1:] if column not in self._marked]
            message = _(
                "“%(cell)s” has no date of its own. Is it the score of a further game on the date before?"
            )
            for column in columns[:1]:
                self._ask_if_scores(message, self._first(column), [column])

    def _is_numbered(self, night: list[int], dated: list[int]) -> bool:
        """Whether a row above the dates says "Game 1" and "Game 2"."""
        above = [row for row in self._survey.heads if row < min(dated)]
        return all(meaning(self._survey.heading(column, above)) == "game" for column in night)

    def _derived(self, nights: list[list[int]]) -> list[int]:
        lasts = [night[-1] for night in nights]
        if all(self._is_sum(night[-1], night[:-1]) for night in nights):
            return lasts
        if nights and all(self._is_rank(night[-1], night[0]) for night in nights):
            return lasts
        so_far = accumulate(night[:-1] for night in nights)
        running = [self._is_sum(last, before, least=1) for last, before in zip(lasts, so_far, strict=True)]
        return lasts if running and all(running) else []

    def _check_dated(self, chosen: list[int]) -> None:
        """Ask about a dated column that looks like a total, or like a night to come filled with noughts."""
        for column, others in ((chosen[-1], chosen[:-1]), (chosen[0], chosen[1:])) if chosen else ():
            if self._is_sum(column, others):
                self._ask_if_scores(_WORKED_OUT, self._first(column), [column])
        noughts = [c for c in chosen if len(found := self._numbers(c)) > 2 and set(found) == {0}]
        if noughts:
            message = _("Everyone has “%(cell)s” in one game. Are those scores?")
            self._ask_if_scores(message, self._first(noughts[0]), noughts)

    def _check_undated(self, nights: list[int], dated: list[int]) -> None:
        """Ask about undated numbers that may be a night: among the dates, or under a heading like one."""
        for column in sorted(self._free.keys() - set(nights)):
            if self._survey.holds.get(column) != "numbers" or not nights:
                continue
            heading = self._survey.heading(column, dated)
            if meaning(heading) in ("total", "figure", "aside", "points", "score") and is_vocabulary(heading):
                continue
            suggests = any(map(str.isdigit, heading)) or meaning(heading) in ("game", "week")
            suggests = suggests or not _OCCASIONS.isdisjoint(words_of(heading))
            earlier = [each for each in nights if each < column]
            suggests = suggests or nights[0] < column < nights[-1]
            if suggests and meaning(heading) != "total" and not self._is_sum(column, earlier):
                message = _("“%(cell)s” is not a date. Are the numbers under it the scores of a game?")
                self._ask_if_scores(message, self._head(column), [column])

    def _numbers(self, column: int) -> list[float | None]:
        return [cells.number(self._grid.text(row, column)) for row in self._rows[:ROWS_TO_TEST]]

    def _is_sum(self, column: int, parts: Sequence[int], least: int = 2) -> bool:
        if len(parts) < least:
            return False
        rows = zip(self._numbers(column), *map(self._numbers, parts), strict=True)
        tests = [total == sum(filter(None, each)) for total, *each in rows if total is not None]
        return len(tests) > 1 and tests.count(True) >= 0.75 * len(tests)

    def _is_rank(self, column: int, scores: int) -> bool:
        """Whether a column holds places or points: small numbers in the scores' order, or its reverse."""
        rows = zip(self._numbers(column), self._numbers(scores), strict=True)
        pairs = [(rank, score) for rank, score in rows if rank is not None and score is not None]
        ways = {
            (a[0] > b[0]) == (a[1] > b[1]) for a, b in combinations(pairs, 2) if a[0] != b[0] and a[1] != b[1]
        }
        return len(pairs) > 1 and len(ways) <= 1 and max(pairs)[0] <= 2 * len(pairs)

    def _head(self, column: int) -> Cell:
        rows = [row for row in self._survey.heads if self._grid.text(row, column)]
        return self._grid.cell(rows[-1], column) if rows else self._first(column)

    def _first(self, column: int) -> Cell:
        return self._grid.cell(next((row for row in self._rows if self._grid.text(row, column)), 0), column)
