"""When a table acts by itself: computers' moves and the turn clock.

What is due follows from the stored state, so any process with a client at the table can pick it up. If
several do, the log lets only one of them through.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from django.conf import settings

from games.engine import events as ev
from games.engine.errors import Refusal
from games.engine.events import PlayerId, Seats
from games.engine.game import Game
from games.engine.table.events import Event
from games.engine.table.player import Level
from games.realtime.budget import Budget
from games.realtime.tasks import spawn
from games.storage.changes import now_ms
from games.tables import automatic
from games.tables.live import LiveTable

RETRY_SECONDS = 0.5
SILENCE_SECONDS = 8  # A phone pings every five, so a longer gap means that it had dropped.
RETURN_SECONDS = 10  # What a phone that comes back late still gets.
# Screens dwell on the end of a turn and of a round, so a computer waits that many more paces to begin.
PACES_AFTER_A_TURN, PACES_AFTER_A_ROUND, LONGEST_PACE_SECONDS = 1, 6, 0.9

_ONE_SEAT = (ev.Rolled, ev.Shut, ev.Undone, ev.Hinted, ev.StoodIn, ev.TurnEnded)


@dataclass(slots=True)
class Pulse:
    heard_at: float
    steady_since: float


class Job(NamedTuple):
    due: tuple[str, int]  # A move and its step, or the clock and its deadline.
    task: asyncio.Task[None]
    late_at: float | None  # On the monotonic clock, so that setting the server's time costs nobody a turn.


class Scheduler:
    def __init__(self, live: LiveTable, budget: Budget) -> None:
        self._live = live
        self._budget = budget
        self.awake = False
        self._jobs: dict[PlayerId, Job] = {}
        self._pulses: dict[PlayerId, Pulse] = {}

    def wake(self) -> None:
        if not self.awake:
            self.awake = True
            self.review()

    def rest(self) -> None:
        """Nobody is here. A slow game still gets through whatever is due."""
        if (alarm := self._live.stored.alarm) is None or alarm > now_ms():
            self.stop()

    def stop(self) -> None:
        self.awake = False
        self.review()

    def follow(self, events: Sequence[Event]) -> None:
        if not self._jobs and type(events[0]) in ev.WITHIN_A_TURN and len(events) == 1:
            return  # A person with no clock has moved, and is still at the box.
        seats = [event.player for event in events if isinstance(event, _ONE_SEAT)]
        self.review(set(seats) if len(seats) == len(events) else None)

    def review(self, seats: Iterable[PlayerId] | None = None) -> None:
        """Line up whatever these seats, or else all, are now waiting for."""
        stored = self._live.stored
        for seat in seats or {*self._jobs, *stored.table.turns}:
            if self.awake and (level := automatic.computer_for(stored.table, seat)):
                self._line_up(seat, ("move", stored.table.turns[seat].step), partial(self._play, seat, level))
            elif self.awake and (deadline := stored.deadline(seat)):
                # Nobody loses a turn to a server that was down, or to a table that was empty.
                left = max((deadline - now_ms()) / 1000, 0)
                late_at = time.monotonic() + left
                call = partial(self._call_time, seat, deadline, late_at + settings.CLOCK_GRACE_SECONDS)
                # A laptop's monotonic clock stops while it sleeps, and a slow game's deadline does not.
                kind = "overdue" if stored.table.settings.slow and not left else "clock"
                self._line_up(seat, (kind, deadline), call, late_at)
            else:
                self._drop(seat)

    def heard(self, players: Seats, *, afresh: bool = False) -> None:
        """A phone has shown that it is connected. One that stays so needs no grace once its time is up."""
        now = time.monotonic()
        for player in players:
            pulse = self._pulses.get(player)
            if afresh or pulse is None or now - pulse.heard_at > SILENCE_SECONDS:
                pulse = self._pulses[player] = Pulse(now, now)
            pulse.heard_at = now
            job = self._jobs.get(player)
            if job and job.late_at and now >= job.late_at and now - pulse.steady_since >= RETURN_SECONDS:
                self._drop(player)
                self._line_up(player, job.due, partial(self._call_time, player, job.due[1], now))

    def _line_up(
        self,
        seat: PlayerId,
        due: tuple[str, int],
        work: Callable[[], Awaitable[None]],
        late_at: float | None = None,
    ) -> None:
        job = self._jobs.get(seat)
        if job is None or job.due != due or job.task.done():
            self._drop(seat)
            self._jobs[seat] = Job(due, spawn(self._keep_trying(seat, work)), late_at)

    def _drop(self, seat: PlayerId) -> None:
        if (job := self._jobs.pop(seat, None)) and job.task is not asyncio.current_task():
            job.task.cancel()

    async def _keep_trying(self, seat: PlayerId, work: Callable[[], Awaitable[None]]) -> None:
        """Until it is done, or the table moves on. The database or the solver may be away meanwhile."""
        while (job := self._jobs.get(seat)) and job.task is asyncio.current_task():
            try:
                await work()
            except Refusal:
                await asyncio.sleep(RETRY_SECONDS)
            else:
                return

    async def _play(self, seat: PlayerId, level: Level) -> None:
        game, started = self._live.table.game, time.monotonic()
        assert game is not None
        move = await automatic.choose(self._live.id, game, seat, level)
        await asyncio.sleep(started + _pause(game, seat) - time.monotonic())
        async with self._budget.computer_move():
            await automatic.make_move(self._live, game.turns[seat].step, move)

    async def _call_time(self, seat: PlayerId, deadline: int, at: float) -> None:
        await asyncio.sleep(at - time.monotonic())
        await automatic.call_time(self._live, seat, deadline)


def _pause(game: Game, seat: PlayerId) -> float:
    pace, turn = game.settings.pace_ms / 1000, game.turns[seat]
    if not (turn.roll or turn.last_choice or turn.stand_in):
        new_round = game.previous and (game.settings.format.together or not game.round.begun)
        paces = PACES_AFTER_A_ROUND if new_round else PACES_AFTER_A_TURN if game.round.turns else 0
        pace += paces * min(pace, LONGEST_PACE_SECONDS)
    return pace
