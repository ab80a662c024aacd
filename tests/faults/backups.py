"""Faults that meet an automatic backup as it is being written, and the verdict on the backups left."""

import resource
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.faults import verdict
from tests.operations.test_backup import tables_in
from tests.support.processes import PATIENCE, wait_until
from tests.support.server import Server

EVERY_SECONDS = 4


def settings(folder):
    return {"SHUTBOX_BACKUP_DIR": str(folder / "backups"), "SHUTBOX_BACKUP_EVERY": str(EVERY_SECONDS)}


def left_by(server):
    """The oldest first."""
    return sorted(Path(server.env["SHUTBOX_BACKUP_DIR"]).glob("*.shutbox"))


def caught_writing(servers):
    """A server, and its worker, suspended with a backup half written."""
    deadline = time.monotonic() + 2 * PATIENCE
    folder = Path(servers[0].env["SHUTBOX_BACKUP_DIR"])
    while time.monotonic() < deadline:
        time.sleep(0.005)
        with suppress(OSError, psutil.Error):
            drafts = {str(draft) for draft in folder.glob("*/draft") if not draft.stat().st_size}
            for server in servers if drafts else ():
                for worker in psutil.Process(server.process.pid).children():
                    if _suspend_if_writing(worker, drafts):
                        return server, worker
    raise TimeoutError("No backup was seen being written.")


def _suspend_if_writing(worker, drafts):
    worker.suspend()
    writing = False
    try:
        writing = any(file.path in drafts and file.position == 0 for file in worker.open_files())
    finally:
        if not writing:
            worker.resume()
    return writing


@contextmanager
def killed(servers):
    _server, worker = caught_writing(servers)
    worker.kill()
    yield


@contextmanager
def disk_filled(servers):
    """The kernel takes the first kilobyte of the backup, and refuses the rest."""
    server, worker = caught_writing(servers)
    failures = server.log.count("could not be written")
    soft, hard = worker.rlimit(resource.RLIMIT_FSIZE)
    worker.rlimit(resource.RLIMIT_FSIZE, (1024, hard))
    worker.resume()
    wait_until(lambda: server.log.count("could not be written") > failures, "the backup to fail")
    with suppress(psutil.NoSuchProcess):
        worker.rlimit(resource.RLIMIT_FSIZE, (soft, hard))
    yield


def wait_for_the_last(server):
    """Once play has ended, a backup must come that holds all of it."""
    [(commits,)] = verdict.query(server, "SELECT COUNT(*) FROM games_commit")
    seen = {}

    def holds_it_all():
        for path in left_by(server)[-1:]:
            seen[path] = seen.get(path) or len(tables_in(path)["games_commit"])
        return commits in seen.values()

    wait_until(holds_it_all, "a backup of the last commit", 2 * PATIENCE)


def unrestorable(server, paths):
    """Each goes to a new SQLite file, and is audited there."""
    for path in paths:
        with TemporaryDirectory() as folder:
            copy = Server(folder, {"SHUTBOX_SECRET_KEY": server.env["SHUTBOX_SECRET_KEY"]})
            if (restored := copy.run("restore", path)).returncode:
                yield f"{path.name} does not restore: {restored.stderr}"
            else:
                yield from (f"In {path.name}: {fault}" for fault in verdict.unaudited(copy))


def lost_by_restoring(servers, codes):
    """Put the newest backup in place of the site's own database. Each log must gain only a new seed."""
    server = servers[0]
    before = {code: verdict.stored_log(server, code) for code in codes}
    for each in servers:
        each.stop()
    if (restored := server.run("restore", server.env["SHUTBOX_BACKUP_DIR"], "--force")).returncode:
        yield f"The newest backup does not restore: {restored.stderr}"
    for code, log in before.items():
        after = verdict.stored_log(server, code)
        reseeding = after.pop(max(log) + 1, None)
        if after != log or not reseeding or reseeding.seed in {commit.seed for commit in log.values()}:
            yield f"The newest backup did not bring {code} back whole, with a new seed."
    yield from verdict.unaudited(server)
