"""Noticing when this server was off, asleep or cut off from the database."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from games import database
from games.engine.errors import Refusal
from games.engine.table.timing import ClocksHeld
from games.realtime.tasks import spawn
from games.storage import outages
from games.storage.changes import now_ms
from games.storage.writer import Writer

TICK_SECONDS = 1
STALL_MS = 4000  # A longer gap between two ticks means that the process was frozen, or the laptop asleep.
# A crash is dated from the last heartbeat, so a turn can be given back up to this much more than it lost.
BEAT_MS, SLOW_BEAT_MS = 2000, 30_000


class Uptime:
    """Detects and records outages.

    It writes a heartbeat only while a clock runs, so an idle server is quiet.
    """

    def __init__(self, writer: Writer) -> None:
        self.outages: Sequence[ClocksHeld] = ()  # As last read.
        self._writer = writer
        self._steady_since = time.monotonic()
        self._ticked_at = self._beat_at = now_ms()
        self._starting = True
        self._down_since: int | None = None  # An outage that is not stored yet.
        self._wanted = False
        self._lock = asyncio.Lock()
        self._tasks = [spawn(self._keep_ticking()), spawn(self._keep_beating())]

    @property
    def steady_since(self) -> float:
        """The monotonic time since which phones have been able to reach this process."""
        self._tick()
        return self._steady_since

    def clock_is_running(self) -> None:
        self._wanted = True

    async def confirmed(self) -> Sequence[ClocksHeld]:
        """Every server's outages up to now, freshly read. Call it before taking a turn from anyone."""
        async with self._lock:
            await self._store_outage()
            self.outages = await database.run(outages.recorded, now_ms())
        return self.outages

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _tick(self) -> None:
        now = now_ms()
        if now - self._ticked_at > STALL_MS:
            self._was_down(self._ticked_at)
        self._ticked_at = now

    def _was_down(self, since: int) -> None:
        self._down_since, self._steady_since = self._down_since or since, time.monotonic()

    async def _keep_ticking(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            self._tick()

    async def _keep_beating(self) -> None:
        while True:
            with suppress(Refusal):
                if self._starting or self._down_since:
                    await self.confirmed()
                elif now_ms() - self._beat_at >= (BEAT_MS if self._wanted else SLOW_BEAT_MS):
                    wanted, self._wanted = self._wanted, False
                    if wanted or await database.run(outages.alarm_is_set):
                        await self._beat()
                    self._beat_at = now_ms()
            await asyncio.sleep(TICK_SECONDS)

    async def _store_outage(self) -> None:
        self._tick()
        if self._starting:
            self._down_since = await database.run(outages.last_beat)
        if self._starting or self._down_since:
            await self._beat()
            self._starting = False

    async def _beat(self) -> None:
        now, since = now_ms(), self._down_since
        outage = ClocksHeld(since, now) if since and since < now else None
        try:
            await self._writer.write((), [partial(outages.beat, now, outage)])
        except Refusal:  # No move can be stored either, so this counts as an outage.
            self._was_down(self._beat_at)
            raise
        self._beat_at = now
        if self._down_since == since:
            self._down_since = None
