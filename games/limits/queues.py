"""Waiting for something scarce, in place of being refused it."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary


class FairQueue:
    """Lets a few through at once, each key in order of arrival. Keys take turns, so none holds up another."""

    def __init__(self, at_once: int) -> None:
        self._free = at_once
        self._waiting: dict[Hashable, deque[asyncio.Future[None]]] = {}

    @asynccontextmanager
    async def turn(self, key: Hashable = None) -> AsyncIterator[None]:
        await self.enter(key)
        try:
            yield
        finally:
            self.leave()

    async def enter(self, key: Hashable = None) -> None:
        if self._free:
            self._free -= 1
            return
        called = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(key, deque()).append(called)
        try:
            await called
        except asyncio.CancelledError:
            if not called.cancelled():  # Its turn had just come.
                self.leave()
            raise

    def leave(self) -> None:
        while self._waiting:
            key = next(iter(self._waiting))
            queue = self._waiting.pop(key)
            called = queue.popleft()
            if queue:
                self._waiting[key] = queue
            if not called.cancelled():
                called.set_result(None)
                return
        self._free += 1


class QueueForEach:
    """A `FairQueue` for each key, which lasts for as long as someone is in it."""

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._queues: WeakValueDictionary[Hashable, FairQueue] = WeakValueDictionary()

    def __getitem__(self, key: Hashable) -> FairQueue:
        return self._queues.setdefault(key, FairQueue(self._at_once))
