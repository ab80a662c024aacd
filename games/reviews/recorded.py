"""Finished games' records, kept compressed. Names are added for each reader, so none is cached."""

import asyncio
import zlib
from collections.abc import Iterator, Mapping
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache
from pydantic_core import from_json, to_json

from games.engine.events import PlayerId
from games.engine.table.player import Player
from games.models import Game
from games.storage import records
from games.storage.slices import in_slices

KEPT_BYTES = 16 << 20
COMPRESSOR_BYTES = 1 << 18
MOST_COMMANDS = 100_000  # The record of a longer game is streamed from the log.


class PackedRecord:
    """The start of a gzip stream that holds a game's events, and the compressor that can finish it."""

    def __init__(self) -> None:
        self._compressor = zlib.compressobj(wbits=16 + zlib.MAX_WBITS)
        self._events = bytearray()
        self._rest: dict[str, Any] = {}

    def read(self, game: Game) -> Iterator[None]:
        """Fill it from the log, a slice at a time."""
        last = b""
        for chunk in records.chunks(game.table_id, game.number):
            self._events += self._compressor.compress(last)
            last = chunk
            yield
        self._events += self._compressor.flush(zlib.Z_SYNC_FLUSH)
        self._rest = from_json(b"{" + last.removeprefix(b"],"))
        for entrant in self._rest["players"].values():
            entrant["name"] = ""

    def gzipped(self, players: Mapping[PlayerId, Player] | None = None) -> bytes:
        """The whole record. Without the table's `players`, every name is empty."""
        rest, compressor = self._rest, self._compressor.copy()
        if players:
            named = {ref: entrant | {"name": players[ref].name} for ref, entrant in rest["players"].items()}
            rest = rest | {"players": named}
        return b"".join((self._events, compressor.compress(b"]," + to_json(rest)[1:]), compressor.flush()))

    @property
    def size(self) -> int:
        return min(len(self._events) + COMPRESSOR_BYTES, KEPT_BYTES)


_kept: LRUCache[str, PackedRecord] = LRUCache(KEPT_BYTES, lambda record: record.size)
_kept_lock = Lock()
_reading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


def can_be_kept(game: Game) -> bool:
    return game.last_version is not None and game.last_version - game.first_version <= MOST_COMMANDS


def key_of(game: Game) -> str:
    """A game's cache key. It has the end time, since a restore or a reopened round can change the ending."""
    return f"{game.id} {game.ended_at}"


def kept(game: Game) -> PackedRecord | None:
    with _kept_lock:
        return _kept.get(key_of(game))


async def record(game: Game) -> PackedRecord:
    """A game's packed record. Concurrent callers share one read of the log (single-flight)."""
    async with _reading.setdefault(key_of(game), asyncio.Lock()):
        if (packed := kept(game)) is None:
            packed = PackedRecord()
            async for _slice in in_slices(game.table_id, packed.read(game)):
                pass
            with _kept_lock:
                _kept[key_of(game)] = packed
        return packed
