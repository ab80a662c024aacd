"""Long reads, a slice at a time. Their thread shares the interpreter with play, so it rests in between."""

import asyncio
import contextvars
import time
import zlib
from collections.abc import AsyncGenerator, Hashable, Iterator
from itertools import islice
from typing import TypeVar

from django.db import connection

from games import limits
from games.storage.readers import Reader
from games.turnstile import Turnstile

Slice = TypeVar("Slice")

_reader = Reader(threads=1)
_turnstile = Turnstile(1)


async def in_slices(table_id: Hashable, slices: Iterator[Slice]) -> AsyncGenerator[Slice]:
    """What a generator yields, with tables taking turns. Each slice should be a few ms of work."""
    context = contextvars.copy_context()  # For the reader's language.
    while True:
        async with _turnstile.turn(table_id):
            taken, seconds = await _reader.read(context.run, _take, slices)
            await asyncio.sleep(seconds)
        if not taken:
            return
        yield taken[0]


def _take(slices: Iterator[Slice]) -> tuple[list[Slice], float]:
    began = time.thread_time()
    if not (taken := list(islice(slices, 1))):
        connection.close()  # Nobody may come for hours.
    return taken, time.thread_time() - began


def charged(address: str, chunks: Iterator[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        limits.DOWNLOADED_BYTES.charge(address, len(chunk))
        yield chunk


def gzipped(chunks: Iterator[bytes], level: int = zlib.Z_DEFAULT_COMPRESSION) -> Iterator[bytes]:
    """A slice for each chunk, even an empty one. Django's would read on until it had something to give."""
    packer = zlib.compressobj(level, wbits=16 + zlib.MAX_WBITS)
    yield from map(packer.compress, chunks)
    yield packer.flush()
