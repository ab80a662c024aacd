"""Following a table over plain HTTP, where websockets are blocked."""

import asyncio
from dataclasses import dataclass

from cachetools import TTLCache

from games import limits
from games.identity import codes, permissions
from games.identity.credentials import Caller
from games.realtime import access
from games.realtime.clients.hub import Listener
from games.realtime.clients.outlets import Mailbox
from games.realtime.registry import the_registry
from games.realtime.room import Room

WAIT_SECONDS = 20
ANSWERS_AT_ONCE, ANSWER_SECONDS = 3, 0.005
POLLERS_KEPT, POLLER_SECONDS = 20_000, 60

# A table's id and the caller there, by code and digest.
_pollers: TTLCache[tuple[str, str | None], tuple[str, Caller]] = TTLCache(POLLERS_KEPT, POLLER_SECONDS)
_answering = limits.QueueForEach(ANSWERS_AT_ONCE)


@dataclass(slots=True)
class Poll:
    after: int | None = None
    chances: bool = False
    patches: bool = False
    moves: bool = True


async def enter(code: str, digest: str | None, address: str, after: int | None) -> tuple[Room, Caller]:
    """`Registry.enter` for a poll. One that only carries on asks the database nothing."""
    code = codes.normalise(code)
    if known := _pollers.get((code, digest)):
        room, caller = the_registry().rooms.get(known[0]), known[1]
        if room and not room.gone and room.live.table.code == code and room.updates.follows_from(after):
            if not (caller.grants or permissions.belongs(room.live.table, caller)):
                limits.WRONG_CODES.check(address)
            return room, caller
    room, caller = await the_registry().enter(code, digest, address)
    _pollers[code, digest] = room.live.id, caller
    return room, caller


async def poll(room: Room, caller: Caller, asked: Poll) -> list[bytes]:
    """The frames since version `after`, waiting for some if there are none yet."""
    permissions.require_reader(room.live.table, caller)
    players, mailbox = caller.players(room.live.table), Mailbox()
    listener = Listener(mailbox, caller, players, asked.chances, asked.patches, wants_moves=asked.moves)
    missed, known_at = room.feed.since(asked.after, listener)
    watching = not players and (room.presence.watcher_polls() or not missed)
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
    return [*missed, *mailbox.frames, *room.feed.unstored(listener, known_at if asked.patches else None)]


async def _take_turn(room: Room) -> None:
    """A move ends every poll at its table. Spaced out, their answers hold up no other table."""
    queue = _answering[room]
    await queue.enter()
    asyncio.get_running_loop().call_later(ANSWER_SECONDS, queue.leave)
