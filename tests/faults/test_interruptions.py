"""A backup, a restore or an upgrade is killed half-way, and leaves neither harm nor litter."""

import gzip
import signal
import sqlite3
from contextlib import closing

import pytest

from shutbox.operations import scratch
from tests.faults import rigged, verdict
from tests.support.processes import ROOT
from tests.support.server import Server, run_shutbox

RELEASED = ROOT / "tests" / "released" / "1"


@pytest.fixture
def old(tmp_path):
    """A server that has yet to start, on a database from the first release."""
    server = Server(tmp_path)
    server.data_dir.mkdir()
    packed = (RELEASED / "shutbox.sqlite3.gz").read_bytes()
    (server.data_dir / "shutbox.sqlite3").write_bytes(gzip.decompress(packed))
    return server


def kill(server, at, *words):
    result = run_shutbox(*words, "--data-dir", server.data_dir, env={"DIE_AT": at}, program=rigged.PROGRAM)
    assert result.returncode == -signal.SIGKILL, result.stderr


def everything(server):
    with closing(sqlite3.connect(server.data_dir / "shutbox.sqlite3")) as database:
        return list(database.iterdump())


def litter(folder):
    return [path for path in folder.iterdir() if path.name.startswith((".", scratch.PREFIX))]


def test_a_killed_backup_leaves_no_file_and_the_next_clears_up(old):
    file = old.folder / "tonight.shutbox"
    kill(old, 'FROM "games_turn"', "backup", file)
    assert (file.exists(), len(litter(old.folder))) == (False, 1)
    assert old.run("backup", file).returncode == 0
    assert litter(old.folder) == []


def test_clearing_up_spares_work_in_progress_and_other_peoples_folders(tmp_path):
    (tmp_path / f"{scratch.PREFIX}novel").mkdir()
    with scratch.folder_in(tmp_path) as busy:
        scratch.sweep(tmp_path)
        assert busy.exists()
    assert litter(tmp_path) == [tmp_path / f"{scratch.PREFIX}novel"]


def test_a_killed_restore_or_upgrade_changes_nothing_and_the_next_start_clears_up(old):
    before = everything(old)
    kill(old, 'INSERT INTO "games_turn"', "restore", RELEASED / "backup.shutbox", "--force")
    assert (everything(old), len(litter(old.data_dir))) == (before, 1)

    # A migration has been applied and is about to be recorded.
    kill(old, "INSERT INTO .django_migrations.*0003_", "serve", "--host", "127.0.0.1", "--port", old.port)
    assert everything(old) == before

    with old:
        assert litter(old.data_dir) == []
    assert list(verdict.unaudited(old)) == []
