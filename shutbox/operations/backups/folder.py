"""The folder of automatic backups: what is in it, and what may go.

It may be synced, shared or unplugged. So only files that bear this site's mark are ever deleted, and all that
is known of a backup is in its name: `auto.2026-12-31.211500Z.SITE.STATE.shutbox`.
"""

import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings

from shutbox.operations import archive

RECENT, DAILIES, WEEKLIES = 6, 7, 5
DISK_SHARE = 0.1

_TIME = "%Y-%m-%d.%H%M%SZ"
_NAME = re.compile(r"auto\.(\d{4}-\d\d-\d\d\.\d{6}Z)\.([0-9a-f]+)\.([0-9a-f]+)\.shutbox")


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime
    state: str  # A fingerprint of the data.
    size: int


def path_for(site: str, state: str, now: datetime) -> Path:
    return Path(settings.BACKUP_DIR, f"auto.{now:{_TIME}}.{site}.{state}.shutbox")


def backups(site: str, now: datetime) -> list[Backup]:
    """A site's backups, newest first. Any dated in the future are left out, since our clock may be wrong."""
    found = []
    for path in _files(settings.BACKUP_DIR):
        if (named := _NAME.fullmatch(path.name)) and named[2] == site:
            with suppress(OSError, ValueError):
                made, facts = datetime.strptime(named[1], _TIME).replace(tzinfo=UTC), path.stat()
                found.append((made, facts.st_mtime, Backup(path, made, named[3], facts.st_size)))
    return [
        backup for made, _, backup in sorted(found, key=lambda each: each[:2], reverse=True) if made <= now
    ]


def surplus(newest_first: list[Backup], now: datetime, most_bytes: float) -> list[Backup]:
    """The backups that may be deleted. The newest is always kept, whatever its age or size."""
    young = [each for each in newest_first if now - each.made < timedelta(days=settings.BACKUP_DAYS)]
    wanted = {
        *young[:RECENT],
        *_last_of_each(young, datetime.date)[:DAILIES],
        *_last_of_each(young, lambda made: made.isocalendar()[:2])[:WEEKLIES],
    }
    going, size = [], sum(first.size for first in newest_first[:1])
    for backup in newest_first[1:]:
        if backup in wanted and size + backup.size <= most_bytes:
            size += backup.size
        else:
            going.append(backup)
    return going


def _last_of_each(newest_first: list[Backup], period: Callable[[datetime], Hashable]) -> list[Backup]:
    return list({period(backup.made): backup for backup in reversed(newest_first)}.values())[::-1]


def newest_good(place: Path | None = None) -> Path | None:
    """The newest backup that reads back whole, in `place` or wherever this site has kept them.

    It needs no database. Where sites share a folder, the one that used this data folder goes first.
    """
    last = last_written()
    places = {place} if place else {settings.BACKUP_DIR, *([last.parent] if last else [])}
    ours = site_of(last) if last else None
    candidates = [
        (ours is not None and site_of(path) == ours, str(header.get("made")), path)
        for each in places
        for path in _files(each)
        if (header := archive.header_of(path))
    ]
    return next((path for *_, path in sorted(candidates, reverse=True) if archive.is_intact(path)), None)


def site_of(path: Path) -> str | None:
    return named[2] if (named := _NAME.fullmatch(path.name)) else None


def sites_in(place: Path) -> set[str]:
    return set(filter(None, map(site_of, _files(place))))


def _files(place: Path) -> Iterator[Path]:
    with suppress(OSError):
        yield from filter(Path.is_file, place.glob("*.shutbox"))


def is_in_data_folder(path: Path) -> bool:
    return path.resolve().is_relative_to(settings.DATA_DIR.resolve())


def note() -> Path:
    """The file that names the last backup, so that it can be found when the database is lost."""
    return Path(settings.DATA_DIR, "last-backup")


def last_written() -> Path | None:
    try:
        return Path(text) if (text := note().read_text(encoding="utf-8")) else None
    except (OSError, ValueError):
        return None
