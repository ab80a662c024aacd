"""Waking tables that nobody is looking at, when a slow game's deadline passes or a planned night ends."""

from contextlib import suppress

from games import database
from games.engine.errors import Refusal
from games.protocol.errors import UnknownTable
from games.realtime.rooms import Rooms
from games.storage import changes, store


async def ring(rooms: Rooms) -> None:
    with suppress(Refusal):
        for table_id in await database.run(store.alarms_due, changes.now_ms()):
            with suppress(UnknownTable):
                (await rooms.load(table_id)).autopilot.scheduler.wake()
