"""What a table has to tell people who are not looking. It follows from the stored state and the time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from games.engine.events import PlayerId, Seats
from games.engine.table.state import Table
from games.storage.store import Stored

Kind: TypeAlias = Literal["turn", "last_call", "night", "ask"]

LAST_CALL_SHARE = 8  # With an eighth of the clock left: three hours of a day.
BEFORE_A_NIGHT_MS = 10 * 60 * 1000


@dataclass(frozen=True, slots=True)
class Notice:
    kind: Kind
    topic: str  # The same for as long as it is the same news.
    to: PlayerId | None  # None: every player.
    from_ms: int = 0
    time: int | None = None  # The deadline or the start. After it, the news is worthless.
    name: str = ""


Notices: TypeAlias = tuple[Notice, ...]


def of(stored: Stored, now: int) -> Notices:
    """Those that hold now, and those that will if nothing changes."""
    if stored.table.access.closed:
        return ()
    return (*_turns(stored, now), *_nights(stored.table, now), *_asks(stored.table))


def for_phone(notices: Notices, players: Seats) -> Notices:
    """People who share a phone are called to their boxes once between them."""
    mine: dict[str, Notice] = {}
    for notice in notices:
        if players and notice.to in (None, *players):
            mine.setdefault(notice.kind if notice.kind in ("turn", "last_call") else notice.topic, notice)
    return tuple(mine.values())


def _turns(stored: Stored, now: int) -> Iterator[Notice]:
    game, settings = stored.table.playing, stored.table.settings
    if not (game and settings.slow and settings.clock_s):
        return
    for seat in game.turns:
        if (deadline := stored.deadline(seat)) and now < deadline:
            turn = f"{game.number}/{game.round.number}/{seat}"
            last_call = deadline - settings.clock_s * 1000 // LAST_CALL_SHARE
            if now < last_call:
                yield Notice("turn", f"turn/{turn}", seat, time=deadline)
            yield Notice("last_call", f"last_call/{turn}", seat, last_call, deadline)


def _nights(table: Table, now: int) -> Iterator[Notice]:
    """Two weeks of a weekly night, so that one is always lined up, even if nobody comes in between."""
    if (night := table.night) is None:
        return
    starts = [] if night.begun or night.over else [night.starts_at]
    if night.plan.weekly:
        week = night.plan.week_after(night.week, now)
        starts += [night.plan.times(week + later)[0] for later in range(3)]
    for start in [start for start in starts if start > now][:2]:
        yield Notice("night", f"night/{start}", None, start - BEFORE_A_NIGHT_MS, start)


def _asks(table: Table) -> Iterator[Notice]:
    """One for each seat, however often it is asked for."""
    if table.owner:
        for seat in dict.fromkeys(ask.player for ask in table.access.asks if not ask.approved):
            yield Notice("ask", f"ask/{seat}", table.owner, name=table.players[seat].name)
