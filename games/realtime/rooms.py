"""The cache of tables that this process holds. One is loaded when it is asked for, and dropped when idle."""

import asyncio
import time
from contextlib import suppress
from functools import partial

from games import database, metrics
from games.engine.errors import Refusal
from games.protocol.errors import UnknownTable
from games.realtime.relay import News, Relay
from games.realtime.room import Room
from games.realtime.uptime import Uptime
from games.storage import changes, store
from games.storage.store import Stored
from games.storage.writer import Writer
from games.tables.live import LiveTable

TICKS_AT_ONCE = 10  # Moves go in between.


class Rooms(dict[str, Room]):
    """By table id."""

    def __init__(self, writer: Writer, uptime: Uptime) -> None:
        self._writer, self._uptime = writer, uptime
        self._relay = Relay(self._hear, self._listening)
        self._loading: dict[str, asyncio.Task[Room | None]] = {}

    async def load(self, table_id: str, version: int = 0) -> Room:
        """A table, at this version or later. It is read once, however many ask and whoever hangs up."""
        room = self.get(table_id)
        if room and not room.gone and room.live.stored.version < version:
            await room.live.catch_up()
        if room and not room.gone:  # A deleted table can come back, and is then read afresh.
            return room
        if (loading := self._loading.get(table_id)) is None:
            loading = self._loading[table_id] = asyncio.create_task(self._read(table_id))
            loading.add_done_callback(partial(self._read_ended, table_id))
        if (room := await asyncio.shield(loading)) is None:
            raise UnknownTable
        if room.live.stored.version < version:
            await room.live.catch_up()
        return room

    def add(self, table_id: str, stored: Stored) -> Room:
        if table_id not in self or self[table_id].gone:
            self[table_id] = Room(
                partial(LiveTable, table_id, stored, self._writer), self._relay, self._uptime
            )
            self._relay.follow(table_id)
        return self[table_id]

    async def sweep(self, still_for: float = 0) -> None:
        """Drop idle tables, and ask whether those that seem still have moved on or gone unheard."""
        for count, (table_id, room) in enumerate(list(self.items()), 1):
            room.tick()
            if (room.gone or room.idle) and self.get(table_id) is room:
                self.pop(table_id).autopilot.stop()
                self._relay.drop(table_id)
            if count % TICKS_AT_ONCE == 0:
                await asyncio.sleep(0)
        metrics.TABLES.set(len(self))
        since = time.monotonic() - still_for
        still = {table_id: room for table_id, room in self.items() if room.updates.moved_at <= since}
        with suppress(Refusal):
            versions = await database.run(store.versions, still) if still else {}
            for table_id, room in still.items():
                if table_id not in versions:
                    room.deleted()
                elif not room.live.busy:
                    room.peers.chase(versions[table_id])

    def close(self) -> None:
        self._relay.close()
        for room in self.values():
            room.autopilot.stop()

    async def _read(self, table_id: str) -> Room | None:
        stages, first, stored = store.loading(table_id), None, None
        while stage := await database.run(next, stages, None, share=table_id):
            first, stored = first or stage, stage
        if first is None or stored is None or stored.table.access.closed or not stored.version:
            return None
        if stored.version - first.version > changes.SNAPSHOT_EVERY:  # Its snapshot is of an older release.
            with suppress(Refusal):
                await self._writer.write((), [partial(store.save_snapshot, table_id, stored)])
        return self.add(table_id, stored)

    def _read_ended(self, table_id: str, loading: asyncio.Task[Room | None]) -> None:
        del self._loading[table_id]
        if not loading.cancelled():
            loading.exception()  # Or it would be logged as lost, if all who asked have hung up.

    def _hear(self, table_id: str, process: str, news: News) -> None:
        if room := self.get(table_id):
            room.peers.hear(process, news)

    def _listening(self, table_id: str) -> None:
        if room := self.get(table_id):
            room.peers.introduce()
