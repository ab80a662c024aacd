"""The one writer. Whatever has queued, for all tables, goes to disk in one transaction."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from queue import SimpleQueue
from threading import Thread

from django.db import IntegrityError, connection, transaction

from games import metrics
from games.protocol.errors import Unavailable, database_away
from games.storage import rows
from games.storage.readers import PATIENCE_SECONDS, is_own_fault, outage_as_refusal
from games.storage.rows import Row

logger = logging.getLogger(__name__)

MAX_BATCH = 500


class Conflict(Exception):
    """A constraint refused the write: the table has moved on, or the command was stored before."""


@dataclass(slots=True)
class Write:
    rows: Sequence[Row]  # The commit first.
    edits: Sequence[Callable[[], object]]  # Rarer changes, made through the ORM in the same transaction.
    done: asyncio.Future[None]
    failure: Exception | None = None


class Writer:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._queue: SimpleQueue[Write | None] = SimpleQueue()
        self._thread = Thread(target=self._run, name="shutbox-writer", daemon=True)
        self._thread.start()

    def write(self, rows: Sequence[Row], edits: Sequence[Callable[[], object]] = ()) -> asyncio.Future[None]:
        """Done once the rows are durable."""
        done = self._loop.create_future()
        overdue = self._loop.call_later(PATIENCE_SECONDS, _give_up, done)
        done.add_done_callback(lambda _: overdue.cancel())
        self._queue.put(Write(rows, edits, done))
        return done

    def close(self) -> None:
        """Finish what has queued, and stop."""
        self._queue.put(None)
        self._thread.join()

    def _run(self) -> None:
        closing = False
        while not closing:
            queued = [self._queue.get()]
            while len(queued) < MAX_BATCH and not self._queue.empty():
                queued.append(self._queue.get())
            closing = not all(queued)
            batch = [write for write in queued if write and not write.done.done()]
            # In the same order in every process, so that two batches cannot each wait for the other.
            batch.sort(key=lambda write: write.rows[0].values["table_id"])
            if batch:
                with metrics.WRITE_SECONDS.time():
                    store_batch(batch)
                metrics.COMMITS.inc(sum(write.failure is None for write in batch))
                self._loop.call_soon_threadsafe(_report, batch)
        connection.close()


def store_batch(batch: Sequence[Write]) -> None:
    try:
        with outage_as_refusal():
            _transact(batch)
    except Unavailable as outage:
        for write in batch:
            write.failure = outage
    except Exception as error:
        if len(batch) == 1:
            batch[0].failure = (
                Conflict(error) if isinstance(error, IntegrityError) or is_own_fault(error) else error
            )
        else:  # One table's failure must not fail the rest.
            store_batch(batch[: len(batch) // 2])
            store_batch(batch[len(batch) // 2 :])


def _transact(batch: Sequence[Write]) -> None:
    # Most batches are moves alone: one statement, which is a transaction by itself.
    one_statement = all(len(write.rows) == 1 and not write.edits for write in batch)
    with nullcontext() if one_statement else transaction.atomic():
        rows.insert(row for write in batch for row in write.rows)
        for write in batch:
            for edit in write.edits:
                edit()


def _give_up(done: asyncio.Future[None]) -> None:
    """A write that is under way may still be stored. Its table then finds out as from another process."""
    if not done.done():
        logger.warning("The database has not answered a write in %s s.", PATIENCE_SECONDS)
        done.set_exception(database_away())


def _report(batch: Sequence[Write]) -> None:
    for write in batch:
        if write.done.done():
            continue
        if write.failure:
            write.done.set_exception(write.failure)
        else:
            write.done.set_result(None)
