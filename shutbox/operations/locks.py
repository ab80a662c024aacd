"""Locks on a whole database. They are released when their process dies, however it dies."""

import hashlib
import logging
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from typing import Any

from django.db import OperationalError, connection
from filelock import FileLock, ReadWriteLock, Timeout

logger = logging.getLogger(__name__)

# PostgreSQL's advisory locks are named by two numbers.
SHUTBOX, SECRETS = 0x53_42_4F_58, 0x53_42_4B_59
SERVING, MIGRATING, BACKING_UP = 1, 2, 3
WAIT_SECONDS = 2  # Long enough for a server that was just stopped to let go.


class InUse(Exception):
    """Another process holds the database in a way that shuts this one out."""


def using_database(*, shared: bool) -> AbstractContextManager[None]:
    """Lock the database for use, exclusively or shared with other servers."""
    return _file_hold(shared) if connection.vendor == "sqlite" else _PostgresHold(SHUTBOX, SERVING, shared)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Queue behind any process that is setting the database up."""
    if connection.vendor == "sqlite":
        with FileLock(f"{connection.settings_dict['NAME']}.migrating"):
            yield
    else:
        with closing(direct_connection()) as own:
            own.execute("SELECT pg_advisory_lock(%s, %s)", [SHUTBOX, MIGRATING])
            yield


@contextmanager
def same_secret_as_others(secret: str) -> Iterator[None]:
    """Raise `InUse` if a server here has another secret. Each holds an advisory lock named after its own."""
    mark = int.from_bytes(hashlib.sha256(f"shutbox mark {secret}".encode()).digest()[:3])
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = pg_locks.database"
            " WHERE datname = current_database() AND locktype = 'advisory' AND classid = %s AND objid <> %s",
            [SECRETS, mark],
        )
        if cursor.fetchone():
            raise InUse
    with _PostgresHold(SECRETS, mark, shared=True):
        yield


class BackupDuty:
    """Leader election: of the servers on one database, the first to ask takes the backups while it runs."""

    def __init__(self) -> None:
        self._file = FileLock(f"{connection.settings_dict['NAME']}.backing-up", thread_local=False)
        self._session: Any = None

    def is_ours(self) -> bool:
        if connection.vendor == "sqlite":
            with suppress(Timeout):
                self._file.acquire(timeout=0)
            return self._file.is_locked
        if self._session:  # The lock is lost with the session, as when PostgreSQL restarts.
            with suppress(self._session.Error):
                return bool(self._session.execute("SELECT 1"))
            self.close()
        self._session, taken = direct_connection(), False
        try:
            with connection.wrap_database_errors:
                query = self._session.execute("SELECT pg_try_advisory_lock(%s, %s)", [SHUTBOX, BACKING_UP])
                (taken,) = query.fetchone()
        finally:
            if not taken:
                self.close()
        return bool(taken)

    def close(self) -> None:
        self._file.release(force=True)
        if self._session:
            self._session.close()
            self._session = None


def direct_connection() -> Any:
    """A PostgreSQL connection from outside the pool: a lock lasts as long as the connection that took it."""
    backend: Any = connection
    with connection.wrap_database_errors:
        return backend.Database.connect(**connection.get_connection_params(), autocommit=True)


@contextmanager
def _file_hold(shared: bool) -> Iterator[None]:
    lock = ReadWriteLock(f"{connection.settings_dict['NAME']}.serving")
    try:
        (lock.acquire_read if shared else lock.acquire_write)(timeout=WAIT_SECONDS)
    except Timeout:
        raise InUse from None
    try:
        yield
    finally:
        lock.release()


class _PostgresHold(AbstractContextManager[None]):
    """An advisory lock that is taken again after the database restarts."""

    def __init__(self, kind: int, number: int, shared: bool) -> None:
        self._statement = f"SELECT pg_advisory_lock{'_shared' if shared else ''}({kind}, {number})"
        self._done = threading.Event()

    def __enter__(self) -> None:
        threading.Thread(target=self._keep, args=[self._take()], name="database-lock", daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self._done.set()

    def _take(self) -> Any:
        own = direct_connection()
        try:
            own.execute(f"SET lock_timeout = '{WAIT_SECONDS}s'")
            own.execute(self._statement)
        except own.OperationalError:
            own.close()
            raise InUse from None
        return own

    def _keep(self, own: Any) -> None:
        while not self._done.wait(WAIT_SECONDS):
            with suppress(own.Error):
                own.execute("SELECT 1")
            if own.closed:
                try:
                    own = self._take()
                except InUse:
                    logger.error("Another server has taken this database. Stop one, or give both REDIS_URL.")
                except OperationalError:
                    continue
        own.close()
