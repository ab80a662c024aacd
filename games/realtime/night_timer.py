"""Taking a planned night's next step when it falls due."""

import asyncio
import time
from contextlib import suppress

from django.conf import settings

from games.engine.errors import Refusal
from games.realtime.attendance import Attendance
from games.realtime.tasks import spawn
from games.storage.changes import now_ms
from games.tables import planned
from games.tables.live import LiveTable

RECONNECT_SECONDS = 10  # After a restart, so that a game does not start with only the quickest phones.


class NightTimer:
    def __init__(self, live: LiveTable, attendance: Attendance) -> None:
        self._live = live
        self._attendance = attendance
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None
        self._since = None if live.table.night else attendance.known_since

    def review(self) -> None:
        self.stop()
        stored, now = self._live.stored, now_ms()
        if (night := stored.table.night) is None or (self._task and not self._task.done()):
            return
        step = planned.next_step(stored, self._attendance, now)
        if step and (step is not planned.Step.START_GAME or self._everyone_is_counted()):
            self._task = spawn(self._take_step())
        elif times := [t for t in (night.starts_at, stored.timing.next_game_at, night.ends_at) if t > now]:
            self._timer = asyncio.get_running_loop().call_later((min(times) - now + 1) / 1000, self.review)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _everyone_is_counted(self) -> bool:
        """Whether phones have had time to reconnect.

        A game leaves out whoever is absent, so it waits for this.
        """
        since = self._attendance.known_since
        waited = time.monotonic() - since >= min(RECONNECT_SECONDS, settings.CLOCK_GRACE_SECONDS)
        return self._attendance.is_known and (waited or since == self._since)

    async def _take_step(self) -> None:
        version = self._live.stored.version
        with suppress(Refusal):  # The room's next tick tries again.
            await planned.take_step(self._live, self._attendance)
        if self._live.stored.version > version:
            asyncio.get_running_loop().call_soon(self._review_afresh)

    def _review_afresh(self) -> None:
        self._task = None
        self.review()
