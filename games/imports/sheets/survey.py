"""What a grid's cells show before any role is given: where its headings are, and what each column holds."""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import Literal, TypeAlias

from games.imports.sheets import cells
from games.imports.sheets.cells import kind
from games.imports.sheets.grid import Grid
from games.imports.sheets.words import FILLERS, HEADINGS, Meaning, is_vocabulary, meaning, words_of

Content: TypeAlias = Literal["numbers", "dates", "words"]

ROWS_OF_TITLE = 40

_CONTENT: dict[str, Content] = {"score": "numbers", "figure": "numbers", "date": "dates", "word": "words"}
_NAME_WORDS = HEADINGS["name"] | HEADINGS["first"] | HEADINGS["last"] | FILLERS


class Survey:
    """`skipped` rows are those that the owner has left out."""

    def __init__(self, grid: Grid, skipped: set[int]) -> None:
        self.grid = grid
        self.rows = [row for row in grid.filled_rows() if row not in skipped]
        self.columns = grid.filled_columns()
        self.numbered: set[int] = set()  # Headings in figures: serial dates, or 1, 2, 3 for weeks or games.
        self.scored: set[int] = set()
        for row in self.rows:
            if "score" in map(kind, grid.rows[row]):
                (self.numbered if self._is_numbered(row) else self.scored).add(row)
        self.holds = self._contents(self.scored)
        self.heads = self._heads()
        self.body = [row for row in self.rows if row > max(self.heads, default=-1)]
        self.holds = self._contents(self.scored.intersection(self.body))

    def heading(self, column: int, rows: list[int] | None = None) -> str:
        """The lowest one above the column."""
        texts = (self.grid.text(row, column) for row in reversed(self.heads if rows is None else rows))
        return next(filter(None, texts), "")

    def meaning(self, column: int) -> Meaning | None:
        return None if kind(heading := self.heading(column)) == "date" else meaning(heading)

    def is_headed_name(self, column: int) -> bool:
        return self.meaning(column) in ("name", "first", "last") and _NAME_WORDS.issuperset(
            words_of(self.heading(column))
        )

    def values(self, column: int) -> list[str]:
        texts = (self.grid.text(row, column) for row in self.body if row in self.scored)
        return [text for text in texts if text]

    def holding(self, content: Content) -> list[int]:
        return [column for column in self.columns if self.holds.get(column) == content]

    def dates_in(self, row: int) -> list[int]:
        wanted = ("date", "score") if row in self.numbered else ("date",)
        return [column for column, text in enumerate(self.grid.rows[row]) if kind(text) in wanted]

    def _is_numbered(self, row: int) -> bool:
        texts = list(filter(None, self.grid.rows[row]))
        label = texts[0] if kind(texts[0]) == "word" else ""
        if any(map(str.isdigit, label)) or (label and not is_vocabulary(label)):
            return False
        others = [text for text in texts if kind(text) == "word"]
        if meaning(label) in ("date", "week", "game"):
            return self.grid.turned or all(map(is_vocabulary, others))
        if not all(map(is_vocabulary, others)) or (label and "name" not in map(meaning, others)):
            return False
        numbers = [number for text in texts if (number := cells.score(text)) is not None]
        if "date" in map(kind, texts) or all(number in cells.SERIALS for number in numbers):
            return "date" not in map(kind, texts) or bool(others)
        counts_up = all(later in (earlier + 1, 1) for earlier, later in pairwise(numbers))
        if self.scored:  # Further down, it is the same heading again or else a row of results.
            return counts_up and any(self.grid.rows[each][0] == label != "" for each in self.numbered)
        return numbers == [1] or (len(numbers) > 1 and (counts_up or numbers == sorted(set(numbers))))

    def _contents(self, rows: set[int]) -> dict[int, Content]:
        counts: dict[int, Counter[Content]] = defaultdict(Counter)
        for row in rows:
            for column, text in enumerate(self.grid.rows[row]):
                if text and (content := _CONTENT.get(kind(text))):
                    counts[column][content] += 1
        # Dates written once are few, and a label such as "Total" may stand among them as often.
        order: tuple[Content, ...] = ("numbers", "dates", "words")
        weights = {"numbers": 1, "dates": 2, "words": 1}
        return {
            column: max(order, key=lambda content: found[content] * weights[content])
            for column, found in counts.items()
        }

    def _heads(self) -> list[int]:
        """The rows from the top down to the first results, less any titles."""
        last = max(self.scored, default=len(self.grid.rows))
        top = [row for row in self.rows[:ROWS_OF_TITLE] if row not in self.scored and row < last]
        weights = {row: self._weight(row) for row in top}
        if not (most := max(weights.values(), default=0)):
            return []
        anchor = next(row for row in top if weights[row] > most / 2)
        end = min((row for row in self.scored if row > anchor), default=last)
        return [row for row in top if row == anchor or (row < end and weights[row])]

    def _weight(self, row: int) -> int:
        """How much it looks like a row of headings."""
        filled = {column: text for column, text in enumerate(self.grid.rows[row]) if text}
        dates = self.dates_in(row)
        over_numbers = [column for column in filled if self.holds.get(column) == "numbers"]
        known = {text for text in filled.values() if kind(text) == "word" and is_vocabulary(text)}
        if any(self.holds.get(column) == "dates" for column in dates) or self._is_a_persons(filled, dates):
            return 0
        if len(filled) == 1 and not over_numbers:
            return 0
        return 2 * len(known) + len({filled[column] for column in over_numbers}) + len(dates)

    def _is_a_persons(self, filled: dict[int, str], dates: list[int]) -> bool:
        """A row of results with no score in it, as of someone who never came."""
        kinds = list(map(kind, filled.values()))
        return not dates and 2 * (kinds.count("absence") + kinds.count("figure")) >= len(kinds) - 1 > 0
