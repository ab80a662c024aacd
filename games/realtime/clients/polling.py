"""Following a table over plain HTTP, where websockets are blocked."""

import asyncio
from dataclasses import dataclass

from games.identity import permissions
from games.identity.credentials import Caller
from games.realtime import access
from games.realtime.clients.hub import Listener
from games.realtime.clients.outlets import Mailbox
from games.realtime.room import Room

WAIT_SECONDS = 20
ANSWER_SECONDS = 0.005


@dataclass(slots=True)
class Poll:
    after: int | None = None
    chances: bool = False
    patches: bool = False
    moves: bool = True


async def poll(room: Room, caller: Caller, asked: Poll) -> list[bytes]:
    """The frames since version `after`, waiting for some if there are none yet."""
    permissions.require_reader(room.live.table, caller)
    players, mailbox = caller.players(room.live.table), Mailbox()
    if asked.moves:
        missed, known_at = room.updates.since(asked.after, players, patched=asked.patches)
    else:
        missed, known_at = room.notices.since(asked.after), None
    watching = not players and (room.presence.watcher_polls() or not missed)
    listener = Listener(mailbox, caller, players, asked.chances, asked.patches, wants_moves=asked.moves)
    if missed:
        if watching:
            room.presence.watcher_answered()
        await _take_turn(room)
    else:
        room.admit(listener)
        try:
            await mailbox.wait(WAIT_SECONDS)
            await _take_turn(room)
        finally:
            room.presence.visit(players)
            room.release(listener)
            if watching:
                room.presence.watcher_answered()
    if mailbox.closed_with:
        raise access.refusal_for(mailbox.closed_with, room.live.table, caller)
    if not players:
        missed = [access.without_links(frame) for frame in missed]
    greeting = room.greeting(chances=asked.chances, known_at=known_at if asked.patches else None)
    return [*missed, *mailbox.frames, *(greeting if asked.moves else ())]


async def _take_turn(room: Room) -> None:
    """A move ends every poll at its table. Spaced out, their answers hold up no other table."""
    await room.answering.enter()
    asyncio.get_running_loop().call_later(ANSWER_SECONDS, room.answering.leave)
