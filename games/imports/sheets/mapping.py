"""What an owner can say about how their file is read. Whatever they leave out is guessed, or asked."""

from dataclasses import dataclass, field
from datetime import date
from typing import Literal, TypeAlias

Role: TypeAlias = Literal["names", "dates", "scores", "teams", "games", "headings", "left_out"]
Order: TypeAlias = Literal["dmy", "mdy", "ymd"]
Encoding: TypeAlias = Literal[
    "utf-8",
    "cp1252",
    "cp1250",
    "cp1251",
    "cp1256",
    "cp1253",
    "cp1254",
    "cp1255",
    "cp1257",
    "mac-roman",
    "cp850",
]


@dataclass(frozen=True)
class TabMapping:
    __pydantic_config__ = {"extra": "forbid"}

    # On a date that another tab has too, "together" joins that tab's games and "apart" makes further ones.
    read: Literal["together", "apart", "left_out"] | None = None
    lines: dict[str, Role] = field(default_factory=dict)  # By a row's number or a column's letters.
    cells: dict[str, str] = field(default_factory=dict)  # What to read in a cell's place, by its address.
    day: date | None = None  # For a tab that gives no date.
    hidden: bool | None = None  # Whether hidden rows and columns are read.
    repeats: bool = False  # Whether a name that comes again on one date has played a further game.
    fill_teams: bool | None = None  # Whether a team counts for the blank cells after it.
    rising: bool = False  # Whether scores that only ever rise are real scores, rather than running totals.


@dataclass(frozen=True)
class SheetMapping:
    __pydantic_config__ = {"extra": "forbid"}

    tabs: dict[str, TabMapping] = field(default_factory=dict)  # By name. A CSV file's one tab is "".
    names: dict[str, str | None] = field(default_factory=dict)  # Who a name is. None: it is not a person.
    scores: dict[str, int | None] = field(default_factory=dict)  # What a word scores. None: an absence.
    encoding: Encoding | None = None
    dates: Order | None = None
    year: int | None = None  # The year of the earliest date that has none.
    first_week: date | None = None  # The date of the lowest-numbered week.
    epoch: Literal[1900, 1904] | None = None  # The epoch of dates that show as serial numbers.

    def tab(self, name: str) -> TabMapping:
        return self.tabs.get(name) or TabMapping()
