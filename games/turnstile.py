"""A fair queue for something scarce."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager


class Turnstile:
    """Lets a few through at once. Keys take turns, so one with a long queue holds up no other."""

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
