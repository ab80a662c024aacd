"""Reading and writing the files that data travels in: a backup, and an exported table.

Both are gzipped, sealed lines of JSON. A backup, `shutbox-backup/1`, is the same for every kind of database:

{"format": "shutbox-backup/1", "made": "...", "migrations": [["games", "0001_initial"], ...]}
{"table": "games_table", "columns": ["id", ...]}
[1, ...]                a row of the table above it
{"sha256": "..."}       of every line before it, without its line ending
"""

import gzip
import hashlib
import io
import json
import os
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from shutbox.operations import scratch
from shutbox.operations.errors import CannotProceed

LONGEST_LINE = 64 * 2**20
# The least that a line counts for against a size limit, since even a blank one takes time.
LEAST_LINE_BYTES = 32


@dataclass(frozen=True)
class Kind:
    family: str
    made_by: str
    read_by: str
    most_bytes: int = sys.maxsize  # Unpacked.

    @property
    def format(self) -> str:
        return f"{self.family}1"


BACKUP = Kind("shutbox-backup/", "shutbox backup", "shutbox restore")
TABLE = Kind("shutbox-table/", "shutbox table export", "shutbox table import", 256 * 2**20)


def write(path: Path, chunks: Iterable[bytes], kind: Kind) -> None:
    """Write a private file atomically: it is renamed into place only once synced and read back."""
    try:
        with scratch.folder_in(path.parent) as folder:
            draft = folder / "draft"
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                file.writelines(chunks)
                _sync(file)
            check(draft, kind)
            draft.replace(path)
    except OSError as error:
        raise CannotProceed(f"{path} could not be written: {error.strerror}.") from None
    with suppress(OSError):  # Windows cannot open a folder, and some file systems cannot sync one.
        entry = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(entry)
        finally:
            os.close(entry)


def _sync(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "linux":  # So that it is read back from the disk, and not from the page cache.
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def refuse_to_overwrite(path: Path, kind: Kind, *, force: bool) -> None:
    if path.exists() and not path.is_file():
        raise CannotProceed(f"{path} is not a file. Name the file to write.")
    if path.exists() and path.stat().st_size:
        # Even when forced: a slip of the tab key could name the database itself.
        if header_of(path, kind) is None:
            noun = "a backup" if kind is BACKUP else "an exported table"
            raise CannotProceed(f"{path} already exists and is not {noun}. Choose another name.")
        if not force:
            raise CannotProceed(f"{path} already exists. Choose another name, or add --force.")


def header_of(path: Path, kind: Kind = BACKUP) -> dict[str, Any] | None:
    """The file's header, or None if it is not of this kind."""
    try:
        return _read_header(path, next(_lines(path, kind), ""), kind)
    except CannotProceed:
        return None


def check(path: Path, kind: Kind = BACKUP) -> dict[str, Any]:
    """Read the whole file, refusing it unless it is intact. Returns its first line."""
    lines = _lines(path, kind)
    last = next(lines, "")
    header, digest = _read_header(path, last, kind), hashlib.sha256()
    for line in lines:
        digest.update(last.encode())
        last = line
    if _parse(last) != {"sha256": digest.hexdigest()}:
        raise damaged(path, "it is cut short, or has been changed")
    return header


def is_intact(path: Path) -> bool:
    try:
        check(path)
    except CannotProceed:
        return False
    return True


def body(path: Path, kind: Kind = BACKUP) -> Iterator[str]:
    """The lines between the header and the seal, of a file that has passed `check`."""
    lines = _lines(path, kind)
    next(lines)
    held = next(lines)
    for line in lines:
        yield held
        held = line


def damaged(path: Path, reason: object) -> CannotProceed:
    return CannotProceed(f"{path} is damaged: {reason}. Nothing was changed.")


def _read_header(path: Path, line: str, kind: Kind) -> dict[str, Any]:
    if line.startswith("SQLite format"):
        raise CannotProceed(f"{path} is a SQLite database. `{kind.made_by}` makes the right file from it.")
    header = _parse(line)
    found = str(header.get("format")) if isinstance(header, dict) else ""
    other = TABLE if kind is BACKUP else BACKUP
    if found == kind.format:
        return dict(header)
    if found.startswith(kind.family):
        raise CannotProceed(f"{path} is in the format {found[:40]!r}, from a later release. Upgrade Shutbox.")
    if found.startswith(other.family):
        raise CannotProceed(f"{path} was made by `{other.made_by}`, so it is for `{other.read_by}`.")
    if kind.family in line:
        raise damaged(path, "its first line cannot be read")
    raise CannotProceed(f"{path} is not a file that `{kind.made_by}` made, or it is damaged.")


def _parse(line: str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _lines(path: Path, kind: Kind) -> Iterator[str]:
    """The file's lines, gzipped or not and with any line ends, since browsers and editors change both."""
    too_large = CannotProceed(f"{path} is too large: the limit is {kind.most_bytes // 2**20} MiB, unpacked.")
    try:
        if path.stat().st_size > kind.most_bytes:
            raise too_large
        with path.open("rb") as raw:
            file = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
            text, size = io.TextIOWrapper(file, "utf-8-sig", "replace"), 0
            while line := text.readline(LONGEST_LINE):
                if (size := size + max(len(line), LEAST_LINE_BYTES)) > kind.most_bytes:
                    raise too_large
                if line := line.strip():
                    yield line
    except (gzip.BadGzipFile, zlib.error, EOFError):
        raise damaged(path, "it is cut short, or has been changed") from None
    except OSError as error:
        raise CannotProceed(f"{path} cannot be read: {error.strerror}.") from None
