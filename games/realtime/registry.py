"""All the tables that this process holds. A table comes in when someone asks for it and goes when idle."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from weakref import WeakKeyDictionary

from games import metrics
from games.engine.errors import Refusal
from games.engine.settings import Settings
from games.identity import lookup
from games.identity.credentials import Caller, NewKeys
from games.protocol.errors import UnknownTable
from games.realtime.presence import Headcount
from games.realtime.relay import News, Relay
from games.realtime.room import Room
from games.realtime.tasks import spawn
from games.storage import store
from games.storage.readers import Reader
from games.storage.store import Stored
from games.storage.writer import Writer
from games.tables import admission
from games.tables.live import LiveTable

SWEEP_SECONDS = 2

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
        self._writer = Writer()
        self._relay = Relay(self._hear)
        self._chasing: dict[Room, int] = {}
        self._sweeping = spawn(self._keep_sweeping())

    async def open_table(
        self, name: str, settings: Settings, keys: NewKeys, *, seated: bool, solo: bool = False
    ) -> Room:
        room = self._room(
            *await admission.open_table(self._writer, name, settings, keys, seated=seated, solo=solo)
        )
        room.prepare_solver()
        return room

    async def enter(self, code: str, digest: str | None, address: str) -> tuple[Room, Caller]:
        """The table with this code, up to date, and what the key with this digest holds there."""
        found = await self.reader.read(lookup.find, code, digest, address)
        room = self.rooms.get(found.table_id)
        if room is None:
            if (stored := await self.reader.read_at_length(store.load, found.table_id)) is None:
                raise UnknownTable
            room = self._room(found.table_id, stored)
        room.used_at = time.monotonic()
        if room.live.stored.version < found.version:
            await room.live.catch_up()
        return room, found.caller

    async def close(self) -> None:
        del _registries[asyncio.get_running_loop()]
        self._sweeping.cancel()
        self._relay.close()
        for room in self.rooms.values():
            room.scheduler.rest()
        await asyncio.to_thread(self._writer.close)
        await asyncio.to_thread(self.reader.close)

    def _room(self, table_id: str, stored: Stored) -> Room:
        if table_id not in self.rooms:  # Two requests may have loaded it together.
            open_live = partial(LiveTable, table_id, stored, self.reader, self._writer)
            self.rooms[table_id] = Room(open_live, self._relay)
        return self.rooms[table_id]

    def _hear(self, news: News) -> None:
        for table_id, version in news.versions.items():
            if room := self.rooms.get(table_id):
                self._chase(room, version)
        for table_id, (players, watchers) in news.heads.items():
            if room := self.rooms.get(table_id):
                room.heard_from(news.process, Headcount(frozenset(players), watchers))
        for table_id, frame in news.frames:
            if room := self.rooms.get(table_id):
                room.hub.broadcast(frame)

    def _chase(self, room: Room, version: int) -> None:
        """Bring a room up to this version, with one read at a time however fast the news comes."""
        if room not in self._chasing and room.live.stored.version < version:
            self._chasing[room] = version
            spawn(self._catch_up(room))
        elif room in self._chasing:
            self._chasing[room] = max(version, self._chasing[room])

    async def _catch_up(self, room: Room) -> None:
        try:
            with suppress(Refusal):  # The next sweep tries again.
                while (reached := room.live.stored.version) < self._chasing[room]:
                    await room.live.catch_up()
                    if room.live.stored.version == reached:
                        break
        finally:
            del self._chasing[room]

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            await asyncio.wait([spawn(self.sweep())])  # A failure is logged, and the next sweep still comes.

    async def sweep(self) -> None:
        """Drop idle tables, and find those that have moved on or gone without our hearing of it."""
        for table_id, room in list(self.rooms.items()):
            room.tick()
            if room.gone or room.idle:
                del self.rooms[table_id]
        metrics.TABLES.set(len(self.rooms))
        rooms = dict(self.rooms)
        with suppress(Refusal):
            versions = await self.reader.read(store.versions, rooms) if rooms else {}
            for table_id, room in rooms.items():
                if table_id not in versions:
                    room.deleted()
                elif not room.live.busy:
                    self._chase(room, versions[table_id])
