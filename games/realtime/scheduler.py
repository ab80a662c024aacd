"""A game's automatic actions: computers' moves, the turn clock and the stand-in.

What is due follows from the stored state, so any process with a client at the table can do it. If several
try, the log's compare-and-swap lets only one through.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from django.conf import settings

from games.engine import events as ev
from games.engine.errors import Refusal
from games.engine.events import PlayerId, Seats
from games.engine.table.events import Event
from games.engine.table.player import Level
from games.engine.table.state import Table
from games.limits.budget import Budget
from games.realtime.attendance import Attendance
from games.realtime.stragglers import Stragglers
from games.realtime.tasks import spawn
from games.realtime.uptime import Uptime
from games.storage.changes import now_ms
from games.storage.store import Stored
from games.tables import automatic
from games.tables.live import LiveTable

RETRY_SECONDS = 0.5
SILENCE_SECONDS = 8  # A phone pings every 5 s, so a longer gap means that it had dropped.
RETURN_SECONDS = 10  # The least time that a phone gets after reconnecting late.
# Screens dwell on the end of a turn and of a round, so a computer waits that many more paces to begin.
PACES_AFTER_A_TURN, PACES_AFTER_A_ROUND, LONGEST_PACE_SECONDS = 1, 6, 0.9
CATCH_UP_PACE_SECONDS = 0.15  # The stand-in's pace when all play at once, since nobody is watching its box.

_ONE_SEAT = (ev.Rolled, ev.Shut, ev.Undone, ev.Hinted, ev.TurnEnded)


@dataclass(slots=True)
class Contact:
    heard_at: float
    steady_since: float


class Timer(NamedTuple):
    due: tuple[str, float]  # What the timer is for, such as ("move", step) or ("clock", deadline).
    task: asyncio.Task[None]
    # The deadline on the monotonic clock, so that changing the system time costs nobody a turn.
    late_at: float | None


class Scheduler:
    def __init__(self, live: LiveTable, budget: Budget, attendance: Attendance, uptime: Uptime) -> None:
        self._live = live
        self._budget = budget
        self._uptime = uptime
        self._stragglers = Stragglers(attendance)
        self.awake = False
        self._timers: dict[PlayerId, Timer] = {}
        self._contacts: dict[PlayerId, Contact] = {}

    def wake(self) -> None:
        if not self.awake:
            self.awake = True
            self.tick()

    def rest(self) -> None:
        """Stop the timers once nobody is here, unless a slow game has something due."""
        stored = self._live.stored
        if not stored.table.settings.slow or (alarm := stored.alarm) is None or alarm > now_ms():
            self.stop()

    def stop(self) -> None:
        self.awake = False
        self._stragglers.clear()
        self.review()

    def tick(self) -> None:
        """The periodic check. It also restarts any work that failed without being retried."""
        stored = self._live.stored
        if stored.clock_is_running:
            self._uptime.clock_is_running()
            if automatic.outages_to_hold(stored, self._uptime.outages):
                spawn(self._hold_clocks())
        self.review()

    def follow(self, events: Sequence[Event]) -> None:
        if not self._timers and type(events[0]) in ev.WITHIN_A_TURN and len(events) == 1:
            return  # Fast path: a move within a turn, with no timer running.
        seats = [event.player for event in events if isinstance(event, _ONE_SEAT)]
        phones = self._live.stored.timing.phones
        sharing = {each for seat in seats for each in phones.get(seat, (seat,))}
        self.review(sharing if len(seats) == len(events) else None)

    def review(self, seats: Iterable[PlayerId] | None = None) -> None:
        """Set or cancel the timers of these seats, or of all seats if None."""
        stored = self._live.stored
        changed = self._stragglers.review(stored.table) if self.awake else ()
        for seat in {*self._timers, *stored.table.turns} if seats is None else {*seats, *changed}:
            if self.awake and seat in stored.table.turns and not stored.table.paused:
                self._review_turn(stored, seat)
            else:
                self._drop(seat)

    def _review_turn(self, stored: Stored, seat: PlayerId) -> None:
        table, step = stored.table, stored.table.turns[seat].step
        deadline, hurry_at = stored.deadline(seat), self._stragglers.due.get(seat)
        left = max((deadline - now_ms()) / 1000, 0) if deadline else 0
        late_at = time.monotonic() + left
        # The grace lets a dropped phone reconnect. A seat that has already missed a turn gets none.
        call_at = late_at + (0 if seat in table.absence.missed else settings.CLOCK_GRACE_SECONDS)
        if level := automatic.computer_for(table, seat):
            self._line_up(seat, ("move", step), partial(self._play, seat, level))
        elif seat in table.absence.covered:
            self._line_up(seat, ("cover", step), partial(automatic.cover, self._live, seat))
        elif hurry_at and not (deadline and self._clock_comes_first(seat, deadline, call_at, hurry_at)):
            self._line_up(seat, ("hurry", hurry_at), partial(self._hurry, seat, hurry_at))
        elif deadline:
            # A laptop's monotonic clock stops while it sleeps, and a slow game's deadline does not.
            kind = "overdue" if table.settings.slow and not left else "clock"
            self._line_up(seat, (kind, deadline), partial(self._call_time, seat, deadline, call_at), late_at)
        else:
            self._drop(seat)

    def _clock_comes_first(self, seat: PlayerId, deadline: int, call_at: float, hurry_at: float) -> bool:
        timer = self._timers.get(seat)
        if timer and timer.late_at and timer.due == ("clock", deadline):  # Its grace is already running.
            call_at = min(call_at, timer.late_at + settings.CLOCK_GRACE_SECONDS)
        return call_at < hurry_at

    def heard(self, players: Seats, *, afresh: bool = False) -> None:
        """Note that a phone is connected. One that has stayed connected gets no grace once its time is up."""
        now = time.monotonic()
        for player in players:
            contact = self._contacts.get(player)
            if afresh or contact is None or now - contact.heard_at > SILENCE_SECONDS:
                contact = self._contacts[player] = Contact(now, now)
            contact.heard_at = now
            timer = self._timers.get(player)
            if (
                timer
                and timer.late_at
                and now >= timer.late_at
                and now - contact.steady_since >= RETURN_SECONDS
            ):
                self._drop(player)
                self._line_up(player, timer.due, partial(self._call_time, player, int(timer.due[1]), now))

    def _line_up(
        self,
        seat: PlayerId,
        due: tuple[str, float],
        work: Callable[[], Awaitable[None]],
        late_at: float | None = None,
    ) -> None:
        timer = self._timers.get(seat)
        if timer is None or timer.due != due or timer.task.done():
            self._drop(seat)
            self._timers[seat] = Timer(due, spawn(self._keep_trying(seat, work)), late_at)

    def _drop(self, seat: PlayerId) -> None:
        if (timer := self._timers.pop(seat, None)) and timer.task is not asyncio.current_task():
            timer.task.cancel()

    async def _keep_trying(self, seat: PlayerId, work: Callable[[], Awaitable[None]]) -> None:
        """Retry `work` until it succeeds or its timer is replaced. The database or the solver may be down."""
        while (timer := self._timers.get(seat)) and timer.task is asyncio.current_task():
            try:
                await work()
            except Refusal:
                await asyncio.sleep(RETRY_SECONDS)
            else:
                return

    async def _play(self, seat: PlayerId, level: Level) -> None:
        table, started = self._live.table, time.monotonic()
        assert table.game is not None
        move = await automatic.choose(self._live.id, table.game, seat, level)
        await asyncio.sleep(started + _pause(table, seat) - time.monotonic())
        async with self._budget.computer_move():
            await automatic.make_move(self._live, table.turns[seat].step, move)

    async def _call_time(self, seat: PlayerId, deadline: int, at: float) -> None:
        await asyncio.sleep(at - time.monotonic())
        outages = await self._uptime.confirmed()
        await automatic.call_time(self._live, seat, lambda stored: stored.deadline(seat) == deadline, outages)

    async def _hurry(self, seat: PlayerId, at: float) -> None:
        await asyncio.sleep(at - time.monotonic())
        outages = await self._uptime.confirmed()
        self.review(())  # A phone may have come back, or this process may just have woken.
        await automatic.call_time(
            self._live, seat, lambda _stored: self._stragglers.due.get(seat) == at, outages
        )

    async def _hold_clocks(self) -> None:
        with suppress(Refusal):
            await automatic.hold_clocks(self._live, self._uptime.outages)


def _pause(table: Table, seat: PlayerId) -> float:
    game, turn = table.game, table.turns[seat]
    assert game is not None
    pace = game.settings.pace_ms / 1000
    if turn.stand_in and game.settings.format.together:
        return min(pace, CATCH_UP_PACE_SECONDS)
    if not (turn.roll or turn.last_choice or turn.stand_in):
        new_round = game.previous and (game.settings.format.together or not game.round.begun)
        paces = PACES_AFTER_A_ROUND if new_round else PACES_AFTER_A_TURN if game.round.turns else 0
        pace += paces * min(pace, LONGEST_PACE_SECONDS)
    return pace
