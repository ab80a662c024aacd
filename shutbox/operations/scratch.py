"""Temporary folders for work in progress. One left by a killed process is removed by the next to run."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

PREFIX = "shutbox-unfinished-"
LOCK = "in-use"


@contextmanager
def folder_in(parent: Path) -> Iterator[Path]:
    """A temporary folder on the same disk as the result, so that an atomic rename finishes the job."""
    sweep(parent)
    with tempfile.TemporaryDirectory(dir=parent, prefix=PREFIX) as name, FileLock(Path(name) / LOCK):
        yield Path(name)


def sweep(parent: Path) -> None:
    for folder in parent.glob(f"{PREFIX}*"):
        with suppress(OSError):  # It is still in use, or is somebody else's.
            if (folder / LOCK).exists():
                with FileLock(folder / LOCK, timeout=0):
                    pass
                shutil.rmtree(folder)
