"""Who pays for the bytes that a table stores: whoever sent the change, once, when it is stored."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from games import limits

_computers = limits.QueueForEach(1)


class Payer(NamedTuple):
    address: str = ""
    allowances: tuple[limits.Allowance, ...] = ()

    def charge(self, stored_bytes: int) -> None:
        for allowance in self.allowances:
            allowance.charge(self.address, stored_bytes)


_NOBODY = Payer()  # For what the server does by itself, such as calling time.

# `LiveTable.submit` reads this, so that the many functions which lead there need not pass an address along.
payer = ContextVar("payer", default=_NOBODY)


class Budget:
    """One table's. Its computers play for whoever last sent it a change, or else for its first visitor."""

    def __init__(self) -> None:
        self._sponsor = ""

    def came(self, address: str) -> None:
        self._sponsor = self._sponsor or address

    def check(self, address: str) -> None:
        limits.STORED_BYTES.check(address)

    @contextmanager
    def sent_by(self, address: str) -> Iterator[None]:
        """Charge this address for what is stored within. It is refused if it has nothing left."""
        limits.STORED_BYTES.check(address)
        token = payer.set(Payer(address, (limits.STORED_BYTES,)))
        try:
            yield
        finally:
            payer.reset(token)
        self._sponsor = address

    @asynccontextmanager
    async def computer_move(self) -> AsyncIterator[None]:
        """Wait until the move can be paid for. An address has one at a time, and its tables take turns."""
        if not limits.enforced():
            yield
            return
        sponsor = Payer(self._sponsor, (limits.COMPUTERS_PACE, limits.COMPUTERS_DAY))
        async with _computers[sponsor.address].turn(self):
            await asyncio.sleep(max(allowance.wait(sponsor.address) for allowance in sponsor.allowances))
            token = payer.set(sponsor)
            try:
                yield
            finally:
                payer.reset(token)
