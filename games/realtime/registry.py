"""The door to live tables for the rest of the server. It starts and stops all that they share."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from games import database, limits
from games.engine.settings import Settings
from games.identity import lookup
from games.identity.credentials import Caller, NewKeys
from games.push.courier import Courier
from games.realtime import alarms
from games.realtime.room import Room
from games.realtime.rooms import Rooms
from games.realtime.tasks import spawn
from games.realtime.uptime import Uptime
from games.storage import deletion, sqlite_file
from games.storage.writer import Writer
from games.tables import admission, arrival

Chore = Callable[[], Coroutine[Any, Any, None]]

SWEEP_SECONDS = 2
MOVING_SECONDS = 1

_registries: WeakKeyDictionary[asyncio.AbstractEventLoop, "Registry"] = WeakKeyDictionary()


def the_registry() -> "Registry":
    """The one for the running event loop, of which a server has one."""
    loop = asyncio.get_running_loop()
    if loop not in _registries:
        _registries[loop] = Registry()
    return _registries[loop]


class Registry:
    def __init__(self) -> None:
        self.writer = Writer()
        self.uptime = Uptime(self.writer)
        self.rooms = Rooms(self.writer, self.uptime)
        self._purger = deletion.Purger()
        self._checkpointer = sqlite_file.Checkpointer()
        self._courier = Courier(lambda: {table_id: room.live.stored for table_id, room in self.rooms.items()})
        sweep, ring = partial(self.rooms.sweep, MOVING_SECONDS), partial(alarms.ring, self.rooms)
        chores: list[Chore] = [sweep, ring, self._courier.make_round]
        # Spread over the period, so that no move waits behind them all.
        self._chores = [spawn(_repeat(chore, place / len(chores))) for place, chore in enumerate(chores)]

    async def open_table(
        self, name: str, settings: Settings, keys: NewKeys, *, seated: bool, solo: bool = False
    ) -> Room:
        opened = await admission.open_table(self.writer, name, settings, keys, seated=seated, solo=solo)
        room = self.rooms.add(*opened)
        room.autopilot.prepare_solver()
        return room

    async def enter(self, code: str, digest: str | None, address: str) -> tuple[Room, Caller]:
        """The table with this code, up to date, and what the key with this digest holds there."""
        if digest is None:
            limits.WRONG_CODES.check(address)
        found = await database.run(lookup.find, code, digest, address, share=address)
        room = await self.rooms.load(found.table_id, found.version)
        room.used_at = time.monotonic()
        room.budget.came(address)
        await arrival.note_arrival(room.live, found.caller)
        return room, found.caller

    async def close(self) -> None:
        _registries.pop(asyncio.get_running_loop(), None)
        for task in self._chores:
            task.cancel()
        self._courier.close()
        self.rooms.close()
        self.uptime.close()
        await asyncio.to_thread(self.writer.close)
        await asyncio.to_thread(self._purger.close)
        await asyncio.to_thread(self._checkpointer.close)
        await database.close()


async def _repeat(chore: Chore, head_start: float) -> None:
    await asyncio.sleep(SWEEP_SECONDS * (1 - head_start))
    while True:
        await asyncio.wait([spawn(chore())])  # A failure is logged, and the next time still comes.
        await asyncio.sleep(SWEEP_SECONDS)
