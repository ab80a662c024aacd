"""Putting a backup in place: all of it, or nothing."""

import json
import logging
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DatabaseError, DataError, IntegrityError, InternalError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from games import dice
from games.storage import deletion, store
from games.storage.audit import REPLAY_ERRORS
from games.tables import upkeep
from shutbox.operations import archive, locks, scratch, secret
from shutbox.operations.backups import dump, folder
from shutbox.operations.backups.seeds import Row, SeedCipher
from shutbox.operations.errors import CannotProceed
from shutbox.operations.history import (
    Migrations,
    Model,
    applied_migrations,
    latest,
    models_at,
    refuse_if_newer,
)
from shutbox.operations.schema import dated_path, migrate

logger = logging.getLogger(__name__)


def chosen_backup(path: Path) -> Path:
    """The file itself, or a folder's newest good backup."""
    if not path.is_dir():
        return path
    if len(folder.sites_in(path)) > 1:
        raise CannotProceed(f"{path} holds the backups of several sites. Name the file to restore.")
    if (newest := folder.newest_good(path)) is None:
        raise CannotProceed(f"There is no good backup in {path}.")
    return newest


def restore(path: Path, *, force: bool) -> Path | None:
    """Restore a backup. Returns the path of a copy of the data that it replaced, if there was any."""
    header = archive.check(path)
    migrations = _migrations_in(path, header)
    refuse_if_newer(migrations, str(path))
    try:
        with locks.using_database(shared=False):
            if not _on_sqlite():
                refuse_if_newer(applied_migrations(), "This database")
            secret.adopt_shared(offer=False)
            key_id = header.get("seed_key")
            cipher = SeedCipher.of(str(key_id), settings.SECRET_KEY) if key_id else None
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
                _fill(path, migrations, cipher)
                _reseed_all()
            return kept
    except locks.InUse:
        raise CannotProceed("A server is using this database. Stop it, then restore.") from None


def _migrations_in(path: Path, header: dict[str, Any]) -> Migrations:
    match header.get("migrations"):
        case [_, *_] as pairs if all(isinstance(pair, list) and len(pair) == 2 for pair in pairs):
            return [(str(app), str(name)) for app, name in pairs]
    raise archive.damaged(path, "its first line cannot be read")


def _on_sqlite() -> bool:
    return connection.vendor == "sqlite"


def _our_tables() -> list[str]:
    """The tables that our migrations made. Another program's may share the database, and even a prefix."""
    ours = {"django_migrations", *models_at(applied_migrations())}
    return [table for table in connection.introspection.table_names() if table in ours]


def _holds_data() -> bool:
    """Whether the database holds anything beyond the rows that Django puts in a new one."""
    if _on_sqlite() and not Path(connection.settings_dict["NAME"]).exists():
        return False
    try:
        if set(applied_migrations()) - set(MigrationLoader(None).disk_migrations):
            return True  # From a later release, whose tables we cannot name.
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
    with scratch.folder_in(real.parent) as workshop:
        draft = workshop / real.name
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
                shutil.move(shutil.copy(f"{real}{suffix}", workshop / "copy of the old"), f"{kept}{suffix}")
        for suffix in ("-wal", "-shm"):  # A stale WAL would corrupt the new file.
            Path(f"{real}{suffix}").unlink(missing_ok=True)
        draft.replace(real)


@contextmanager
def _emptied_tables(kept: Path | None) -> Iterator[None]:
    """Drop our tables in a transaction. PostgreSQL's DDL is transactional, so a failure restores them."""
    if kept:
        dump.write(kept)
    with transaction.atomic(), connection.cursor() as cursor:
        if tables := _our_tables():
            try:  # With no CASCADE, which would take other programs' views and foreign keys too.
                cursor.execute(f"DROP TABLE {', '.join(map(connection.ops.quote_name, tables))}")
            except InternalError as error:
                raise CannotProceed(
                    "Something else in this database depends on Shutbox's tables, so nothing was changed: "
                    + " ".join(str(error).partition("HINT:")[0].split())
                ) from None
        yield


def _fill(path: Path, migrations: Migrations, cipher: SeedCipher | None) -> None:
    """Rebuild the tables as they were when the backup was made, load them, and upgrade from there."""
    MigrationExecutor(connection).migrate(latest(migrations))
    tables = models_at(migrations)
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            # Migrating has left some constraints immediate, and rows arrive in no useful order.
            if not _on_sqlite():
                cursor.execute("SET CONSTRAINTS ALL DEFERRED")
            heading: dict[str, Any] = {}
            for kind, lines in groupby(map(json.loads, archive.body(path)), type):
                if kind is dict:
                    *_empty_tables, heading = lines
                else:
                    table, columns = heading["table"], heading["columns"]
                    rows: Iterable[Row] = lines
                    _insert(tables[table], columns, cipher.applied(table, columns, rows) if cipher else rows)
            connection.check_constraints()
            for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
                cursor.execute(statement)
    except (IntegrityError, DataError, ValidationError, LookupError, TypeError, ValueError) as error:
        raise archive.damaged(path, f"its rows do not fit their tables ({error})") from None
    migrate()


def _reseed_all() -> None:
    """Reseed every table before the restore is visible, since a backup's seeds may have been published."""
    with transaction.atomic():
        for table_id, code in list(deletion.not_gone().values_list("pk", "code")):
            try:
                stored = store.load(table_id)
            except REPLAY_ERRORS:
                # No server can load it either, and the other tables must not be lost for it.
                logger.error("The log of %s does not replay, so that table cannot be opened.", code)
                continue
            if stored:
                store.save_snapshot(table_id, stored)
                upkeep.reseed(
                    table_id, old_seed_known=dice.commitment(stored.seed) == stored.table.commitment
                )


def _insert(model: Model, columns: list[str], rows: Iterable[Row]) -> None:
    """Insert rows by plain SQL, because the ORM would stamp today's date on every `auto_now` field."""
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
