"""Reading many rows from one consistent snapshot, while play goes on."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def at_one_instant() -> Iterator[None]:
    with connection.cursor() as cursor:
        if connection.in_atomic_block:  # The caller's transaction sets the isolation.
            yield
        elif connection.vendor == "sqlite":
            # Not `atomic`, which would BEGIN IMMEDIATE and block every writer until the read is done.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.rollback()
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield
