"""Reading one tab as far as its entries, and choosing the tabs of a workbook that hold results."""

import re
from collections.abc import Collection, Sequence

from games.engine.errors import gettext_noop as _
from games.engine.names import likeness
from games.imports.sheets import cells, layout
from games.imports.sheets.entries import Entries, Entry
from games.imports.sheets.grid import Cell, Grid
from games.imports.sheets.mapping import Role, SheetMapping
from games.imports.sheets.questions import Blank, Question, setting
from games.imports.sheets.split_dates import whole_dates
from games.imports.sheets.summaries import Summaries, running_totals
from games.imports.sheets.words import is_vocabulary, meaning, words_of


class Tab:
    """One tab, read as far as its entries.

    `people` holds the `likeness` of each name that the table knows.
    """

    def __init__(self, grid: Grid, mapping: SheetMapping, people: Collection[str]) -> None:
        self.name, self.said = grid.name, mapping.tab(grid.name)
        self.grid = grid = grid.retyped(self.said.cells)
        hidden: dict[str, Role] = dict.fromkeys(
            grid.hidden_lines if self.said.hidden is False else (), "left_out"
        )
        self.layout = layout.guess(whole_dates(grid), hidden | self.said.lines)
        found = Entries(self.layout, self.said)
        vouched = {each.name.text: each.name.text for each in found.found if self._is_vouched_for(each)}
        summaries = Summaries(found.found, mapping.names | vouched, people)
        self.entries = [each for each in found.found if each.name.text not in summaries.left_out]
        self.dropped = [each for each in found.found if each.name.text in summaries.left_out]
        self.passed = found.passed
        self.heading = next(
            (self.layout.headings.get(each, "") for each in self.layout.columns_of("scores")), ""
        )
        self.is_read = False
        self.has_scores = any(cells.score(each.score.text) is not None for each in self.entries)
        self.is_dated = any(each.day.text for each in self.entries)
        self.is_clear = self.has_scores and self.is_dated and not self.layout.doubts
        self._doubts = [*found.doubts, next(summaries.doubts(), None)]

    def _is_vouched_for(self, entry: Entry) -> bool:
        return self.said.lines.get(entry.line) == "scores"

    @property
    def names(self) -> set[str]:
        return {likeness(each.name.text) for each in self.entries}

    @property
    def whole(self) -> Cell:
        return Cell(self.name, self.name, -1, 0)

    def question(self) -> Question | None:
        """The first thing to settle before its entries can be trusted."""
        doubts = (
            *self.layout.doubts,
            self.layout.lacks(),
            self._hidden(),
            self._swallowed(),
            *self._doubts,
            None if self.said.rising else running_totals(self.entries, self.heading),
            self._undated(),
        )
        return next(filter(None, doubts), None)

    def _hidden(self) -> Question | None:
        hidden = self.grid.hidden_lines - self.said.lines.keys() if self.said.hidden is None else set()
        for entry in self.entries if hidden else ():
            if entry.score.text and not hidden.isdisjoint(entry.score.lines):
                question = Question(_("“%(cell)s” is in a hidden row or column. Do hidden scores count?"))
                question.about(entry.score).offer(_("Yes, read them"), setting(self.name, "hidden", True))
                return question.offer(_("No, leave them out"), setting(self.name, "hidden", False))
        return None

    def _swallowed(self) -> Question | None:
        """Ask about a row of results inside one cell, as a CSV file's stray quote can cause."""
        names = {each.name.text for each in self.entries}
        for row, texts in enumerate(self.grid.rows):
            for column, text in enumerate(texts):
                parts = re.split(r" *[,;\n] *", text) if "," in text or ";" in text else ()
                if not names.isdisjoint(parts) and {"date", "score"} <= set(map(cells.kind, parts)):
                    cell = self.grid.cell(row, column)
                    question = Question(_("“%(cell)s” looks like a row of results inside one cell.")).about(
                        cell
                    )
                    return question.offer(_("Leave it out"), (("tabs", self.name, "cells", cell.address), ""))
        return None

    def _undated(self) -> Question | None:
        if self.is_dated or not self.entries:
            return None
        question = Question(
            _("No date was found for “%(cell)s” and the other scores. When were they played?")
        )
        return question.about(self.entries[0].score).type_in(Blank("date", ("tabs", self.name, "day")))


def choose(tabs: Sequence[Tab]) -> None:
    """Set each tab's `is_read`.

    If one clearly has results, others are read only if they seem to hold more.
    """
    shown = [tab for tab in tabs if tab.said.read != "left_out" and (tab.said.read or not tab.grid.hidden)]
    if any(tab.is_clear and not _is_standings(tab) for tab in shown):
        shapes = {_shape(tab) for tab in shown if tab.is_clear and not _is_standings(tab)}
        shown = [tab for tab in shown if tab.said.read or not _is_standings(tab) or _shape(tab) in shapes]
    clear = [tab for tab in shown if tab.is_clear]
    people = set[str]().union(*(tab.names for tab in clear))
    shapes = {_shape(tab) for tab in clear}
    for tab in shown:
        more = tab.has_scores and not people.isdisjoint(tab.names) and (tab.is_dated or _shape(tab) in shapes)
        lacks_names = (
            meaning(tab.heading) == "score"
            and tab.layout.columns_of("dates")
            and not tab.layout.columns_of("names")
        )
        tab.is_read = (
            bool(tab.said.read or lacks_names) or tab.is_clear or (more and meaning(tab.name) != "total")
        )
    if shown and not any(tab.is_read for tab in shown):
        best = max(
            shown, key=lambda tab: (tab.has_scores and tab.is_dated, tab.has_scores, bool(tab.entries))
        )
        for tab in shown:
            tab.is_read = tab is best or (tab.has_scores and _shape(tab) == _shape(best))


def _is_standings(tab: Tab) -> bool:
    """Whether a tab holds money or places, or else points or totals as of one date."""
    one_date = len({each.day.text for each in tab.entries}) == 1
    headed = meaning(tab.heading) if is_vocabulary(tab.heading) else None
    return headed in ("aside", "figure") or (one_date and headed in ("points", "total"))


def _shape(tab: Tab) -> frozenset[tuple[str, ...]]:
    """The headings of a tab's names and scores."""
    found = tab.layout
    return frozenset(
        words_of(found.headings.get(c, "")) for c in found.columns if found.columns[c] in ("names", "scores")
    )
