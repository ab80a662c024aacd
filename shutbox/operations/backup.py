"""A copy of the database at one instant, taken without holding up play."""

import os
from collections.abc import Iterator
from pathlib import Path

from games.storage.instant import at_one_instant
from shutbox.operations import archive, scratch
from shutbox.operations.errors import CannotProceed
from shutbox.operations.history import Migrations, applied_migrations, models_at, refuse_if_newer

LEFT_OUT = {"django_session"}  # A stray backup should not be a way into the admin.


def write(path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    try:
        with scratch.folder_in(path.parent) as folder:
            draft = folder / "backup"
            draft.touch(mode=0o600)
            with draft.open("wb") as file, at_one_instant():
                migrations = applied_migrations()
                refuse_if_newer(migrations, "This database")
                archive.write(file, migrations, _tables(migrations))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise CannotProceed(f"The backup could not be written to {path}: {error.strerror}.") from None


def _tables(migrations: Migrations) -> Iterator[object]:
    for table, model in sorted(models_at(migrations).items()):
        if table not in LEFT_OUT:
            fields = [field for field in model._meta.concrete_fields if not field.generated]
            yield {"table": table, "columns": [field.column for field in fields]}
            rows = model._base_manager.order_by("pk").values_list(*(field.attname for field in fields))
            yield from rows.iterator(chunk_size=2000)
