"""When a server backs up: soon after it starts, hourly while things change, and as it stops.

The work is done in a worker process at low priority, so play never waits for the GIL.
"""

import hashlib
import logging
import os
import secrets
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from threading import Event, Thread

from django.conf import settings
from django.db import Error, connection
from prometheus_client import Counter, Gauge

from games import models, workers
from games.engine.errors import Refusal
from shutbox.operations import damage, locks
from shutbox.operations.backups import folder
from shutbox.operations.models import Site

logger = logging.getLogger(__name__)

LOOK_SECONDS = 15
RETRY_SECONDS = 300
STOP_SECONDS = 4  # For the last backup. If it needs longer, the next start takes it.

LAST = Gauge("shutbox_backup_last_success_timestamp_seconds", "When the newest backup was made, or 0.")
FAILURES = Counter("shutbox_backup_failures", "Automatic backups that failed.")
FAILING = Gauge("shutbox_backup_failing", "1 while the latest attempt at a backup has failed.")


@dataclass
class Status:
    failing: bool = False


status = Status()
FAILING.set_function(lambda: status.failing)


@contextmanager
def backing_up() -> Iterator[None]:
    if not settings.BACKUP_EVERY_SECONDS:
        yield
        return
    with closing(_Schedule()):
        yield


def last_made() -> datetime | None:
    site = Site.objects.first()
    found = folder.backups(site.mark, datetime.now(UTC)) if site else []
    return found[0].made if found else None


def _fingerprint() -> str:
    """A hash that changes with any commit, new key or erased table, but not with heartbeats and the like."""
    newest = models.Commit.objects.order_by("-pk").values_list("pk", "at").first()
    counts = [rows.count() for rows in (models.Table.with_deleted, models.Key.objects)]
    return hashlib.sha256(repr((newest, counts)).encode()).hexdigest()[:8]


class _Schedule:
    def __init__(self) -> None:
        self._every = settings.BACKUP_EVERY_SECONDS
        self._pool = workers.WorkerPool(workers=1, seconds=6 * 3600, megabytes=2048, idle_s=1)
        self._duty = locks.BackupDuty()
        self._checked = False  # Whether the newest backup has been read back since the start.
        self._retry_at = 0.0
        self._stopping = Event()
        self._show_last()
        self._thread = Thread(target=self._run, name="shutbox-backups", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self._thread.join(STOP_SECONDS)
        self._pool.close()

    def _run(self) -> None:
        looked = False
        with closing(self._duty):
            while not self._stopping.wait(min(LOOK_SECONDS, self._every)):
                looked = True
                if time.monotonic() >= self._retry_at:
                    self._attempt(stopping=False)
            if looked:
                self._attempt(stopping=True)

    def _attempt(self, *, stopping: bool) -> None:
        try:
            if self._duty.is_ours() and not damage.state.damaged:
                self._back_up_if_due(stopping=stopping)
            self._show_last()
        except workers.Stopped:
            logger.warning("The last backup was not finished. The next start will take it.")
        except (Refusal, Error, OSError, workers.WorkerFailed) as error:
            self._failed(str(error).strip() or type(error).__name__)
        finally:
            connection.close()

    def _back_up_if_due(self, *, stopping: bool) -> None:
        if not (Site.objects.exists() or models.Table.with_deleted.exists()):
            return
        site, _made = Site.objects.get_or_create(pk=1, defaults={"mark": secrets.token_hex(3)})
        now = datetime.now(UTC)
        found = folder.backups(site.mark, now)
        fresh = bool(found) and (now - found[0].made).total_seconds() < self._every
        if fresh and self._checked and not (stopping or status.failing):
            return
        state = _fingerprint()
        changed = not found or found[0].state != state
        untidy = not self._checked or status.failing or folder.surplus(found, now, float("inf"))
        if changed or (untidy and not stopping):
            self._run_worker(site.mark, state)

    def _run_worker(self, site: str, state: str) -> None:
        connection.close()
        arguments = (os.fspath(Path.cwd()), settings.SECRET_KEY, site, state)
        self._pool.submit(job := workers.Job("shutbox.operations.backups.worker:run", arguments, None))
        if isinstance(outcome := job.future.result(), str):
            raise damage.found(outcome)
        self._checked, status.failing = True, False
        if outcome:
            logger.info("Backed up to %s", outcome)

    def _failed(self, reason: str) -> None:
        FAILURES.inc()
        status.failing = True
        self._retry_at = time.monotonic() + min(RETRY_SECONDS, self._every)
        logger.error("THE BACKUP FAILED. Play goes on, but is not being backed up. %s", reason)

    def _show_last(self) -> None:
        made = last_made()
        LAST.set(made.timestamp() if made else 0)
