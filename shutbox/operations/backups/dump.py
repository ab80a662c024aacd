"""A copy of the database at one instant, taken without holding up play."""

from collections.abc import Generator, Iterator
from contextlib import closing
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from games.storage.instant import at_one_instant
from games.storage.seal import Seal
from games.storage.slices import gzipped
from shutbox.operations import archive, damage
from shutbox.operations.backups.seeds import Row, SeedCipher
from shutbox.operations.history import Model, applied_migrations, models_at, refuse_if_newer

LEFT_OUT = {"django_session"}  # A stray backup should not be a way into the admin.
ROWS_AT_ONCE = 200


def write(path: Path, cipher: SeedCipher | None = None) -> None:
    """Write a backup. A damaged database is refused, since its backup could be incomplete yet look whole."""
    damage.check()
    with at_one_instant(), closing(_lines(cipher)) as lines:
        archive.write(path, gzipped(lines), archive.BACKUP)


def _lines(cipher: SeedCipher | None) -> Generator[bytes]:
    seal, migrations = Seal(), applied_migrations()
    refuse_if_newer(migrations, "This database")
    header = {"format": archive.BACKUP.format, "made": datetime.now(UTC), "migrations": migrations}
    yield seal.lines([header | ({"seed_key": cipher.key_id} if cipher else {})])
    for table, model in sorted(models_at(migrations).items()):
        if table not in LEFT_OUT:
            columns = [str(field.column) for field in model._meta.concrete_fields if not field.generated]
            yield seal.lines([{"table": table, "columns": columns}])
            rows = _rows(model)
            if cipher:
                rows = cipher.applied(table, columns, rows)
            while page := list(islice(rows, ROWS_AT_ONCE)):
                yield seal.lines(page)
    yield seal.last_line()


def _rows(model: Model) -> Iterator[Row]:
    fields = (field.attname for field in model._meta.concrete_fields if not field.generated)
    return model._base_manager.order_by("pk").values_list(*fields).iterator(chunk_size=ROWS_AT_ONCE)
