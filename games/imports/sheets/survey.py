"""What a grid's cells show before any role is given: where its headings are, and what each column holds."""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import Literal, TypeAlias

from games.imports.sheets import cells
from games.imports.sheets.cells import kind
from games.imports.sheets.grid import Grid
from games.imports.sheets.words import (
    FILLERS,
    HEADINGS,
    NOT_A_NIGHT,
    Meaning,
    is_vocabulary,
    meaning,
    words_of,
)

Content: TypeAlias = Literal["numbers", "dates", "words"]

ROWS_OF_TITLE = 40

_CONTENT: dict[str, Content] = {"score": "numbers", "figure": "numbers", "date": "dates", "word": "words"}
_NAME_WORDS = HEADINGS["name"] | HEADINGS["first"] | HEADINGS["last"] | FILLERS


class Survey:
    """A grid's headings and the content of its columns. `skipped` rows are those that the owner left out."""

    def __init__(self, grid: Grid, skipped: set[int]) -> None:
        self.grid = grid
        self.rows = [row for row in grid.filled_rows() if row not in skipped]
        self.columns = grid.filled_columns()
        # Heading rows of numbers: serial dates, or 1, 2, 3 for weeks or games.
        self.numbered: set[int] = set()
        self.scored: set[int] = set()
        for row in self.rows:
            if "score" in map(kind, grid.rows[row]):
                (self.numbered if self._is_numbered(row) else self.scored).add(row)
        self.holds = self._contents(self.scored)
        self.heads = self._heads()
        self.body = [row for row in self.rows if row > max(self.heads, default=-1)]
        self.holds = self._contents(self.scored.intersection(self.body))

    def heading(self, column: int, rows: list[int] | None = None) -> str:
        """The lowest heading above a column."""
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

    def is_stamp(self, row: int) -> bool:
        """Whether a row is the sheet's own timestamp, such as "Updated" and a date."""
        at = self.dates_in(row)
        labels = self.grid.rows[row][: at[0]] if len(at) == 1 else []
        return "name" not in map(meaning, labels) and any(
            NOT_A_NIGHT.intersection(words_of(x)) for x in labels
        )

    def _is_numbered(self, row: int) -> bool:
        texts = list(filter(None, self.grid.rows[row]))
        kinds = list(map(kind, texts))
        first, last = kinds.index("score"), len(kinds) - kinds[::-1].index("score")
        words = [text for text in texts if kind(text) == "word"]
        if "word" in kinds[first:last] or any(any(map(str.isdigit, text)) for text in words):
            return False
        label = meaning(texts[0]) if kinds[0] == "word" and is_vocabulary(texts[0]) else None
        if not (label in ("date", "week", "game") and self.grid.turned) and not all(
            map(is_vocabulary, words)
        ):
            return False
        numbers = [number for text in texts if (number := cells.score(text)) is not None]
        has_corner = "word" not in kinds[:first] or not {"name", "date", "week"}.isdisjoint(
            map(meaning, words)
        )
        if all(number in cells.SERIALS for number in numbers):
            return has_corner
        counts_up = all(later in (earlier, earlier + 1, 1) for earlier, later in pairwise(numbers))
        rises = numbers == sorted(set(numbers))
        if "date" in kinds or "ditto" in kinds:
            return label == "week" and len(numbers) == 1
        if label in ("week", "game"):
            return counts_up or (rises and len(texts[0]) > 3)
        if self.scored:  # Further down, it is the same heading again or else a row of results.
            return counts_up and any(texts[0] == self.grid.rows[each][0] for each in self.numbered)
        return (
            has_corner
            and (counts_up or rises)
            and (len(set(numbers)) > 1 or (numbers, label) == ([1], "name"))
        )

    def _contents(self, rows: set[int]) -> dict[int, Content]:
        counts: dict[int, Counter[Content]] = defaultdict(Counter)
        for row in rows:
            for column, text in enumerate(self.grid.rows[row]):
                if text and (content := _CONTENT.get(kind(text))):
                    counts[column][content] += 1
        # Dates count double: written once each they are few, and labels such as "Total" could outnumber them.
        order: tuple[Content, ...] = ("numbers", "dates", "words")
        weights = {"numbers": 1, "dates": 2, "words": 1}
        return {
            column: max(order, key=lambda content: found[content] * weights[content])
            for column, found in counts.items()
        }

    def _heads(self) -> list[int]:
        """The heading rows: from the top down to the first results, less any titles."""
        last = max(self.scored, default=len(self.grid.rows))
        top = [row for row in self.rows[:ROWS_OF_TITLE] if row not in self.scored and row < last]
        weights = {row: self._weight(row) for row in top}
        if not (most := max(weights.values(), default=0)):
            return []
        anchor = next(row for row in top if weights[row] > most / 2)
        end = min((row for row in self.scored if row > anchor), default=anchor)
        return [
            row
            for row in top
            if row == anchor
            or (row < end and weights[row] and (weights[row] >= most or self._is_unnamed(row)))
        ]

    def _is_unnamed(self, row: int) -> bool:
        """Whether a row is neither a person's nor a note, judging by its label."""
        labels = [self.grid.text(row, column) for column in self.holding("words")[:1]]
        return bool(self.dates_in(row)) or all(
            kind(text) != "word"
            or (is_vocabulary(text) and meaning(text) not in ("aside", "figure", "total"))
            for text in labels
        )

    def _weight(self, row: int) -> int:
        """How much a row looks like headings."""
        filled = {column: text for column, text in enumerate(self.grid.rows[row]) if text}
        dates = self.dates_in(row)
        over_numbers = [column for column in filled if self.holds.get(column) == "numbers"]
        known = {text for text in filled.values() if kind(text) == "word" and is_vocabulary(text)}
        if any(self.holds.get(column) == "dates" for column in dates) or self._is_a_persons(filled, dates):
            return 0
        if (len(filled) == 1 and not (over_numbers and dates)) or self.is_stamp(row):
            return 0
        return 2 * len(known) + len({filled[column] for column in over_numbers}) + len(dates)

    def _is_a_persons(self, filled: dict[int, str], dates: list[int]) -> bool:
        """Whether a row is a person's with no score in it, as for someone who never came."""
        kinds = list(map(kind, filled.values()))
        return not dates and 2 * (kinds.count("absence") + kinds.count("figure")) >= len(kinds) - 1 > 0
