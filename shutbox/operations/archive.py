"""The backup file, `shutbox-backup/1`: gzipped lines of JSON, the same for every kind of database.

{"format": "shutbox-backup/1", "made": "...", "migrations": [["games", "0001_initial"], ...]}
{"table": "games_table", "columns": ["id", ...]}
[1, ...]                a row of the table above it
{"sha256": "..."}       of every line before it, without its line ending
"""

import base64
import gzip
import hashlib
import io
import json
import zlib
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime
from itertools import chain
from pathlib import Path
from typing import IO, Any

from shutbox.operations.errors import CannotProceed
from shutbox.operations.history import Migrations

FAMILY = "shutbox-backup/"
FORMAT = f"{FAMILY}1"
LONGEST_LINE = 64 * 1024 * 1024


def write(file: IO[bytes], migrations: Migrations, lines: Iterable[object]) -> None:
    header = {"format": FORMAT, "made": datetime.now(UTC), "migrations": migrations}
    digest = hashlib.sha256()
    encoder = json.JSONEncoder(separators=(",", ":"), default=_as_text)
    with gzip.GzipFile(filename="", fileobj=file, mode="wb", compresslevel=6) as packed:
        for line in chain([header], lines):
            encoded = encoder.encode(line).encode()
            digest.update(encoded)
            packed.write(encoded + b"\n")
        packed.write(encoder.encode({"sha256": digest.hexdigest()}).encode() + b"\n")


def _as_text(value: object) -> str:
    """Each form is the one that the field's `to_python` reads back."""
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return str(value)


def is_backup(path: Path) -> bool:
    try:
        _read_header(path, next(_lines(path), ""))
    except CannotProceed:
        return False
    return True


def check(path: Path) -> Migrations:
    """Read the whole file, refusing it unless it is intact. Returns the migrations that its tables are at."""
    lines = _lines(path)
    header = next(lines, "")
    migrations = _read_header(path, header)
    digest, last = hashlib.sha256(), header
    for line in lines:
        digest.update(last.encode())
        last = line
    if _parse(last) != {"sha256": digest.hexdigest()}:
        raise damaged(path, "it is cut short, or has been changed")
    return migrations


def contents(path: Path) -> Iterator[Any]:
    """The tables and rows of a file that has passed `check`."""
    for item in map(json.loads, _lines(path)):
        if isinstance(item, list) or "table" in item:
            yield item


def damaged(path: Path, reason: object) -> CannotProceed:
    return CannotProceed(f"{path} is damaged: {reason}. Nothing was changed.")


def _read_header(path: Path, line: str) -> Migrations:
    if line.startswith("SQLite format"):
        raise CannotProceed(f"{path} is a SQLite database, not a backup. `shutbox backup` makes one from it.")
    match _parse(line):
        case {"format": found, "migrations": [*pairs]} if found == FORMAT:
            if pairs and all(isinstance(pair, list) and len(pair) == 2 for pair in pairs):
                return [(str(app), str(name)) for app, name in pairs]
        case {"format": str(found)} if found.startswith(FAMILY) and found != FORMAT:
            raise CannotProceed(f"{path} is in the format {found}, from a later release. Upgrade Shutbox.")
        case _ if FAMILY not in line:
            raise CannotProceed(f"{path} is not a file that `shutbox backup` made, or it is damaged.")
    raise damaged(path, "its first line cannot be read")


def _parse(line: str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _lines(path: Path) -> Iterator[str]:
    """Some browsers unpack a download, and some editors then change its line ends. Neither does harm."""
    try:
        with path.open("rb") as raw:
            file = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
            text = io.TextIOWrapper(file, "utf-8-sig", "replace")
            while line := text.readline(LONGEST_LINE):
                if line := line.strip():
                    yield line
    except (gzip.BadGzipFile, zlib.error, EOFError):
        raise damaged(path, "it is cut short, or has been changed") from None
    except OSError as error:
        raise CannotProceed(f"{path} cannot be read: {error.strerror}.") from None
