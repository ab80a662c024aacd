import sqlite3
import stat
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

from shutbox.operations.damage import NoticesDamage


class DatabaseWrapper(NoticesDamage, base.DatabaseWrapper):
    def is_damage(self, error: BaseException) -> bool:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # The low byte is the primary result code.
        return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or "decode to UTF-8" in str(error)

    def get_new_connection(self, conn_params: Any) -> Any:
        if not self.is_in_memory_db():
            _make_private(str(conn_params["database"]))
        return super().get_new_connection(conn_params)


@cache
def _make_private(name: str) -> None:
    """Restrict the files to their owner, since they hold live seeds. A new WAL gets the main file's mode."""
    # Never open a file that exists: closing it would drop this process's POSIX locks on it.
    with suppress(OSError):
        Path(name).touch(mode=0o600, exist_ok=False)
    for path in (Path(f"{name}{suffix}") for suffix in ("", "-wal", "-shm")):
        with suppress(OSError):  # It is absent, or on a disk that has no modes.
            path.chmod(path.stat().st_mode & stat.S_IRWXU)
