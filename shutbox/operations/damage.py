"""Noticing that the database is damaged or lost, and telling the operator the way back."""

import logging
import math
import os
import shlex
import subprocess
import time
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from cachetools.func import ttl_cache
from django.conf import settings
from django.db import connection
from django.db.utils import DatabaseErrorWrapper

from shutbox.operations.backups import folder
from shutbox.operations.errors import CannotProceed, Damaged

logger = logging.getLogger(__name__)

REPEAT_SECONDS = 60


@dataclass
class State:
    serving: bool = False  # A server logs the advice and goes on. A command prints it as it ends.
    damaged: bool = False  # Stays set until the process ends, as it must before a restore.
    logged_at: float = -math.inf


state = State()


def found(reason: str) -> Damaged:
    """Record the damage, and return the error to raise."""
    error = Damaged(reason)
    error.advice = f"{_database()} is damaged ({reason}). {_way_back()}"
    state.damaged = True
    if state.serving and time.monotonic() - state.logged_at > REPEAT_SECONDS:
        state.logged_at = time.monotonic()
        logger.critical("%s", error.advice)
    return error


def check(*, indexes: bool = True) -> None:
    """Read every page of a SQLite file. Comparing the indexes with their tables takes the longest."""
    if connection.vendor != "sqlite":
        return
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA integrity_check(1)" if indexes else "PRAGMA quick_check(1)")
        if (verdict := cursor.fetchone()[0]) != "ok":
            raise found(verdict.splitlines()[-1])
        # SQLite has no checksums, so its own check passes a damaged page that holds nothing but text.
        if "games_commit" in connection.introspection.table_names():
            cursor.execute("SELECT 1 FROM games_commit WHERE NOT json_valid(events) LIMIT 1")
            if cursor.fetchone():
                raise found("a commit's events cannot be read")


def refuse_if_lost() -> None:
    """Refuse to start with backups but no data. Starting as a new site would hide the loss."""
    if _holds_a_site():
        return
    lost = f"{_database()} is missing or empty, but this site has backups."
    if newest := folder.newest_good():
        anew = f"To start a new site instead, first move the backups out of {newest.parent}."
        raise CannotProceed(f"{lost} {_way_back().rstrip()}\n{anew}")
    if (last := folder.last_written()) and not folder.is_in_data_folder(last) and not last.parent.exists():
        raise CannotProceed(
            f"{lost} They are in {last.parent}, which is not there now. Plug its disk in, and start again. "
            f"To start a new site instead, delete {folder.note()}."
        )


def _holds_a_site() -> bool:
    if connection.vendor == "sqlite":
        # Connecting would write a header to an empty file, and delete the WAL beside it.
        path = Path(connection.settings_dict["NAME"])
        if not path.exists() or not path.stat().st_size:
            return False
    with connection.cursor() as cursor:
        for table in {"games_table", "operations_site"} & set(connection.introspection.table_names()):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")  # noqa: S608
            if cursor.fetchone():
                return True
    return False


def _database() -> str:
    name = connection.settings_dict["NAME"]
    return f"The database file {name}" if connection.vendor == "sqlite" else f"The database {name}"


@ttl_cache(ttl=REPEAT_SECONDS)  # Finding a good backup reads all of it.
def _way_back() -> str:
    if (backup := folder.newest_good()) is None:
        return (
            f"There is no good backup in {settings.BACKUP_DIR}. "
            "If you have one elsewhere, stop the server and run `shutbox restore FILE --force`."
        )
    words = ["shutbox", "restore", str(backup), "--force", "--data-dir", str(settings.DATA_DIR)]
    command = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
    place = "" if connection.vendor == "sqlite" else " and DATABASE_URL naming an empty database"
    return (
        f"The newest good backup is {backup.name}. With the server stopped{place}, this restores it:\n"
        f"    {command}\n"
    )


class NoticesDamage:
    """A mixin for a database backend. Every query and fetch passes through `wrap_database_errors`."""

    def is_damage(self, error: BaseException) -> bool:
        raise NotImplementedError

    @cached_property
    def wrap_database_errors(self) -> Any:
        return _Errors(self)


class _Errors(DatabaseErrorWrapper):
    wrapper: Any

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        if error is None:
            return
        if isinstance(error, self.wrapper.Database.Error) and self.wrapper.is_damage(error):
            raise found(str(error).partition(" with text ")[0]) from error  # The text could be a seed.
        super().__exit__(kind, error, traceback)
