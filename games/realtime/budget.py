"""What a table stores is charged to an address: the sender's, or for a computer, a watcher's."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from django.conf import settings

from games import limits
from games.turnstile import Turnstile

SENT_TO_STORED = 200  # Sending this many bytes to phones takes about the time of storing one.
KEPT_ADDRESSES = 8

_turnstiles: WeakValueDictionary[str, Turnstile] = WeakValueDictionary()


class Budget:
    def __init__(self) -> None:
        self._addresses: dict[str, None] = {}  # Of the latest to come.
        self._stored = self._sent = 0

    def came(self, address: str) -> None:
        self._addresses.pop(address, None)
        self._addresses[address] = None
        if len(self._addresses) > KEPT_ADDRESSES:
            del self._addresses[next(iter(self._addresses))]

    def note(self, stored: int, sent: int) -> None:
        """A commit's cost in bytes. Whoever made it is charged next."""
        self._stored += stored
        self._sent += sent

    def check(self, address: str) -> None:
        for allowance in limits.PEOPLE_WRITE:
            allowance.check(address)

    def charge(
        self, address: str, pair: tuple[limits.Allowance, limits.Allowance] = limits.PEOPLE_WRITE
    ) -> None:
        by_the_minute, by_the_day = pair
        by_the_minute.charge(address, self._stored + self._sent / SENT_TO_STORED)
        by_the_day.charge(address, self._stored)
        self._stored = self._sent = 0

    @asynccontextmanager
    async def computer_move(self) -> AsyncIterator[None]:
        """Waits until it can be paid for. An address has one at a time, with its tables taking turns."""
        if not settings.RATE_LIMITS:
            yield
            return
        # Whoever has most left, so that a visitor who has spent theirs cannot slow other people's table.
        address = min(self._addresses, key=_wait, default="")
        async with _turnstiles.setdefault(address, Turnstile(1)).turn(self):
            await asyncio.sleep(_wait(address))
            try:
                yield
            finally:
                self.charge(address, limits.COMPUTERS_WRITE)


def _wait(address: str) -> float:
    return max(0, *(allowance.wait(address) for allowance in limits.COMPUTERS_WRITE))
