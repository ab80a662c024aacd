"""A planned night: its plan, how far it has got, and its pool. Times are in ms since 1970."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Literal, Self, TypeAlias
from zoneinfo import ZoneInfo

from games.engine.events import Entry, PlayerId, net

if TYPE_CHECKING:
    from games.engine.table.events import Event
    from games.engine.table.state import Table

HOUR_MS = 3_600_000
WEEK_MS = 7 * 24 * HOUR_MS


@dataclass(frozen=True, slots=True)
class Plan:
    """A night as the host planned it. Later weeks are counted from it, so daylight saving causes no drift."""

    starts_at: int
    ends_at: int
    break_s: int
    weekly: bool = False
    zone: str | None = None

    def times(self, week: int) -> tuple[int, int]:
        """The start and last orders, so many weeks on, at the same local time."""
        if not week:
            return self.starts_at, self.ends_at
        starts_at, ends_at = (self._weeks_on(at, week) for at in (self.starts_at, self.ends_at))
        # When the clocks go forward, the hour that holds a short night may not exist.
        return starts_at, ends_at if ends_at > starts_at else starts_at + self.ends_at - self.starts_at

    def week_after(self, week: int, now: int) -> int:
        """The first later week whose last orders are still to come."""
        week = max(week + 1, (now - self.ends_at) // WEEK_MS)
        while self.times(week)[1] <= now:
            week += 1
        return week

    def _weeks_on(self, at: int, weeks: int) -> int:
        local = datetime.fromtimestamp(at / 1000, ZoneInfo(self.zone or "UTC"))
        return round((local + timedelta(weeks=weeks)).timestamp() * 1000)


@dataclass(frozen=True, slots=True)
class NightPlanned:
    """A night was planned. If its number is that of the night in progress, it changes that night's plan."""

    number: int
    plan: Plan
    week: int
    starts_at: int  # Stored, so that a later change to a zone's rules cannot move a past night.
    ends_at: int
    type: Literal["night_planned"] = "night_planned"


@dataclass(frozen=True, slots=True)
class NightBegan:
    first_game_at: int
    type: Literal["night_began"] = "night_began"


@dataclass(frozen=True, slots=True)
class EntriesPaid:
    entries: tuple[Entry, ...]
    type: Literal["entries_paid"] = "entries_paid"


@dataclass(frozen=True, slots=True)
class NightClosing:
    """A host has said that the game in play is the last."""

    type: Literal["night_closing"] = "night_closing"


@dataclass(frozen=True, slots=True)
class NightClosed:
    """The night is over. `entries` pay out its pool."""

    places: dict[PlayerId, int]
    entries: tuple[Entry, ...]
    type: Literal["night_closed"] = "night_closed"


@dataclass(frozen=True, slots=True)
class NightCancelled:
    type: Literal["night_cancelled"] = "night_cancelled"


NightEvent: TypeAlias = NightPlanned | NightBegan | EntriesPaid | NightClosing | NightClosed | NightCancelled


@dataclass(frozen=True, slots=True)
class NightPool:
    """A night's pool. It keeps the prizes and the kitty's share that it opened with."""

    game: int  # The number of the game in which it opened.
    prizes: tuple[int, ...]
    kitty: int
    paid: Mapping[PlayerId, int] = field(default_factory=dict)  # Negative, as in the ledger.

    @property
    def amount(self) -> int:
        return -sum(self.paid.values())


@dataclass(frozen=True, slots=True)
class Night:
    number: int
    plan: Plan
    week: int
    starts_at: int
    ends_at: int
    begun: bool = False
    closing: bool = False
    over: bool = False
    pool: NightPool | None = None
    last_game: int | None = None  # Once it is over: the number of the table's latest game at the time.
    places: Mapping[PlayerId, int] = field(default_factory=dict)

    @property
    def is_on(self) -> bool:
        return self.begun and not self.over

    @property
    def held(self) -> int:
        return self.pool.amount if self.pool and not self.over else 0

    @property
    def next_starts_at(self) -> int | None:
        return self.plan.times(self.week + 1)[0] if self.plan.weekly else None

    def _paid_into(self, entries: tuple[Entry, ...], table: Table) -> Self:
        assert table.game is not None
        stakes = table.settings.stakes
        pool = self.pool or NightPool(table.game.number, stakes.prizes, stakes.kitty)
        return replace(self, pool=replace(pool, paid=net(entries, pool.paid)))


def after(night: Night | None, event: Event, table: Table) -> Night | None:
    if isinstance(event, NightPlanned):
        planned = Night(event.number, event.plan, event.week, event.starts_at, event.ends_at)
        return replace(planned, begun=True, pool=night.pool) if night and night.is_on else planned
    if night is None or isinstance(event, NightCancelled):
        return None
    match event.type:
        case "night_began":
            return replace(night, begun=True)
        case "entries_paid":
            return night._paid_into(event.entries, table)
        case "night_closing":
            return replace(night, closing=True)
        case "night_closed":
            return replace(
                night,
                over=True,
                last_game=table.game.number if table.game else None,
                closing=False,
                places=event.places,
            )
    return night
