"""What the importer asks when a file could be read in more than one way."""

from collections.abc import Callable
from typing import Literal, NamedTuple, Self, TypeAlias

from games.engine.errors import Invalid
from games.engine.errors import gettext_noop as _
from games.imports.sheets.grid import Cell
from games.imports.sheets.mapping import Role

LONGEST_QUOTE = 60

Path: TypeAlias = tuple[str, ...]  # The keys that lead to a value in a `SheetMapping`.
Change: TypeAlias = tuple[Path, object]


class Option(NamedTuple):
    label: str
    values: dict[str, object]
    changes: tuple[Change, ...]


class Blank(NamedTuple):
    """An answer that has to be typed, and where in the mapping it goes."""

    kind: Literal["date", "number", "text"]
    path: Path
    proposed: str = ""


class Question(Invalid):
    """An ambiguity. The page asks it, and each answer changes the mapping. An API client gets a refusal."""

    cell: Cell | None = None
    options: tuple[Option, ...] = ()
    blank: Blank | None = None

    def about(self, cell: Cell) -> Self:
        self.cell = cell
        self.values = {"cell": cell.text[:LONGEST_QUOTE]} | self.values
        return self

    def offer(self, label: str, *changes: Change, **values: object) -> Self:
        self.options = (*self.options, Option(label, values, changes))
        return self

    def offer_to_leave_out(self, tab: str, line: str) -> Self:
        label = _("Leave out row %(line)s") if line.isdigit() else _("Leave out column %(line)s")
        return self.offer(label, mark(tab, line, "left_out"), line=line)

    def type_in(self, blank: Blank) -> Self:
        self.blank = blank
        return self

    def retype(self, kind: Literal["date", "text"]) -> Self:
        """Let the owner say what the cell should have held."""
        assert self.cell is not None
        return self.type_in(Blank(kind, ("tabs", self.cell.tab, "cells", self.cell.address)))

    def asked(self, translate: Callable[[str], str]) -> str:
        return super().said(translate)

    def said(self, translate: Callable[[str], str]) -> str:
        """The question, with the row, the cell and the sheet that it is about."""
        if self.cell is None or self.cell.row < 0:
            return self.asked(translate)
        message = (
            _("Row %(row)s: %(question)s (Cell %(address)s of the sheet “%(tab)s”.)")
            if self.cell.tab
            else _("Row %(row)s: %(question)s (Cell %(address)s.)")
        )
        return translate(message) % {
            "row": self.cell.row + 1,
            "question": self.asked(translate),
            "address": self.cell.address,
            "tab": self.cell.tab,
        }


def mark(tab: str, line: str, role: Role) -> Change:
    return ("tabs", tab, "lines", line), role


def setting(tab: str, name: str, value: object) -> Change:
    return ("tabs", tab, name), value
