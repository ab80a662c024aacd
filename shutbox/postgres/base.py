import math
import time
from typing import Any

import psycopg
from django.db.backends.postgresql import base

from shutbox.operations.damage import NoticesDamage
from shutbox.postgres import watch


class Silent(psycopg.OperationalError):
    """The database keeps the connection open, and says nothing."""


class Connection(psycopg.Connection[Any]):
    def wait(self, gen: Any, *args: Any, **options: Any) -> Any:
        """Wait with a time-out of our own.

        A hung server's kernel still ACKs, so none of libpq's would fire.
        """
        try:
            return super().wait(_until_silent(gen), *args, **options)
        except Silent:
            self.pgconn.finish()
            raise
        except psycopg.errors.DiskFull:
            watch.disk_full_at = time.monotonic()
            raise


def _until_silent(steps: Any) -> Any:
    """Wrap a query's generator with the time-out. Psycopg resumes it ten times a second, ready or not."""
    heard_at = time.monotonic()
    try:
        wanted = next(steps)
        while True:
            if ready := (yield wanted):
                heard_at = time.monotonic()
            elif time.monotonic() - heard_at > watch.patience:
                raise Silent(f"PostgreSQL has said nothing for {watch.patience} s.")
            wanted = steps.send(ready)
    except StopIteration as finished:
        return finished.value


class DatabaseWrapper(NoticesDamage, base.DatabaseWrapper):
    def __init__(self, settings_dict: dict[str, Any], *args: Any, **options: Any) -> None:
        settings_dict["OPTIONS"]["pool"]["connection_class"] = Connection
        super().__init__(settings_dict, *args, **options)

    def is_damage(self, error: BaseException) -> bool:
        return isinstance(error, psycopg.errors.DataCorrupted | psycopg.errors.IndexCorrupted)

    def get_new_connection(self, conn_params: Any) -> Any:
        """A live connection.

        After a restart all in the pool are dead, and its own check sleeps after each.
        """
        pool = self.pool
        # PostgreSQL must time out just before we do, or queries that wait on a lock would pile up in it.
        limit = 0 if watch.patience == math.inf else watch.patience - 1
        for _ in range(pool.max_size if pool else 0):
            connection = super().get_new_connection(conn_params)
            try:
                connection.execute(f"SET statement_timeout = '{limit}s'")
            except psycopg.Error as error:
                connection.close()
                pool.putconn(connection)
                if isinstance(error, Silent):
                    raise
            else:
                return connection
        return super().get_new_connection(conn_params)
