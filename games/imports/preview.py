"""What the import page shows: the sheet, the next question, and the league that would follow."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any, Literal

from babel.lists import format_list
from django.utils.formats import date_format
from django.utils.translation import gettext

from games.book.league.points import ranking
from games.book.league.seasons import League
from games.book.units import reader_locale
from games.engine.points import game_points
from games.engine.table.league import Best
from games.imports.plan import Comparison, Plan
from games.imports.sheets.job import Reading
from games.imports.sheets.mapping import SheetMapping
from games.imports.sheets.questions import Question
from games.imports.sheets.view import SheetPage

BEFORE_A_SEASON = timedelta(60)  # Results that end this long before a season's first night belong to another.
LONG_AGO = timedelta(120)
MOST_ROWS = 100


@dataclass(frozen=True, slots=True)
class MappingChange:
    path: list[str]
    value: Any


@dataclass(frozen=True, slots=True)
class OfferedAnswer:
    label: str
    changes: list[MappingChange]


@dataclass(frozen=True, slots=True)
class TypedAnswer:
    kind: Literal["date", "number", "text"]
    path: list[str]
    proposed: str


@dataclass(frozen=True, slots=True)
class SheetQuestion:
    text: str
    tab: str | None
    cell: str | None
    options: list[OfferedAnswer]
    typed: TypedAnswer | None


@dataclass(frozen=True, slots=True)
class ProposedLine:
    place: int
    name: str
    points: float


@dataclass(frozen=True, slots=True)
class SheetTab:
    name: str
    read: bool


@dataclass(frozen=True, slots=True)
class SeasonOption:
    number: int
    name: str


@dataclass(slots=True)
class SheetPreview:
    mapping: SheetMapping  # As it was sent, or recalled.
    question: SheetQuestion | None
    tabs: list[SheetTab]
    page: SheetPage | None
    encoding: str | None  # Set only if the encoding had to be guessed.
    recalled: bool = False
    names: list[str] = field(default_factory=list)  # The table's people, to match a new name to.
    # Names in the file, mapped to the different names that those people have here.
    matched: dict[str, str] = field(default_factory=dict)
    seasons: list[SeasonOption] = field(default_factory=list)
    season: int | None = None  # None: a new past season.
    best: Best = "low"
    replace: bool | None = None  # None: there is no earlier import for it to replace.
    league: list[ProposedLine] = field(default_factory=list)


def of_reading(reading: Reading) -> SheetPreview:
    question = _worded(reading.question) if reading.question else None
    return SheetPreview(
        reading.mapping,
        question,
        [SheetTab(*each) for each in reading.tabs.items()],
        reading.page,
        reading.encoding,
    )


def _localised(value: object) -> object:
    if isinstance(value, list):
        return format_list(value, locale=reader_locale())
    return date_format(value) if isinstance(value, date) else value


def _worded(question: Question) -> SheetQuestion:
    def say(message: str, values: dict[str, object]) -> str:
        return gettext(message) % {name: _localised(value) for name, value in values.items()}

    cell, blank = question.cell, question.blank
    return SheetQuestion(
        say(question.message, question.values),
        cell.tab if cell else None,
        cell.address if cell and cell.row >= 0 else None,
        [
            OfferedAnswer(say(label, values), [MappingChange(list(path), value) for path, value in changes])
            for label, values, changes in question.options
        ],
        blank and TypedAnswer(blank.kind, list(blank.path), blank.proposed),
    )


def propose_season(found: Comparison, league: League, today: date) -> int | None:
    """The season that the file's new nights are nearest to, or None if they are from before any."""
    days = sorted(day for day, label in found.labels if (day, label) not in found.held)
    if (mended := found.mended) and ((found.mending.lost and found.mending.is_likely) or not days):
        return mended.season
    if nights := league.table(league.current).nights:
        is_past = days[-1] < nights[0].day - BEFORE_A_SEASON
    else:
        is_past = days[-1].year < today.year and days[-1] < today - LONG_AGO
    if not is_past:
        return league.current.number
    for past in league.past():
        if (
            past.nights[0].day - BEFORE_A_SEASON <= days[-1]
            and days[0] <= past.nights[-1].day + BEFORE_A_SEASON
        ):
            return past.season.number
    return None


def league_after(plan: Plan, found: Comparison, league: League) -> list[ProposedLine]:
    season = league.seasons.get(plan.season)
    played = [night.points for night in league.table(season).nights if night.games] if season else []
    imported: dict[date, Counter[str]] = defaultdict(Counter)
    for game in plan.games.values():
        if game.season == plan.season:
            imported[game.day].update(game_points(game.places))
    lines = ranking([*imported.values(), *played], season.best_nights if season else None)
    rows = [ProposedLine(line.place, found.names.get(line.key, ""), line.points) for line in lines]
    return sorted(rows, key=lambda row: (row.place, row.name.casefold()))[:MOST_ROWS]
