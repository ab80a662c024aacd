"""One automatic backup: making room, writing it, and only then dropping older ones."""

import secrets
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from itertools import dropwhile
from pathlib import Path

from django.conf import settings
from django.db.models import Count, F, Max

from games import models
from shutbox.operations import archive, damage, scratch
from shutbox.operations.backups import dump, folder
from shutbox.operations.backups.folder import Backup
from shutbox.operations.backups.seeds import SeedCipher
from shutbox.operations.errors import CannotProceed

GROWTH = 1.25  # How much larger than the last one a backup is expected to be.
# The smaller of these is left free, so that moves can still be stored.
RESERVE_BYTES, RESERVE_SHARE = 64 * 2**20, 0.05


def rotate(secret: str, site: str, state: str) -> Path | None:
    """Back up, unless the newest good backup already holds this `state`."""
    _open_folder()
    now, written = datetime.now(UTC), None
    found = folder.backups(site, now)
    kept = list(dropwhile(lambda backup: not archive.is_intact(backup.path), found))
    ruined = found[: len(found) - len(kept)]
    if not kept or kept[0].state != state:
        _refuse_gaps()
        make_room(kept)
        written = folder.path_for(site, state, now)
        private = folder.is_in_data_folder(written)
        dump.write(written, None if private else SeedCipher(secret, secrets.token_hex(16)))
        kept = [Backup(written, now, state, written.stat().st_size), *kept]
    with suppress(OSError):
        folder.note().write_text(str(kept[0].path), encoding="utf-8")
    share = shutil.disk_usage(settings.BACKUP_DIR).total * folder.DISK_SHARE
    for backup in (*ruined, *folder.surplus(kept, now, share)):
        if backup.path != written:
            backup.path.unlink(missing_ok=True)
    return written


def _refuse_gaps() -> None:
    """Refuse a log with missing commits. PostgreSQL silently reads a zeroed page as an empty one."""
    logs = models.Table.objects.values("code").annotate(held=Count("commits"), newest=Max("commits__version"))
    if broken := logs.filter(held__lt=F("newest")).order_by("code").first():
        raise damage.found(f"commits are missing from the log of {broken['code']}")


def _open_folder() -> None:
    """Make the folder, unless it is on a disk that has been unplugged: it would land on the wrong disk."""
    place, last = settings.BACKUP_DIR, folder.last_written()
    if not place.is_dir():
        used_before = last is not None and last.parent == place
        if not folder.is_in_data_folder(place) and (used_before or not place.parent.is_dir()):
            raise CannotProceed(f"{place} is not there. Plug its disk in, or make the folder.")
        place.mkdir(mode=0o700, parents=True)
    scratch.sweep(place)


def make_room(kept: list[Backup]) -> None:
    """Free space by deleting the oldest of `kept`.

    It never takes the newest, or any if that is not enough.
    """
    disk = shutil.disk_usage(settings.BACKUP_DIR)
    needed = kept[0].size * GROWTH if kept else 0
    if settings.BACKUP_DIR.stat().st_dev == settings.DATA_DIR.stat().st_dev:
        needed += min(RESERVE_BYTES, disk.total * RESERVE_SHARE)
    short = needed - disk.free
    if short > sum(backup.size for backup in kept[1:]):
        raise CannotProceed(f"The disk that holds {settings.BACKUP_DIR} is full, or nearly.")
    while short > 0:
        oldest = kept.pop()
        oldest.path.unlink(missing_ok=True)
        short -= oldest.size
