"""The one way from async code to the database: a few threads, which keep their connections.

Work waits on the event loop for a free thread, so a rush is served in order and starts no more of them.
Each `share`, a table's id or an address, is served first come first served, and the shares take turns.
"""

import asyncio
import contextvars
import logging
import math
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import Barrier, local
from typing import TypeVar, TypeVarTuple
from weakref import WeakKeyDictionary

from asgiref.sync import sync_to_async
from django.db import Error, InterfaceError, OperationalError, connection

from games.limits import FairQueue
from games.protocol.errors import Unavailable, database_away

logger = logging.getLogger(__name__)

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

SHORT_THREADS = 2
LONG_THREADS = 2
HEAD_START_SECONDS = 0.25
BACK_OFF_SECONDS = 1
PATIENCE_SECONDS = 8  # For a database that neither answers nor hangs up.

_thread = local()


async def run(
    query: Callable[[*Arguments], Result], *arguments: *Arguments, share: Hashable = None
) -> Result:
    """Call a function that makes a few quick queries. If the database is away, it raises `Unavailable`."""
    threads = _threads()
    async with threads.short.queue.turn(share):
        if time.monotonic() < threads.back_off_until:
            raise database_away()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await threads.short.call(query, arguments)
        except (TimeoutError, DatabaseAway):
            # In an outage each attempt takes seconds to fail, and a queue of them would outlast the outage.
            threads.back_off_until = time.monotonic() + BACK_OFF_SECONDS
            raise database_away() from None


async def run_long(
    work: Callable[[*Arguments], Result], *arguments: *Arguments, share: Hashable = None
) -> Result:
    """Call a function that is bound by the CPU, such as a page. It has no time limit, and delays no `run`."""
    threads = _threads()
    async with threads.long.queue.turn(share):
        # Two at once share the GIL, so they finish no sooner and slow every move twice as much. The second
        # thread is for when the first is held up, by a lock or by an unusually large job.
        if threads.latest_long:
            await threads.latest_long.wait()
        threads.latest_long = clear = asyncio.Event()
        overdue = asyncio.get_running_loop().call_later(HEAD_START_SECONDS, clear.set)
        try:
            return await threads.long.call(work, arguments)
        finally:
            overdue.cancel()
            clear.set()


async def close() -> None:
    """Finish what is under way, and hang up."""
    if threads := _by_loop.pop(asyncio.get_running_loop(), None):
        threads.back_off_until = math.inf  # For those that are still waiting their turn.
        if threads.closer is not asyncio.current_task():
            threads.closer.cancel()
        await asyncio.to_thread(threads.short.close)
        await asyncio.to_thread(threads.long.close)


class DatabaseAway(Unavailable):
    """The refusal for an outage, as against an `Unavailable` that a query raises for its own reasons."""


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
        raise DatabaseAway(database_away().message) from None


def is_own_fault(error: Exception) -> bool:
    """PostgreSQL is up, but refused this transaction: a deadlock, or a value past one of its limits."""
    return (getattr(error.__cause__, "sqlstate", None) or "").startswith(("40", "54"))


def _drop_if_dead() -> None:
    """The database may have restarted while this thread sat idle, and that should cost nobody a refusal."""
    now = time.monotonic()
    idle = now - getattr(_thread, "used_at", now) > BACK_OFF_SECONDS
    _thread.used_at = now
    if idle and connection.connection is not None and not connection.is_usable():
        connection.close()


class _ThreadPool:
    def __init__(self, size: int, name: str) -> None:
        self._size = size
        self._executor = ThreadPoolExecutor(size, name)
        self.queue = FairQueue(size)

    async def call(self, function: Callable[[*Arguments], Result], arguments: tuple[*Arguments]) -> Result:
        def guarded() -> Result:
            with outage_as_refusal():
                result = function(*arguments)
            if connection.errors_occurred:  # The function dealt with it, but the connection may be broken.
                connection.close()
                connection.errors_occurred = False
            return result

        return await sync_to_async(guarded, thread_sensitive=False, executor=self._executor)()

    def close(self) -> None:
        together = Barrier(self._size)  # So that each thread takes one of the jobs.

        def hang_up() -> None:
            together.wait()
            connection.close()

        for _ in range(self._size):
            self._executor.submit(hang_up)
        self._executor.shutdown()


class _Threads:
    def __init__(self) -> None:
        self.short = _ThreadPool(SHORT_THREADS, "shutbox-short")
        self.long = _ThreadPool(LONG_THREADS, "shutbox-long")
        self.back_off_until = 0.0
        self.latest_long: asyncio.Event | None = None  # Set once that job has ended, or had its head start.
        self.closer = asyncio.create_task(_close_with_the_loop(self), context=contextvars.Context())


async def _close_with_the_loop(threads: _Threads) -> None:
    """Outside a server, `async_to_sync` makes a loop for each call. Its threads must not keep connections."""
    try:
        await asyncio.Future()  # `asyncio.run` cancels every task as it ends.
    except asyncio.CancelledError:
        if _by_loop.get(asyncio.get_running_loop()) is threads:
            await close()
        raise


_by_loop: WeakKeyDictionary[asyncio.AbstractEventLoop, _Threads] = WeakKeyDictionary()


def _threads() -> _Threads:
    loop = asyncio.get_running_loop()
    if loop not in _by_loop:
        _by_loop[loop] = _Threads()
    return _by_loop[loop]
