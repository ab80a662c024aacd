"""Carrying a mapping over to next week's sheet, in which rows and columns may have moved.

Each choice is stored under a digest of what it was about, such as a row's label. A player's name is replaced
by their id before that, so erasing the name leaves nothing of it here.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import islice, pairwise
from typing import Any, NamedTuple

from games.engine.names import likeness
from games.imports.sheets import cells
from games.imports.sheets.cells import kind
from games.imports.sheets.grid import Grid, letters
from games.imports.sheets.mapping import SheetMapping
from games.imports.sheets.questions import Path
from games.imports.sheets.words import LONGEST

MOST_CHOICES = 200
MOST_LINES = 2000  # Of each tab.


class Choice(NamedTuple):
    subject: tuple[str, ...]
    value: str  # As JSON.


class Memory(NamedTuple):
    salt: str
    people: Mapping[str, str]  # Players' ids, by the likenesses of their names.

    def key(self, subject: tuple[str, ...]) -> str:
        parts = [self.people.get(plain := likeness(part[:LONGEST]), plain) for part in subject]
        return hashlib.sha256(json.dumps([self.salt, *parts]).encode()).hexdigest()[:16]

    def store(self, choices: Sequence[Choice]) -> dict[str, str]:
        return {self.key(subject): value for subject, value in choices[:MOST_CHOICES]}

    def recall(self, grids: Sequence[Grid], stored: Mapping[str, str]) -> dict[str, Any]:
        """The stored choices that apply to these grids, as a mapping in JSON values."""
        found: dict[str, Any] = {}
        for path, subject in _subjects(grids) if stored else ():
            if (value := stored.get(self.key(subject))) is not None:
                place = found
                for step in path[:-1]:
                    place = place.setdefault(step, {})
                place[path[-1]] = path[-1] if value == '"itself"' else json.loads(value)
        return found


def choices(grids: Sequence[Grid], mapping: SheetMapping) -> list[Choice]:
    """The choices to remember. None holds a name: a match is stored as its own event, which can be erased."""
    said, found = asdict(mapping), []
    for path, subject in _subjects(grids) if mapping != SheetMapping() else ():
        place = said
        for step in path[:-1]:
            place = place.get(step, {})
        if path[-1] not in place or (place[path[-1]] is None and path[0] not in ("names", "scores")):
            continue
        value = place[path[-1]]
        if path[0] == "names" and value is not None:
            found += [Choice(subject, '"itself"')] * (value == path[-1])
        elif not (path[2:3] == ("cells",) and kind(value) == "word"):
            found.append(Choice(subject, json.dumps(value, default=str)))
    return found


def _subjects(grids: Sequence[Grid]) -> Iterator[tuple[Path, tuple[str, ...]]]:
    """Each path in a mapping for these grids, with the subject that identifies it in another file."""
    for name in ("encoding", "dates", "epoch"):
        yield (name,), (name,)
    yield ("scores", ""), ("scores",)
    for grid in grids:
        for name in ("read", "hidden", "repeats", "fill_teams", "rising"):
            yield ("tabs", grid.name, name), (name, grid.name)
        # A year or a date is recalled only for a sheet that begins with the same scores.
        for opening in _openings(grid):
            yield from (((name,), (name, *opening)) for name in ("year", "first_week"))
            yield ("tabs", grid.name, "day"), ("day", grid.name, *opening)
        yield from _lines(grid)


def _lines(grid: Grid) -> Iterator[tuple[Path, tuple[str, ...]]]:
    seen: Counter[tuple[str, ...]] = Counter()
    for lines, length in ((grid, 2), (grid.turn(), 1)):
        for row in lines.filled_rows()[:MOST_LINES]:
            label = tuple(
                islice((text for text in lines.rows[row] if kind(text) in ("word", "date")), length)
            )
            seen[subject := ("line", str(length), *label)] += 1
            if label:
                yield ("tabs", grid.name, "lines", lines.row_name(row)), (*subject, str(seen[subject]))
            for column, text in enumerate(lines.rows[row]) if lines is grid else ():
                if kind(text) not in ("score", "empty"):
                    yield (
                        ("tabs", grid.name, "cells", f"{letters(column)}{row + 1}"),
                        ("cell", str(column), text, *label),
                    )
                    yield from (((name, text), (name, text)) for name in ("names", "scores"))


def _openings(grid: Grid) -> Iterator[tuple[str, ...]]:
    """Fingerprints of a sheet: its first three scores down and across. One of the two survives growth."""
    for lines in (grid.turn(), grid):
        for texts in lines.rows[:MOST_LINES]:
            scores = list(islice((score for text in texts if (score := cells.score(text)) is not None), 3))
            if len(scores) > 1 and not all(0 <= later - earlier <= 1 for earlier, later in pairwise(scores)):
                yield str(lines.turned), *map(str, scores)
                break
