"""Long reads, a slice at a time. They share the GIL with play, so they rest for as long as they work."""

import asyncio
import time
import zlib
from collections.abc import AsyncGenerator, Hashable, Iterator
from itertools import islice
from typing import TypeVar

from games import database, limits

Slice = TypeVar("Slice")

_one_at_a_time = limits.FairQueue(1)


async def in_slices(table_id: Hashable, slices: Iterator[Slice]) -> AsyncGenerator[Slice]:
    """What a generator yields, with tables taking turns. A slice is a few ms of work, and holds no cursor."""
    while True:
        async with _one_at_a_time.turn(table_id):
            taken, seconds = await database.run_long(_take, slices, share=table_id)
            await asyncio.sleep(seconds)
        if not taken:
            return
        yield taken[0]


def _take(slices: Iterator[Slice]) -> tuple[list[Slice], float]:
    began = time.thread_time()
    taken = list(islice(slices, 1))
    return taken, time.thread_time() - began


def gzipped(chunks: Iterator[bytes], level: int = zlib.Z_DEFAULT_COMPRESSION) -> Iterator[bytes]:
    """A slice for each chunk, even an empty one. Django's would read on until it had something to give."""
    packer = zlib.compressobj(level, wbits=16 + zlib.MAX_WBITS)
    yield from map(packer.compress, chunks)
    yield packer.flush()
