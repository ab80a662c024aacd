"""What happens between `shutbox serve` and the first request. A set-up that cannot work ends here."""

import logging
import math
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

import redis
from django.conf import settings
from django.db import DatabaseError, connection

from games.storage import sqlite_file
from shutbox import static
from shutbox.operations import damage, locks, schema, scratch, secret
from shutbox.operations.backups.schedule import backing_up
from shutbox.operations.errors import CannotProceed

logger = logging.getLogger(__name__)

OLDEST_POSTGRES = 15
WAIT_SECONDS = 4  # For a database or a Redis that was started at the same moment.


@contextmanager
def ready_to_serve() -> Iterator[None]:
    reach_database()
    if settings.REDIS_URL:
        _wait_for(_ping_redis, "Redis cannot be reached at REDIS_URL")
    with ExitStack() as held:
        _claim_database(held)
        with locks.one_at_a_time():
            damage.refuse_if_lost()
            damage.check(indexes=False)
            schema.upgrade()
            if connection.vendor == "postgresql":
                _agree_on_secret(held)
        scratch.sweep(settings.DATA_DIR)
        static.forget_old_editions()
        _warn_of_weak_settings()
        held.callback(_leave_one_whole_file)
        held.enter_context(backing_up())
        connection.close()
        yield


def reach_database() -> None:
    if connection.vendor == "postgresql":
        # Not through the pool, which would hide the reason behind a time-out.
        _wait_for(lambda: locks.direct_connection().close(), "PostgreSQL cannot be reached at DATABASE_URL")


def _ping_redis() -> None:
    with redis.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=2, socket_timeout=2) as client:
        client.ping()


def _wait_for(attempt: Callable[[], None], complaint: str) -> None:
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            return attempt()
        except (DatabaseError, redis.RedisError, ValueError, TypeError) as error:
            if time.monotonic() > deadline:
                raise CannotProceed(f"{complaint}: {' '.join(str(error).split())}") from None
        time.sleep(0.25)


def _claim_database(held: ExitStack) -> None:
    """Lock the database, exclusively unless there is Redis to tell servers of each other's moves."""
    try:
        held.enter_context(locks.using_database(shared=bool(settings.REDIS_URL)))
    except locks.InUse:
        place = f"the data folder {settings.DATA_DIR}" if connection.vendor == "sqlite" else "this database"
        raise CannotProceed(
            f"Another Shutbox is already using {place}. Stop it, or give every server the same REDIS_URL "
            "so that they can share their tables."
        ) from None


def _agree_on_secret(held: ExitStack) -> None:
    """Share one secret, since each server must accept what another signs, whatever their data folders."""
    secret.adopt_shared(offer=True)
    try:
        held.enter_context(locks.same_secret_as_others(settings.SECRET_KEY))
    except locks.InUse:
        raise CannotProceed(
            "Another Shutbox on this database has a different secret. "
            "Give every server the same SHUTBOX_SECRET_KEY, or give none of them one."
        ) from None


def _leave_one_whole_file() -> None:
    if sqlite_file.in_use():
        with suppress(DatabaseError, OSError):  # The WAL then keeps the rest, for the next start.
            sqlite_file.settle()
        connection.close()


def _warn_of_weak_settings() -> None:
    if getattr(connection, "pg_version", math.inf) < OLDEST_POSTGRES * 10_000:
        logger.warning("PostgreSQL before %s gets no more fixes. Upgrade it.", OLDEST_POSTGRES)
    if settings.PUBLIC_URL.startswith("https:") and not settings.TRUSTED_PROXIES:
        logger.warning(
            "SHUTBOX_TRUSTED_PROXIES is not set, so all players seem to come from the proxy's address "
            "and share its limits."
        )
    if len(settings.SECRET_KEY) < 32:
        logger.warning("SHUTBOX_SECRET_KEY is short enough to guess. Use 50 random characters, or unset it.")
