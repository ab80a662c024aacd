"""State derived from commit times: turn clocks, the night's countdown, and when each person was last seen.

The rules never read the time. This is a separate fold over the commits, with times in ms since 1970.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, Self, TypeAlias

from games.engine import events as ev
from games.engine.events import PlayerId, Seats
from games.engine.table.night import HOUR_MS
from games.engine.values import replace

if TYPE_CHECKING:
    from games.engine.table.events import Event
    from games.engine.table.state import Table

DAY_MS = 24 * HOUR_MS
EVENING_BREAK_MS = 6 * HOUR_MS  # A longer gap between games starts a new evening.
GONE_AFTER_DAYS = 21
# Commits of these alone change nothing here but clocks.
WITHIN_A_ROUND = ev.WITHIN_A_TURN | {ev.TurnEnded, ev.TurnStarted}


@dataclass(frozen=True, slots=True)
class ClocksHeld:
    """No server was running between these times, so they count against no turn."""

    since: int
    until: int
    type: Literal["clocks_held"] = "clocks_held"


@dataclass(frozen=True, slots=True)
class PhoneShared:
    players: Seats
    type: Literal["phone_shared"] = "phone_shared"


@dataclass(frozen=True, slots=True)
class Visited:
    """Someone who had not been there for weeks has opened the table."""

    player: PlayerId
    type: Literal["visited"] = "visited"


TimingEvent: TypeAlias = ClocksHeld | PhoneShared | Visited


@dataclass(frozen=True)
class Timing:
    clock_from: Mapping[PlayerId, int] = field(default_factory=dict)  # When each turn's clock started.
    held_until: int = 0  # Outages up to this time have been taken off the clocks.
    # For a seat on a shared phone: all the seats on it.
    phones: Mapping[PlayerId, Seats] = field(default_factory=dict)
    paused_at: int = 0
    game_ended_at: int = 0
    planned_at: int = 0
    next_game_at: int = 0  # Valid only during a planned night's break.
    today: int = 0  # Days since 1970, as of the latest commit that was more than a move.
    seen: Mapping[PlayerId, int] = field(default_factory=dict)  # The day on which each was last there.

    def deadline(self, table: Table, seat: PlayerId) -> int | None:
        """The time at which a seat's clock runs out, if running.

        Seats on one phone get consecutive clocks.
        """
        settings = table.settings
        if settings.clock_s is None or table.paused or settings.real_dice or not _by_hand(table, seat):
            return None
        clocks = 1
        if seat in self.phones and not settings.slow:
            sharing = [each for each in self.phones[seat] if _by_hand(table, each)]
            clocks += sharing.index(seat)
        return self.clock_from[seat] + clocks * settings.clock_s * 1000

    def next_game(self, table: Table) -> int | None:
        """When a planned night's next game is due, if it is in a break and there will be one."""
        night = table.night
        in_break = night and night.is_on and not (night.closing or table.playing or table.paused)
        return self.next_game_at if night and in_break and self.next_game_at < night.ends_at else None

    def gone(self, now: int) -> set[PlayerId]:
        """The players who have been absent for weeks."""
        return {player for player, day in self.seen.items() if day < now // DAY_MS - GONE_AFTER_DAYS}

    def share_a_phone(self, players: Seats) -> bool:
        return set(players) <= set(self.phones.get(players[0], players[:1]))

    def after(self, events: Sequence[Event], at: int, table: Table) -> Self:
        """`table` is as it is after the events."""
        timing = self
        if not all(type(event) in WITHIN_A_ROUND for event in events):
            timing = self._seen(_were_there(events, table), at // DAY_MS)
            for event in events:
                timing = timing._changed(event, at, table)
        return timing._clocked(events, at, table) if table.settings.clock_s else timing

    def _seen(self, players: Iterable[PlayerId], day: int) -> Self:
        new = {player: day for player in players if self.seen.get(player) != day}
        return replace(self, today=day, seen={**self.seen, **new} if new else self.seen)

    def _changed(self, event: Event, at: int, table: Table) -> Self:
        match event.type:
            case "paused" if event.on != bool(self.paused_at):
                held = 0 if event.on else at - self.paused_at
                return replace(self, paused_at=at if event.on else 0, next_game_at=self.next_game_at + held)
            case "game_started" | "night_closed":
                return replace(self, paused_at=0)
            case "game_ended":
                next_game_at = at + table.night.plan.break_s * 1000 if table.night else 0
                return replace(self, game_ended_at=at, next_game_at=next_game_at, paused_at=0)
            case "night_planned":
                return replace(self, planned_at=at)
            case "night_began":
                return replace(self, next_game_at=event.first_game_at)
            case "clocks_held":
                return self._held(max(event.since, self.held_until), event.until)
            case "phone_shared":
                return self._on_one_phone({s for p in event.players for s in self.phones.get(p, (p,))})
            case "rekeyed" if event.player in self.phones:
                return self._parted(event.player, at, table)
        return self

    def _parted(self, player: PlayerId, at: int, table: Table) -> Self:
        """Take a seat off a shared phone.

        The seats that shared it get fresh clocks, except in a slow game.
        """
        sharing = self.phones[player]
        waiting = {} if table.settings.slow else {seat: at for seat in sharing if seat in self.clock_from}
        parted = self._on_one_phone(set(sharing) - {player})._on_one_phone({player})
        return replace(parted, clock_from={**self.clock_from, **waiting})

    def _held(self, since: int, until: int) -> Self:
        clock_from = {seat: at + max(until - max(at, since), 0) for seat, at in self.clock_from.items()}
        return replace(self, clock_from=clock_from, held_until=max(until, self.held_until))

    def _on_one_phone(self, players: set[PlayerId]) -> Self:
        sharing = tuple(sorted(players, key=lambda player: int(player[1:])))
        others = {seat: each for seat, each in self.phones.items() if seat not in players}
        return replace(self, phones=others | dict.fromkeys(sharing if len(sharing) > 1 else (), sharing))

    def _clocked(self, events: Sequence[Event], at: int, table: Table) -> Self:
        afresh: set[PlayerId] = set()
        for event in events:
            if event.type == "turn_started":
                afresh.add(event.player)
            elif event.type == "paused":
                afresh.update(table.turns)
            elif not table.settings.slow and (
                event.type == "stood_in" or (event.type == "turn_ended" and not event.stand_in)
            ):
                afresh.update(self.phones.get(event.player, ()))
        if not afresh:
            return self
        return replace(self, clock_from={s: at if s in afresh else self.clock_from[s] for s in table.turns})


def _by_hand(table: Table, seat: PlayerId) -> bool:
    turn = table.turns.get(seat)
    return turn is not None and not turn.stand_in and not table.players[seat].level


def _were_there(events: Sequence[Event], table: Table) -> Iterator[PlayerId]:
    for event in events:
        match event.type:
            case "joined" | "visited" | "came_back" | "rekeyed" | "phone_added" | "seat_asked":
                yield event.player
            case "moved" if event.why != "away":
                yield event.player
            case "merged":
                yield event.into
            case "transferred":
                yield from (entry.player for entry in event.entries)
            case "round_began" if table.game:
                yield from table.game.latest_round.seats
