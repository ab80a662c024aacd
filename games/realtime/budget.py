"""What a table stores is charged to an address: the sender's, or for a computer, a watcher's."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from games import limits
from games.turnstile import Turnstile

SENT_TO_STORED = 200  # Sending this many bytes to phones takes about the time of storing one.
UNSTORED_BYTES = 2000  # A refusal, a preview or a repeat stores nothing, but has the database read.
PLAYER_BYTES = 4  # For each player, where a commit has the whole state built again.
KEPT_ADDRESSES, KEPT_SECONDS = 8, 300

_turnstiles: WeakValueDictionary[str, Turnstile] = WeakValueDictionary()


class Budget:
    def __init__(self) -> None:
        self._came_at: dict[str, float] = {}  # The latest last.
        self._stored = 0
        self._effort = 0.0  # Other work, as the bytes that could be stored in its time.

    def came(self, address: str) -> None:
        self._came_at.pop(address, None)
        self._came_at[address] = time.monotonic()
        if len(self._came_at) > KEPT_ADDRESSES:
            del self._came_at[next(iter(self._came_at))]

    def note(self, stored: int, sent: int, players: int) -> None:
        """A commit's bytes, and how many players it had to look at. Whoever made it is charged next."""
        self._stored += stored
        self._effort += sent / SENT_TO_STORED + players * PLAYER_BYTES

    def check(self, address: str) -> None:
        for allowance in limits.PEOPLE_WRITE:
            allowance.check(address)

    def charge(self, address: str, *, stored: bool) -> None:
        if not stored:
            self._effort += UNSTORED_BYTES
        self._charge(address, *limits.PEOPLE_WRITE)

    def _charge(self, address: str, by_the_minute: limits.Allowance, by_the_day: limits.Allowance) -> None:
        by_the_minute.charge(address, self._stored + self._effort)
        by_the_day.charge(address, self._stored)
        self._stored, self._effort = 0, 0

    @asynccontextmanager
    async def computer_move(self) -> AsyncIterator[None]:
        """Waits until it can be paid for. An address has one at a time, with its tables taking turns."""
        if not limits.enforced():
            yield
            return
        address = self._payer()
        async with _turnstiles.setdefault(address, Turnstile(1)).turn(self):
            await asyncio.sleep(_wait(address))
            try:
                yield
            finally:
                self._charge(address, *limits.COMPUTERS_WRITE)

    def _payer(self) -> str:
        """Of the latest to come, whoever has most left: one who has spent theirs slows no other's table."""
        since = max(self._came_at.values(), default=0) - KEPT_SECONDS
        return min((address for address, at in self._came_at.items() if at >= since), key=_wait, default="")


def _wait(address: str) -> float:
    return max(0, *(allowance.wait(address) for allowance in limits.COMPUTERS_WRITE))
