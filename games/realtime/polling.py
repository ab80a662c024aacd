"""Following a table over plain HTTP, where websockets are blocked."""

import asyncio
from contextlib import suppress

from games.identity.credentials import Caller
from games.protocol.errors import UnknownTable
from games.realtime.hub import Listener
from games.realtime.outlets import Close, Mailbox
from games.realtime.room import Room
from games.tables import actions

WAIT_SECONDS = 20


async def poll(room: Room, caller: Caller, after: int | None, *, chances: bool) -> list[bytes]:
    """The frames since version `after`, waiting for some if there are none yet."""
    players = caller.players(room.live.table)
    room.visit(players)
    if missed := room.updates.since(after, players):
        return [*missed, *room.greeting(chances=chances)]
    mailbox = Mailbox()
    listener = Listener(mailbox, caller, players, chances)
    room.admit(listener)
    try:
        with suppress(TimeoutError):
            await asyncio.wait_for(mailbox.filled.wait(), WAIT_SECONDS)
    finally:
        room.presence.visit(players)
        room.release(listener)
    if mailbox.closed_with:
        raise actions.no_place() if mailbox.closed_with == Close.UNAUTHORIZED else UnknownTable()
    return [*mailbox.frames, *room.greeting(chances=chances)]
