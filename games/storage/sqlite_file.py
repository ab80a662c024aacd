"""WAL checkpoints for SQLite, and scrubbing erased data from its files. None of it applies to PostgreSQL.

SQLite before 3.51.3 can lose commits if one connection writes while another checkpoints
(https://sqlite.org/wal.html#walresetbug), and most Pythons come with such a version. So the settings turn
automatic checkpoints off, and `checkpoint` makes them under the write lock, which shuts out every writer
in every process.
"""

import logging
import time
from contextlib import closing
from pathlib import Path
from threading import Event, Thread

from django.db import DEFAULT_DB_ALIAS, Error, connection, connections

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.5
RETRY_SECONDS = 5
# The WAL size that forces a checkpoint, and that the settings trim it to. Each checkpoint delays a move, so
# at SQLite's default of 4 MB they were much of the p99.
WAL_BYTES = 16 * 2**20
VACUUM_BYTES = 128 * 2**20  # Rewriting a larger file would hold up play for seconds.
SCRUB_WITHIN_SECONDS = 60  # The longest wait for an idle moment after an erasure.
REST_AFTER_SCRUB = 20  # A multiple of the scrub's duration, so that repeated erasures cannot stall play.
RESET_ATTEMPTS = 20


def in_use() -> bool:
    return connection.vendor == "sqlite"


def checkpoint() -> bool:
    """Copy the WAL into the main file. False if a reader's snapshot held some of it back."""
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as guard, guard.cursor() as lock:
        connection.ensure_connection()
        lock.execute("BEGIN IMMEDIATE")
        _busy, frames, copied = _pragma("wal_checkpoint(PASSIVE)")
    return frames == copied >= 0


def note_erasure() -> None:
    """Ask for a `scrub`. The request is a file, so that it outlives this process."""
    if in_use():
        _file(".erased").touch()


def scrub() -> bool:
    """Remove the stale copies of erased rows. False if it has to be tried again.

    `secure_delete` zeroes a deleted row, but not its older copies in the WAL, nor those that were left
    behind when it moved between pages.
    """
    if not checkpoint():
        return False
    _file(".erased").unlink(missing_ok=True)
    done = False
    try:
        if _file().stat().st_size <= VACUUM_BYTES:
            with connection.cursor() as cursor:
                cursor.execute("VACUUM")
        done = any(_reset_wal() for _attempt in range(RESET_ATTEMPTS))
    finally:
        if not done:
            note_erasure()
    return done


def settle() -> bool:
    """Checkpoint, and scrub if an erasure is pending. For start-up and shutdown."""
    return scrub() if _file(".erased").exists() else checkpoint()


def _reset_wal() -> bool:
    """Truncate the WAL with a dummy write, and say whether it shrank.

    The first write after a checkpoint restarts the WAL, and trims it to that connection's
    `journal_size_limit`. `wal_checkpoint(TRUNCATE)` would instead wait for readers while holding the write
    lock.
    """
    before = min(_file("-wal").stat().st_size, WAL_BYTES)
    if not checkpoint():
        return False
    _pragma("journal_size_limit = 0")
    try:
        _pragma("user_version = 0")
    finally:
        _pragma(f"journal_size_limit = {WAL_BYTES}")
    return _file("-wal").stat().st_size < before


def _pragma(text: str) -> tuple[int, ...]:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA {text}")
        return tuple(cursor.fetchone() or ())


def _file(suffix: str = "") -> Path:
    return Path(f"{connection.settings_dict['NAME']}{suffix}")


class Checkpointer:
    """Checkpoints as soon as writing pauses, so that an idle server's main file holds everything."""

    def __init__(self) -> None:
        self._seen: tuple[int, ...] = ()  # SQLite's `data_version` at the last tick.
        self._copied: tuple[int, ...] = ()  # `data_version` at the last complete checkpoint.
        self._scrub_at = 0.0
        self._stopping = Event()
        self._thread = Thread(target=self._run, name="shutbox-checkpointer", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self._thread.join(1)  # It may be waiting for the write lock.

    def _run(self) -> None:
        wait = TICK_SECONDS
        while in_use() and not self._stopping.wait(wait):
            try:
                self._tick()
                wait = TICK_SECONDS
            except (Error, OSError) as error:
                logger.warning("The database could not be checkpointed: %s", error)
                wait = RETRY_SECONDS
        connection.close()

    def _tick(self) -> None:
        version = _pragma("data_version")
        idle, self._seen = version == self._seen, version
        if self._scrub_is_due(idle):
            began = time.monotonic()
            scrub()
            self._scrub_at = began + (time.monotonic() - began) * REST_AFTER_SCRUB
        elif version != self._copied and (idle or _file("-wal").stat().st_size > WAL_BYTES) and checkpoint():
            self._copied = version

    def _scrub_is_due(self, idle: bool) -> bool:
        try:
            waited = time.time() - _file(".erased").stat().st_mtime
        except FileNotFoundError:
            return False
        return time.monotonic() >= self._scrub_at and (idle or waited > SCRUB_WITHIN_SECONDS)
