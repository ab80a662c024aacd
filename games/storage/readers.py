"""Reading from the event loop, on threads that keep their connections."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import Barrier, local
from typing import TypeVar, TypeVarTuple

from django.db import Error, InterfaceError, OperationalError, connection

from games.protocol.errors import Unavailable, database_away

logger = logging.getLogger(__name__)

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

READERS = 2
QUIET_SECONDS = 1
PATIENCE_SECONDS = 8  # For a database that neither answers nor hangs up.

_thread = local()


@contextmanager
def outage_as_refusal() -> Iterator[None]:
    """A database that is away, locked or full gives a refusal, and a new connection next time."""
    try:
        _drop_if_dead()
        yield
    except (OperationalError, InterfaceError) as error:
        if is_own_fault(error):
            raise
        logger.warning("The database did not answer: %s", error)
        with suppress(Error):
            connection.close()
        raise database_away() from None


def is_own_fault(error: Exception) -> bool:
    """PostgreSQL is up, but refused this transaction: a deadlock, or a value past one of its limits."""
    return (getattr(error.__cause__, "sqlstate", None) or "").startswith(("40", "54"))


def _drop_if_dead() -> None:
    """The database may have restarted while this thread sat idle, and that should cost nobody a refusal."""
    now = time.monotonic()
    idle = now - getattr(_thread, "used_at", now) > QUIET_SECONDS
    _thread.used_at = now
    if idle and connection.connection is not None and not connection.is_usable():
        connection.close()


class Reader:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(READERS, "shutbox-reader")
        self._quiet_until = 0.0

    async def read(self, query: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await self.read_at_length(query, *arguments)
        except TimeoutError:
            raise database_away() from None

    async def read_at_length(self, query: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """For work that may rightly take long, such as replaying a whole log."""
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._run, query, arguments)

    def _run(self, query: Callable[[*Arguments], Result], arguments: tuple[*Arguments]) -> Result:
        # In an outage each attempt takes seconds to fail, and a queue of them would outlast the outage.
        if time.monotonic() < self._quiet_until:
            raise database_away()
        try:
            with outage_as_refusal():
                return query(*arguments)
        except Unavailable:
            self._quiet_until = time.monotonic() + QUIET_SECONDS
            raise

    def close(self) -> None:
        together = Barrier(READERS)  # So that each thread takes one of the jobs.

        def hang_up() -> None:
            together.wait()
            connection.close()

        for _ in range(READERS):
            self._threads.submit(hang_up)
        self._threads.shutdown()
