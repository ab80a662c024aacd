"""Reading from the event loop, on threads that keep their connections."""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import Barrier, local
from typing import TypeVar, TypeVarTuple

from django.db import Error, InterfaceError, OperationalError, connection

from games.protocol.errors import Unavailable, database_away
from games.turnstile import Turnstile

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
    """Queries take turns by `share`, a table or an address. Only a query's own time counts against it."""

    def __init__(self, threads: int = READERS) -> None:
        self._count = threads
        self._threads = ThreadPoolExecutor(threads, "shutbox-reader")
        self._turnstile = Turnstile(threads)
        self._at_length = asyncio.Lock()
        self._quiet_until = 0.0

    async def read(
        self, query: Callable[[*Arguments], Result], *arguments: *Arguments, share: Hashable = None
    ) -> Result:
        async with self._turnstile.turn(share):
            self._check_not_quiet()
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    loop = asyncio.get_running_loop()
                    return await loop.run_in_executor(self._threads, self._run, query, arguments)
            except TimeoutError:
                self._quiet_until = time.monotonic() + QUIET_SECONDS
                raise database_away() from None

    async def read_at_length(self, query: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """For work that may rightly take long, such as planning an import. It gets only one thread."""
        async with self._at_length, self._turnstile.turn():
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._threads, self._run, query, arguments)

    def _check_not_quiet(self) -> None:
        # In an outage each attempt takes seconds to fail, and a queue of them would outlast the outage.
        if time.monotonic() < self._quiet_until:
            raise database_away()

    def _run(self, query: Callable[[*Arguments], Result], arguments: tuple[*Arguments]) -> Result:
        try:
            with outage_as_refusal():
                return query(*arguments)
        except Unavailable:
            self._quiet_until = time.monotonic() + QUIET_SECONDS
            raise

    def close(self) -> None:
        self._quiet_until = math.inf  # For those that are still waiting their turn.
        together = Barrier(self._count)  # So that each thread takes one of the jobs.

        def hang_up() -> None:
            together.wait()
            connection.close()

        for _ in range(self._count):
            self._threads.submit(hang_up)
        self._threads.shutdown()
