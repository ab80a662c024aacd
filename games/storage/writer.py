"""The one writer. Whatever has queued, for all tables, goes to disk in one transaction."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from queue import SimpleQueue
from threading import Thread

from django.db import IntegrityError, connection, transaction

from games import metrics
from games.database import PATIENCE_SECONDS, is_own_fault, outage_as_refusal
from games.protocol.errors import Unavailable, database_away
from games.storage import rows
from games.storage.rows import Row

logger = logging.getLogger(__name__)

MAX_BATCH = 500
WATCH_SECONDS = 0.5


class Conflict(Exception):
    """A constraint refused the write: the table has moved on, or the command was stored before."""


@dataclass(slots=True)
class Write:
    rows: Sequence[Row]  # The commit first.
    edits: Sequence[Callable[[], object]]  # Rarer changes, made through the ORM in the same transaction.
    done: asyncio.Future[None]
    due: float = 0
    failure: Exception | None = None


class Writer:
    """The thread is woken once for each batch, since every waking takes the interpreter from the loop."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: list[Write] = []
        self._storing: list[Write] = []
        self._batches: SimpleQueue[list[Write] | None] = SimpleQueue()
        self._watching = False
        self._thread = Thread(target=self._run, name="shutbox-writer", daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._storing)

    def write(self, rows: Sequence[Row], edits: Sequence[Callable[[], object]] = ()) -> asyncio.Future[None]:
        """Done once the rows are durable."""
        if not self.busy:
            self._loop.call_soon(self._hand_over)
        if not self._watching:
            self._watching = True
            self._loop.call_later(WATCH_SECONDS, self._give_up_on_the_overdue)
        write = Write(rows, edits, self._loop.create_future(), time.monotonic() + PATIENCE_SECONDS)
        self._waiting.append(write)
        return write.done

    def close(self) -> None:
        """Finish the batch that is under way, and stop. What is still waiting was never acknowledged."""
        self._batches.put(None)
        self._thread.join()

    def _hand_over(self) -> None:
        if not self._storing:
            waiting = [write for write in self._waiting if not write.done.done()]
            self._storing, self._waiting = waiting[:MAX_BATCH], waiting[MAX_BATCH:]
            if self._storing:
                self._batches.put(self._storing.copy())

    def _run(self) -> None:
        while batch := self._batches.get():
            # In the same order in every process, so that two batches cannot each wait for the other.
            batch.sort(key=lambda write: write.rows[0].values["table_id"] if write.rows else "")
            began = time.monotonic()
            store_batch(batch)
            metrics.WRITE_SECONDS.observe(time.monotonic() - began)
            metrics.COMMITS.inc(sum(bool(write.rows) and write.failure is None for write in batch))
            self._loop.call_soon_threadsafe(self._report)
        connection.close()

    def _report(self) -> None:
        stored, self._storing = self._storing, []
        for write in stored:
            if write.done.done():
                continue
            if write.failure:
                write.done.set_exception(write.failure)
            else:
                write.done.set_result(None)
        self._hand_over()

    def _give_up_on_the_overdue(self) -> None:
        """A write that is under way may still be stored. Its table then finds out as from another process."""
        now = time.monotonic()
        if overdue := [w for w in self._storing + self._waiting if w.due < now and not w.done.done()]:
            logger.warning("The database has not answered a write in %s s.", PATIENCE_SECONDS)
            for write in overdue:
                write.done.set_exception(database_away())
            self._waiting = [write for write in self._waiting if not write.done.done()]
        self._watching = self.busy
        if self._watching:
            self._loop.call_later(WATCH_SECONDS, self._give_up_on_the_overdue)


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
