"""Reading many rows as they all stood at one instant, while play goes on."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def at_one_instant() -> Iterator[None]:
    with connection.cursor() as cursor:
        if connection.in_atomic_block:  # The caller has chosen what it sees.
            yield
        elif connection.vendor == "sqlite":
            # Not `atomic`, which would begin IMMEDIATE and stop every table until we had done.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.rollback()
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield
