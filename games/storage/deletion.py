"""Deleting a table: a mark at once, and thirty days later a purge in batches too small to hold up play."""

import logging
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from threading import Event, Thread

from django.db import Error, connection
from django.db.models import Model, QuerySet
from django.utils import timezone

from games import models
from games.protocol.errors import UnknownTable
from games.storage import sqlite_file
from games.storage.ownership import ways_to_table

logger = logging.getLogger(__name__)

UNDO_DAYS = 30
BATCH = 200
KEYS_AT_ONCE = 20_000  # Fetched in one query, which takes no write lock.
# The pause between batches. SQLite has no queue for its write lock, so other writers need a gap.
REST_SECONDS = 0.02
FIRST_PURGE_SECONDS = 3
PURGE_EVERY_SECONDS = 3600

# Before any clock's cutoff, so that no server can bring back a table whose purge has begun.
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


def mark(table_id: str) -> None:
    models.Table.objects.filter(pk=table_id).update(deleted_at=timezone.now())


def unmark(table_id: str) -> None:
    if not recoverable().filter(pk=table_id).update(deleted_at=None):
        raise UnknownTable


def condemn(tables: QuerySet[models.Table]) -> int:
    """Make a deletion irreversible. If the purge is then cut short, the next one finishes it."""
    return tables.update(deleted_at=_LONG_AGO)


def recoverable() -> QuerySet[models.Table]:
    return models.Table.with_deleted.filter(deleted_at__gt=_cutoff())


def not_gone() -> QuerySet[models.Table]:
    """Open tables, and those that can be brought back."""
    return models.Table.with_deleted.exclude(deleted_at__lte=_cutoff())


def last_day(table: models.Table) -> datetime | None:
    return table.deleted_at + timedelta(days=UNDO_DAYS) if table.deleted_at else None


def _cutoff() -> datetime:
    return timezone.now() - timedelta(days=UNDO_DAYS)


def purge() -> None:
    for _batch in batches():
        time.sleep(REST_SECONDS)


def batches() -> Iterator[None]:
    """Erase expired links and tables, yielding after each transaction so that the caller can pause."""
    if (spent := models.PersonalLink.objects.filter(expires_at__lte=timezone.now())).exists():
        spent.delete()
    due = models.Table.with_deleted.filter(deleted_at__lte=_cutoff())
    for table_id in list(due.values_list("pk", flat=True)):
        if condemn(due.filter(pk=table_id)):
            for model, way in reversed(ways_to_table().items()):  # Children first, so that none cascades.
                yield from _erase(model._base_manager.filter(**{f"{way}pk": table_id}))
            sqlite_file.note_erasure()


def _erase(rows: QuerySet[Model]) -> Iterator[None]:
    while keys := list(rows.order_by().values_list("pk", flat=True)[:KEYS_AT_ONCE]):
        for start in range(0, len(keys), BATCH):
            rows.model._base_manager.filter(pk__in=keys[start : start + BATCH]).only("pk").delete()
            yield


class Purger:
    """A thread that purges soon after start-up, since a server may run for one evening only, then hourly."""

    def __init__(self) -> None:
        self._stopping = Event()
        self._thread = Thread(target=self._run, name="shutbox-purger", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self._thread.join(1)  # It may be waiting for a database that has hung.

    def _run(self) -> None:
        wait = FIRST_PURGE_SECONDS
        while not self._stopping.wait(wait):
            wait = PURGE_EVERY_SECONDS
            try:
                for _batch in batches():
                    if self._stopping.wait(REST_SECONDS):
                        break
            except Error as error:
                logger.warning("The purge of deleted tables will go on in an hour: %s", error)
            finally:
                connection.close()
