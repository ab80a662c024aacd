"""From the entries of the chosen tabs to games with dates, names and scores."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import TypeAlias

from games.engine.errors import Invalid
from games.engine.errors import gettext_noop as _
from games.engine.names import MAX_NAME, clean_name, likeness
from games.imports.sheets import cells
from games.imports.sheets.cells import kind
from games.imports.sheets.entries import Entry
from games.imports.sheets.grid import Cell, check_counts
from games.imports.sheets.mapping import SheetMapping
from games.imports.sheets.questions import Blank, Question, mark, setting
from games.imports.sheets.tabs import Tab
from games.imports.sheets.words import LONGEST, fold

ONLY_GAME = "1"
MOST_ROWS_AT_ONCE = 100
BETWEEN_SEASONS = timedelta(120)

Games: TypeAlias = dict[tuple[date, str], dict[str, int]]  # By date and game, then by name.


@dataclass(frozen=True, slots=True)
class Results:
    games: Games = field(default_factory=dict)
    teams: dict[str, str] = field(default_factory=dict)
    # Names in the file, and who the owner says each is.
    matches: dict[str, str] = field(default_factory=dict)


def played(tab: Tab, mapping: SheetMapping) -> list[tuple[Entry, int]]:
    """A tab's entries with their scores, less those that the owner says are absences."""
    found = []
    for entry in tab.entries:
        text = entry.score.text
        score = mapping.scores[text] if text in mapping.scores else cells.score(text)
        if score is not None and 0 <= score <= cells.MOST_SCORE:
            found.append((_whole(entry), score))
        elif score is not None or text not in mapping.scores:
            raise _no_score(entry)
    return found


def _whole(entry: Entry) -> Entry:
    if kind(entry.name.text) in ("empty", "ditto") or cells.is_error(entry.name.text):
        question = Question(_("“%(score)s” has no name. Whose score is it?"), score=entry.score.text)
        raise question.about(entry.name).retype("text").offer_to_leave_out(entry.name.tab, entry.line)
    if not entry.day.text:
        question = Question(_("“%(cell)s” has no date. When was that game played?"), cell=entry.name.text)
        question.about(entry.day if entry.day.row >= 0 else entry.score)
        question.offer_to_leave_out(entry.name.tab, entry.line)
        raise question.retype("date") if entry.day.row >= 0 else question
    return entry


def _no_score(entry: Entry) -> Question:
    text = entry.score.text
    if text:
        question = Question(_("“%(cell)s” is not a score, which is a whole number. What does it stand for?"))
        question.offer(_("They did not play"), (("scores", text), None))
    else:
        question = Question(_("“%(cell)s” has no score. What was it?"), cell=entry.name.text)
        question.offer(_("A blank means that they did not play"), (("scores", ""), None))
    question.about(entry.score).offer_to_leave_out(entry.score.tab, entry.line)
    by_word = kind(text) == "word" and not cells.is_error(text)
    return question.type_in(Blank("number", ("scores", text))) if by_word else question.retype("text")


class Collector:
    """Merges tabs into one `Results`. `people` holds the `likeness` of each name that the table knows."""

    def __init__(
        self, scored: Sequence[tuple[Entry, int]], mapping: SheetMapping, people: Collection[str]
    ) -> None:
        entries = [entry for entry, _score in scored]
        self._names = _spellings([each.name for each in entries], mapping.names)
        self._teams = _spellings([each.team for each in entries if _has_team(each.team) and each.team], {})
        self._labels = _spellings([each.score._replace(text=each.game) for each in entries if each.game], {})
        self._name_cells = {self._names[each.name.text]: each.name for each in reversed(entries)}
        self._settled = {*people, *map(likeness, mapping.names)}
        said = set(map(likeness, mapping.names))
        matches = {
            " ".join(text.split()): name
            for text, name in self._names.items()
            if len(text) <= LONGEST and likeness(text) in said
        }
        self.results = Results(matches=matches)
        self._tab_of: dict[date, Tab] = {}

    def add(
        self, tab: Tab, number: int, scored: Sequence[tuple[Entry, int]], days: Mapping[str, date]
    ) -> None:
        own: Games = defaultdict(dict)
        for entry, score in scored:
            name, day, label = (
                self._names[entry.name.text],
                days[entry.day.text],
                self._labels.get(entry.game, ONLY_GAME),
            )
            turn = 1
            while name in own[key := (day, _further(label, turn))]:
                if not tab.said.repeats:
                    raise _twice(entry, tab)
                check_counts(0, (turn := turn + 1) + len(own))
            own[key][name] = score
            self._add_team(name, entry)
        self._check_belongs(tab, own)
        for (day, label), scores in own.items():
            apart = tab.said.read == "apart" and self._tab_of.get(day, tab) is not tab
            game = self.results.games.setdefault((day, f"{number}:{label}" if apart else label), {})
            if any(game.setdefault(name, score) != score for name, score in scores.items()):
                raise self._clash(tab, day, together=False)
            self._tab_of.setdefault(day, tab)
        check_counts(sum(map(len, self.results.games.values())), len(self.results.games))

    def _add_team(self, name: str, entry: Entry) -> None:
        if entry.team and _has_team(entry.team):
            team = self._teams[entry.team.text]
            if (first := self.results.teams.setdefault(name, team)) != team:
                message = _("“%(cell)s” is a second team for %(name)s, who can have one a season.")
                question = Question(message, name=name).about(entry.team)
                question.offer(
                    _("Keep %(team)s"),
                    (("tabs", entry.team.tab, "cells", entry.team.address), ""),
                    team=first,
                )
                column, row = entry.team.lines
                raise question.offer_to_leave_out(entry.team.tab, column if entry.line.isdigit() else row)

    def _check_belongs(self, tab: Tab, own: Games) -> None:
        """Ask before adding a tab, unless it has more nights of the same league, or only repeats some."""
        held = self.results.games
        if tab.said.read or not held or not own:
            return
        for (day, label), scores in own.items():
            other = held.get((day, label), {})
            repeated = other and (scores.items() <= other.items() or other.items() <= scores.items())
            if day in self._tab_of and not repeated:
                raise self._clash(tab, day, together=other.keys().isdisjoint(scores))
        days, names = [day for day, _label in own], set[str]().union(*own.values())
        distant = (
            min(days) - max(self._tab_of) > BETWEEN_SEASONS or min(self._tab_of) - max(days) > BETWEEN_SEASONS
        )
        if distant or all(map(names.isdisjoint, held.values())):
            message = _(
                "The sheet “%(cell)s” seems to be of another season or league. Does it belong to this one?"
            )
            question = (
                Question(message)
                .about(tab.whole)
                .offer(_("Yes, read it"), setting(tab.name, "read", "apart"))
            )
            raise _offer_either(question, tab, self._tab_of[min(self._tab_of)])

    def _clash(self, tab: Tab, day: date, *, together: bool) -> Question:
        other = self._tab_of[day]
        message = _("The sheets “%(other)s” and “%(cell)s” have different results for %(day)s. Which count?")
        question = Question(message, other=other.name, day=day).about(tab.whole)
        if together:
            question.offer(_("Both, as the same games"), setting(tab.name, "read", "together"))
        question.offer(_("Both, as separate games"), setting(tab.name, "read", "apart"))
        return _offer_either(question, tab, other)

    def check_spellings(self) -> None:
        """Ask about names that differ only in accents or marks and never share a game: likely one person."""
        alike: dict[str, list[str]] = defaultdict(list)
        for name in reversed(self._name_cells):
            alike[re.sub(r"[\W_]", "", fold(name)) or name].append(name)
        for usual, *others in alike.values():
            for name in others:
                met = any(name in game and usual in game for game in self.results.games.values())
                if not met and not self._settled.issuperset(map(likeness, (name, usual))):
                    raise self._same_person(
                        *sorted((name, usual), key=lambda each: likeness(each) in self._settled)
                    )

    def _same_person(self, name: str, usual: str) -> Question:
        cell, other = self._name_cells[name], self._name_cells[usual]
        question = Question(
            _("“%(cell)s” is also in the file as “%(usual)s”. Are they one person?"), usual=usual
        )
        question.about(cell).offer(_("Yes, %(name)s"), (("names", cell.text), usual), name=usual)
        question.offer(_("Yes, %(name)s"), (("names", other.text), name), name=name)
        return question.offer(
            _("No, two people"), (("names", cell.text), name), (("names", other.text), usual)
        )


def _offer_either(question: Question, one: Tab, other: Tab) -> Question:
    for tab in (one, other):
        question.offer(_("Leave out “%(tab)s”"), setting(tab.name, "read", "left_out"), tab=tab.name)
    return question


def _further(label: str, turn: int) -> str:
    return label if turn == 1 else str(turn) if label == ONLY_GAME else f"{label}.{turn}"


def _twice(entry: Entry, tab: Tab) -> Question:
    question = Question(_("“%(cell)s” is in one game twice. Is this a further game on that date?")).about(
        entry.name
    )
    question.offer(_("Yes, each repeat is a further game"), setting(entry.name.tab, "repeats", True))
    question.offer_to_leave_out(tab.name, entry.line)
    rest = dict.fromkeys(each.line for each in tab.entries[tab.entries.index(entry) :])
    if entry.line.isdigit() and 1 < len(rest) <= MOST_ROWS_AT_ONCE:  # Such as a second table, of points.
        question.offer(
            _("Leave out this row and all below it"), *(mark(tab.name, line, "left_out") for line in rest)
        )
    return question


def _has_team(cell: Cell | None) -> bool:
    return (
        cell is not None
        and kind(cell.text) not in ("empty", "absence", "ditto")
        and not cells.is_error(cell.text)
    )


def _spellings(typed: Sequence[Cell], meant: Mapping[str, str | None]) -> dict[str, str]:
    """Map each way that a name, game or team was typed to its commonest spelling."""
    first = {cell.text: cell for cell in reversed(typed)}
    said = {likeness(name): other for name, other in meant.items() if other}
    usual: dict[str, str] = {}
    spellings = {}
    for text, _count in Counter(cell.text for cell in typed).most_common():
        name = _clean(first[text]._replace(text=said.get(likeness(text), text)))
        spellings[text] = usual.setdefault(likeness(name), name)
    return spellings


def _clean(cell: Cell) -> str:
    try:
        return clean_name(cell.text)
    except Invalid:
        message = _(
            "“%(cell)s” is not a name of at most %(most)s characters that can be shown. What should it be?"
        )
        raise Question(message, most=MAX_NAME).about(cell).retype("text") from None
