"""Putting a backup in place: all of it, or nothing."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DatabaseError, DataError, IntegrityError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from shutbox.operations import archive, backup, locks, scratch
from shutbox.operations.errors import CannotProceed
from shutbox.operations.history import Migrations, Model, latest, models_at, refuse_if_newer
from shutbox.operations.schema import dated_path, migrate


def restore(path: Path, *, force: bool) -> Path | None:
    """Returns where the data that it replaced has been kept, if there was any."""
    migrations = archive.check(path)
    refuse_if_newer(migrations, str(path))
    try:
        with locks.using_database(shared=False):
            occupied = _holds_data()
            if occupied and not force:
                raise CannotProceed(
                    f"{connection.settings_dict['NAME']} already holds data, so nothing was changed. "
                    "To replace it, add --force; a copy of it is then kept."
                )
            kept = (
                dated_path("before-restore", "sqlite3" if _on_sqlite() else "shutbox") if occupied else None
            )
            with _new_file(kept) if _on_sqlite() else _emptied_tables(kept):
                _fill(path, migrations)
            return kept
    except locks.InUse:
        raise CannotProceed("A server is using this database. Stop it, then restore.") from None


def _on_sqlite() -> bool:
    return connection.vendor == "sqlite"


def _our_tables() -> list[str]:
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    return [table for table in connection.introspection.table_names() if table.startswith(prefixes)]


def _holds_data() -> bool:
    """Anything beyond the rows that Django puts in a new database."""
    if _on_sqlite() and not Path(connection.settings_dict["NAME"]).exists():
        return False
    try:
        tables = set(_our_tables()) - {"django_migrations", "django_content_type", "auth_permission"}
        with connection.cursor() as cursor:
            for table in tables:
                cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")  # noqa: S608
                if cursor.fetchone():
                    return True
    except DatabaseError:  # Too broken to tell, which is a common reason to restore.
        return True
    return False


@contextmanager
def _new_file(kept: Path | None) -> Iterator[None]:
    """Build beside the real SQLite file, and swap only a finished database in."""
    real = Path(connection.settings_dict["NAME"])
    with scratch.folder_in(real.parent) as folder:
        draft = folder / real.name
        connection.close()
        connection.settings_dict["NAME"] = str(draft)
        try:
            yield
        finally:
            connection.close()
            connection.settings_dict["NAME"] = str(real)
        # Copied, not moved, so that at every moment there is a whole database under the real name.
        for suffix in ("", "-wal", "-shm"):
            if kept and Path(f"{real}{suffix}").exists():
                shutil.move(shutil.copy(f"{real}{suffix}", folder / "copy of the old"), f"{kept}{suffix}")
        for suffix in ("-wal", "-shm"):  # An old log must never meet the new file.
            Path(f"{real}{suffix}").unlink(missing_ok=True)
        draft.replace(real)


@contextmanager
def _emptied_tables(kept: Path | None) -> Iterator[None]:
    """PostgreSQL can take back even a dropped table."""
    if kept:
        backup.write(kept)
    with transaction.atomic(), connection.cursor() as cursor:
        for table in _our_tables():
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)} CASCADE")
        yield


def _fill(path: Path, migrations: Migrations) -> None:
    """Rebuild the tables as they were when the backup was made, load them, and upgrade from there."""
    MigrationExecutor(connection).migrate(latest(migrations))
    tables = models_at(migrations)
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            if not _on_sqlite():  # Migrating has left some immediate, and rows arrive in no useful order.
                cursor.execute("SET CONSTRAINTS ALL DEFERRED")
            heading: dict[str, Any] = {}
            for kind, lines in groupby(archive.contents(path), type):
                if kind is dict:
                    *_empty_tables, heading = lines
                else:
                    _insert(tables[heading["table"]], heading["columns"], lines)
            connection.check_constraints()
            for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
                cursor.execute(statement)
    except (IntegrityError, DataError, ValidationError, LookupError, TypeError, ValueError) as error:
        raise archive.damaged(path, f"its rows do not fit their tables ({error})") from None
    migrate()


def _insert(model: Model, columns: list[str], rows: Iterable[list[Any]]) -> None:
    """Plain SQL, because the ORM would stamp today's date on every `auto_now` field."""
    by_column = {field.column: field for field in model._meta.concrete_fields}
    fields = [by_column[column] for column in columns]
    quote = connection.ops.quote_name
    names, marks = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
    values = ([_stored(field, value) for field, value in zip(fields, row, strict=True)] for row in rows)
    with connection.cursor() as cursor:
        statement = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({marks})"  # noqa: S608
        cursor.executemany(statement, values)  # type: ignore[arg-type]  # Both drivers take any iterable.


def _stored(field: "models.Field[Any, Any]", value: object) -> Any:
    if value is None and field.null:
        return None
    return field.get_db_prep_value(field.to_python(value), connection)
