"""What happens between `shutbox serve` and the first request."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import connection


@contextmanager
def ready_to_serve() -> Iterator[None]:
    call_command("migrate", verbosity=0, skip_checks=True)
    connection.close()
    yield
