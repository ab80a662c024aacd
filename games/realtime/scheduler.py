"""When a table acts by itself: a computer's move, the turn clock, and replacing a host who is away.

What is due follows from the stored state, so any process with a client at the table can pick it up. If
several do, the log lets only one of them through.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from django.conf import settings

from games.engine.errors import Refusal
from games.engine.events import PlayerId, Seats
from games.engine.table import seating
from games.engine.table.player import Level
from games.realtime.tasks import spawn
from games.tables import automatic
from games.tables.live import LiveTable

RETRY_SECONDS = 0.5
FASTEST_PACE_SECONDS = 0.025  # Under rate limits, so that a table of computers cannot fill the disk.
SILENCE_SECONDS = 8  # A phone pings every five, so a longer gap means that it had dropped.
RETURN_SECONDS = 10  # What a phone that comes back late still gets.


@dataclass(slots=True)
class Pulse:
    heard_at: float
    steady_since: float


class Scheduler:
    def __init__(self, live: LiveTable) -> None:
        self._live = live
        self._awake_since: float | None = None
        self._due: tuple[str, int] | None = None
        self._task: asyncio.Task[None] | None = None
        self._pulses: dict[PlayerId, Pulse] = {}
        self._host_missed: tuple[PlayerId | None, float] | None = None

    def wake(self) -> None:
        if self._awake_since is None:
            self._awake_since = time.time()
            self.review()

    def rest(self) -> None:
        self._awake_since = self._host_missed = None
        self.review()

    def review(self) -> None:
        """Line up whatever the table is now waiting for."""
        stored = self._live.stored
        if self._awake_since is None:
            self._due = None
        elif level := automatic.computer_at_the_box(stored.table):
            self._line_up(("move", stored.table.step), partial(self._play, level, stored.table.step))
        elif deadline := stored.deadline:
            # Nobody loses a turn to a server that was down, or to a table that was empty.
            at = max(deadline / 1000, self._awake_since) + settings.CLOCK_GRACE_SECONDS
            self._line_up(("clock", deadline), partial(self._call_time, deadline, at))
        else:
            self._due = None
        if self._due is None:
            self._drop_task()

    def heard(self, players: Seats, *, afresh: bool = False) -> None:
        """A phone has shown that it is connected. One that stays so needs no grace once its time is up."""
        now, stored = time.time(), self._live.stored
        for player in players:
            pulse = self._pulses.get(player)
            if afresh or pulse is None or now - pulse.heard_at > SILENCE_SECONDS:
                pulse = self._pulses[player] = Pulse(now, now)
            pulse.heard_at = now
            deadline, turn = stored.deadline, stored.table.turn
            late = deadline and turn and turn.player == player and now * 1000 >= deadline
            if deadline and late and now - pulse.steady_since >= RETURN_SECONDS:
                self._drop_task()
                self._task = spawn(self._keep_trying(partial(self._call_time, deadline, now)))

    def check_host(self, present: Collection[PlayerId]) -> None:
        table, now = self._live.table, time.monotonic()
        heir = None if table.host in present else seating.successor(table, present)
        if heir is None:
            self._host_missed = None
        elif self._host_missed is None or self._host_missed[0] != table.host:
            self._host_missed = table.host, now
        elif now - self._host_missed[1] >= settings.HOST_AWAY_SECONDS:
            spawn(self._replace_host(table.host, heir))

    def _line_up(self, due: tuple[str, int], work: Callable[[], Awaitable[None]]) -> None:
        if due != self._due or self._task is None or self._task.done():
            self._drop_task()
            self._due, self._task = due, spawn(self._keep_trying(work))

    def _drop_task(self) -> None:
        if self._task and self._task is not asyncio.current_task():
            self._task.cancel()
        self._task = None

    async def _keep_trying(self, work: Callable[[], Awaitable[None]]) -> None:
        """Until it is done, or the table moves on. The database or the solver may be away meanwhile."""
        while self._task is asyncio.current_task():
            try:
                await work()
            except Refusal:
                await asyncio.sleep(RETRY_SECONDS)
            else:
                return

    async def _play(self, level: Level, step: int) -> None:
        table, started = self._live.table, time.monotonic()
        assert table.game is not None
        pause = max(table.settings.pace_ms / 1000, FASTEST_PACE_SECONDS if settings.RATE_LIMITS else 0)
        move = await automatic.choose(table.game, level)
        await asyncio.sleep(started + pause - time.monotonic())
        await automatic.make_move(self._live, step, move)

    async def _call_time(self, deadline: int, at: float) -> None:
        await asyncio.sleep(at - time.time())
        await automatic.call_time(self._live, deadline)

    async def _replace_host(self, absent: PlayerId | None, heir: PlayerId) -> None:
        with suppress(Refusal):  # The next check tries again.
            await automatic.replace_host(self._live, absent, heir)
