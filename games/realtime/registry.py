"""All the tables that this process holds. A table comes in when someone asks for it and goes when idle."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from cachetools import TTLCache

from games import database, limits, metrics
from games.engine.errors import Refusal
from games.engine.settings import Settings
from games.identity import codes, lookup, permissions
from games.identity.credentials import Caller, NewKeys
from games.protocol.errors import UnknownTable
from games.realtime.relay import News, Relay
from games.realtime.room import Room
from games.realtime.tasks import spawn
from games.realtime.uptime import Uptime
from games.storage import changes, deletion, sqlite_file, store
from games.storage.readers import Reader
from games.storage.store import Stored
from games.storage.writer import Writer
from games.tables import admission, arrival
from games.tables.live import LiveTable

SWEEP_SECONDS = 2
MOVING_SECONDS = 1
POLLERS_KEPT, POLLER_SECONDS = 20_000, 60

_registries: WeakKeyDictionary[asyncio.AbstractEventLoop, "Registry"] = WeakKeyDictionary()


def the_registry() -> "Registry":
    """The one for the running event loop, of which a server has one."""
    loop = asyncio.get_running_loop()
    if loop not in _registries:
        _registries[loop] = Registry()
    return _registries[loop]


class Registry:
    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self.reader = Reader()
        self.writer = Writer()
        self.uptime = Uptime(self.writer)
        self._relay = Relay(self._hear, self._listening)
        self._purger = deletion.Purger()
        self._checkpointer = sqlite_file.Checkpointer()
        self._loading: dict[str, asyncio.Task[Room | None]] = {}
        self._pollers: TTLCache[tuple[str, str | None], tuple[str, Caller]] = TTLCache(
            POLLERS_KEPT, POLLER_SECONDS
        )
        self._rounds = [
            spawn(_keep_up(work)) for work in (partial(self.sweep, MOVING_SECONDS), self.ring_alarms)
        ]

    async def open_table(
        self, name: str, settings: Settings, keys: NewKeys, *, seated: bool, solo: bool = False
    ) -> Room:
        room = self._room(
            *await admission.open_table(self.writer, name, settings, keys, seated=seated, solo=solo)
        )
        room.prepare_solver()
        return room

    async def enter(self, code: str, digest: str | None, address: str) -> tuple[Room, Caller]:
        """The table with this code, up to date, and what the key with this digest holds there."""
        if digest is None:
            limits.WRONG_CODES.check(address)
        found = await database.run(lookup.find, code, digest, address, share=address)
        room = self.rooms.get(found.table_id)
        if room and not room.gone and room.live.stored.version < found.version:
            await room.live.catch_up()
        if room is None or room.gone:  # A deleted table can come back.
            room = await self._loaded(found.table_id)
            if room.live.stored.version < found.version:
                await room.live.catch_up()
        room.used_at = time.monotonic()
        room.budget.came(address)
        await arrival.note_arrival(room.live, found.caller)
        return room, found.caller

    async def follow(
        self, code: str, digest: str | None, address: str, after: int | None
    ) -> tuple[Room, Caller]:
        """`enter` for a poll. One that only carries on, like an open socket, asks the database nothing."""
        code = codes.normalise(code)
        if known := self._pollers.get((code, digest)):
            room, caller = self.rooms.get(known[0]), known[1]
            if room and not room.gone and room.live.table.code == code and room.updates.follows_from(after):
                if not (caller.grants or permissions.belongs(room.live.table, caller)):
                    limits.WRONG_CODES.check(address)
                return room, caller
        room, caller = await self.enter(code, digest, address)
        self._pollers[code, digest] = room.live.id, caller
        return room, caller

    async def close(self) -> None:
        _registries.pop(asyncio.get_running_loop(), None)
        for task in self._rounds:
            task.cancel()
        self._relay.close()
        for room in self.rooms.values():
            room.stop()
        self.uptime.close()
        await asyncio.to_thread(self.writer.close)
        await asyncio.to_thread(self._purger.close)
        await asyncio.to_thread(self._checkpointer.close)
        await database.close()

    async def _loaded(self, table_id: str) -> Room:
        """One load, however many ask at once, and whether or not they stay for it."""
        if (loading := self._loading.get(table_id)) is None:
            loading = self._loading[table_id] = asyncio.create_task(self._load(table_id))
            loading.add_done_callback(partial(self._load_ended, table_id))
        room = await asyncio.shield(loading)
        if room is None:
            raise UnknownTable
        return room

    def _load_ended(self, table_id: str, loading: asyncio.Task[Room | None]) -> None:
        del self._loading[table_id]
        if not loading.cancelled():
            loading.exception()  # Or it would be logged as lost, if all who asked have hung up.

    async def _load(self, table_id: str) -> Room | None:
        stages, first, stored = store.loading(table_id), None, None
        while stage := await database.run(next, stages, None, share=table_id):
            first, stored = first or stage, stage
        if first is None or stored is None or stored.table.access.closed or not stored.version:
            return None
        if stored.version - first.version > changes.SNAPSHOT_EVERY:  # Its snapshot is of an older release.
            with suppress(Refusal):
                await self.writer.write((), [partial(store.save_snapshot, table_id, stored)])
        return self._room(table_id, stored)

    def _room(self, table_id: str, stored: Stored) -> Room:
        if table_id not in self.rooms or self.rooms[table_id].gone:
            open_live = partial(LiveTable, table_id, stored, self.writer)
            self.rooms[table_id] = Room(open_live, self._relay, self.uptime)
            self._relay.follow(table_id)
        return self.rooms[table_id]

    def _hear(self, table_id: str, process: str, news: News) -> None:
        if room := self.rooms.get(table_id):
            room.peers.hear(process, news)

    def _listening(self, table_id: str) -> None:
        if room := self.rooms.get(table_id):
            room.peers.introduce()

    async def ring_alarms(self) -> None:
        """A slow game's deadline passes, and a planned night ends, whether or not anyone is looking."""
        with suppress(Refusal):
            for table_id in await database.run(store.alarms_due, changes.now_ms()):
                with suppress(UnknownTable):
                    (self.rooms.get(table_id) or await self._loaded(table_id)).scheduler.wake()

    async def sweep(self, still_for: float = 0) -> None:
        """Drop idle tables, and ask whether those that seem still have moved on or gone unheard."""
        for count, (table_id, room) in enumerate(list(self.rooms.items()), 1):
            room.tick()
            if (room.gone or room.idle) and self.rooms.get(table_id) is room:
                self.rooms.pop(table_id).stop()
                self._relay.drop(table_id)
            if count % store.TABLES_AT_ONCE == 0:
                await asyncio.sleep(0)
        metrics.TABLES.set(len(self.rooms))
        since = time.monotonic() - still_for
        rooms = {table_id: room for table_id, room in self.rooms.items() if room.updates.moved_at <= since}
        with suppress(Refusal):
            versions = await database.run(store.versions, rooms) if rooms else {}
            for table_id, room in rooms.items():
                if table_id not in versions:
                    room.deleted()
                elif not room.live.busy:
                    room.peers.chase(versions[table_id])


async def _keep_up(work: Callable[[], Coroutine[Any, Any, None]]) -> None:
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        await asyncio.wait([spawn(work())])  # A failure is logged, and the next time still comes.
