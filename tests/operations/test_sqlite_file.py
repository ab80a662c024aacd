"""SQLite's file: whole by itself, private, free of what was erased, and known to be damaged when it is."""

import os
import pty
import shlex
import shutil
import signal
import sqlite3
import stat
import sys
from contextlib import closing

import pytest

from tests.operations.evening import Evening
from tests.support.client import call, fetch, open_table
from tests.support.processes import ROOT, free_port, wait_until
from tests.support.server import DATABASE, SHUTBOX, Server, run_shutbox

NAME, LINK = "Quentin Zebedee", "https://pay.example.org/quentin-zebedee"


@pytest.fixture(scope="module")
def pub(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("pub")).migrated() as server:
        yield server


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A stopped server with a game played, and two backups of which the later is ruined."""
    with Server(tmp_path_factory.mktemp("saved"), {"SHUTBOX_BACKUP_EVERY": "1"}).migrated() as server:
        server.evening = Evening(server.url).play_game()
        wait_until(lambda: "Backed up" in server.log, "a backup")
    server.good = server.data_dir / "backups" / "by hand.shutbox"
    assert server.run("backup", server.good).returncode == 0
    ruined = server.good.with_name("later.shutbox")
    assert server.run("backup", ruined).returncode == 0
    ruined.write_bytes(ruined.read_bytes()[:-9])
    for automatic in server.good.parent.glob("auto.*"):
        automatic.unlink()
    return server


@pytest.fixture
def copy(saved, tmp_path):
    server = Server(tmp_path)
    shutil.copytree(saved.data_dir, server.data_dir, ignore=shutil.ignore_patterns("last-backup"))
    yield server
    server.close()


def commits_in_a_copy_of_the_main_file(server, folder):
    with closing(sqlite3.connect(shutil.copy(server.data_dir / DATABASE, folder))) as database:
        try:
            return database.execute("SELECT COUNT(*) FROM games_commit").fetchone()[0]
        except sqlite3.DatabaseError:  # It was copied during a checkpoint.
            return None


def commits(server):
    with closing(sqlite3.connect(server.data_dir / DATABASE)) as database:
        return database.execute("SELECT COUNT(*) FROM games_commit").fetchone()[0]


def test_an_idle_servers_main_file_holds_every_commit(pub, tmp_path):
    Evening(pub.url).play_game()
    wait_until(lambda: commits_in_a_copy_of_the_main_file(pub, tmp_path) == commits(pub), "a checkpoint")
    assert f"kept in the folder {pub.data_dir}." in pub.log


class InTerminal(Server):
    def start(self, wait=True):
        self.terminal, self._line = pty.openpty()
        try:
            return super().start(wait)
        finally:
            os.close(self._line)

    def command(self):
        """A session leader that opens a terminal makes it its own, and is hung up on when it closes."""
        return ["sh", "-c", f'exec "$@" <>{os.ttyname(self._line)} >&0 2>&0', "sh", *super().command()]

    def popen_options(self):
        return super().popen_options() | {"start_new_session": True}


def test_closing_the_terminal_stops_the_server_with_everything_in_the_main_file(tmp_path):
    with InTerminal(tmp_path).migrated() as server:
        version = Evening(server.url).play_game().get().json()["version"]
        os.close(server.terminal)
        assert server.process.wait(30) == 0
    assert commits_in_a_copy_of_the_main_file(server, tmp_path) == version


def test_under_nohup_a_hang_up_is_ignored(start_server):
    server = start_server(program=("nohup", *SHUTBOX))
    server.process.send_signal(signal.SIGHUP)
    assert Evening(server.url).play_game()
    assert server.running


def test_the_database_is_private_in_a_folder_that_is_not(tmp_path):
    tmp_path.chmod(0o755)
    manage = (sys.executable, ROOT / "manage.py")
    run_shutbox(
        "migrate", "contenttypes", env={"SHUTBOX_DATA_DIR": str(tmp_path)}, program=manage, umask=0o22
    )
    assert stat.S_IMODE((tmp_path / DATABASE).stat().st_mode) == 0o600
    (tmp_path / DATABASE).chmod(0o644)  # As an earlier release left it.
    with Server(tmp_path / "logs", data_dir=tmp_path) as server:
        Evening(server.url)
        private = [*tmp_path.glob(f"{DATABASE}*"), *tmp_path.glob("before-upgrade.*")]
        assert {DATABASE, f"{DATABASE}-wal"} < {path.name for path in private}
        assert [path for path in private if path.stat().st_mode & 0o077] == []


def traces(server):
    files = server.data_dir.glob(f"{DATABASE}*")
    return [path.name for path in files if b"zebedee" in path.read_bytes().lower()]


@pytest.mark.parametrize("way", ["on a phone", "table erase", "table delete --now"])
def test_what_is_erased_is_in_neither_the_file_nor_its_wal(pub, way):
    ann, quentin = open_table(pub, "Ann", NAME)
    quentin.do("show_link", link=LINK)
    assert traces(pub)
    if way == "on a phone":
        forget = {"type": "forget", "id": "forget"}
        assert call(pub, f"/tables/{ann.code}/commands", forget, token=quentin.token).status == 200
        wait_until(lambda: not traces(pub), "the traces to go")
    else:
        words = ["erase", ann.code, NAME] if way == "table erase" else ["delete", ann.code, "--now"]
        assert pub.run("table", *words).returncode == 0
        assert traces(pub) == []


def test_no_checkpoint_runs_beside_another_connections_write(pub):
    """SQLite before 3.51.3 can lose commits if one does."""
    script = f"""
import sqlite3
from django.db import connection
from games.storage import sqlite_file
cursor = connection.cursor()
print(cursor.execute("PRAGMA wal_autocheckpoint").fetchone()[0])

def write_meanwhile(execute, sql, *rest):
    try:
        sqlite3.connect({str(pub.data_dir / DATABASE)!r}, timeout=0).execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        print(sql, error)
    return execute(sql, *rest)

with connection.execute_wrapper(write_meanwhile):
    sqlite_file.checkpoint()
"""
    manage, env = (sys.executable, ROOT / "manage.py"), {"SHUTBOX_DATA_DIR": str(pub.data_dir)}
    result = run_shutbox("shell", "--no-imports", "-c", script, env=env, program=manage)
    assert result.stdout == "0\nPRAGMA wal_checkpoint(PASSIVE) database is locked\n", result.stderr


def zero_page_of(server, table):
    path = server.data_dir / DATABASE
    with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as database:
        [(page,)] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


def follow(advice, server):
    """Run the command in the advice, and check that the evening is back."""
    assert "The newest good backup is by hand.shutbox" in advice
    [command, *_] = [line for line in advice.splitlines() if line.startswith("    shutbox restore")]
    restored = run_shutbox(*shlex.split(command)[1:])
    assert restored.returncode == 0, restored.stderr
    assert "1 table: no faults" in server.run("audit").stdout


def refusal_to_start(server):
    result = server.run("serve", "--host", "127.0.0.1", "--port", free_port())
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    return result.stderr


def test_a_damaged_file_is_not_served_backed_up_or_passed_and_the_advice_brings_it_back(copy):
    zero_page_of(copy, "games_turn")
    assert "is damaged" in copy.run("backup", copy.folder / "file").stderr
    assert not (copy.folder / "file").exists()
    assert "is damaged" in copy.run("audit").stderr
    advice = refusal_to_start(copy)
    assert f"{copy.data_dir / DATABASE} is damaged" in advice
    follow(advice, copy)


def test_damage_to_text_alone_is_found_too(copy):
    path = copy.data_dir / DATABASE
    path.write_bytes(path.read_bytes().replace(b'"type":"rolled"', bytes(15)))
    assert "is damaged (a commit's events" in refusal_to_start(copy)


@pytest.mark.parametrize("finder", ["a read", "the backup"])
def test_damage_under_a_running_server_fails_its_health_and_is_logged_with_the_way_back(saved, copy, finder):
    copy.env |= {"SHUTBOX_METRICS_TOKEN": "t", "SHUTBOX_BACKUP_EVERY": "0" if finder == "a read" else "1"}
    copy.start()
    if finder == "the backup":
        wait_until(lambda: "Backed up" in copy.log, "a backup")
        for automatic in (copy.data_dir / "backups").glob("auto.*"):
            zero_page_of(copy, "games_ledgerentry")
            automatic.unlink()
    else:
        zero_page_of(copy, "games_ledgerentry")
        Evening(copy.url)  # A write, after which no connection trusts its cache of pages.
        assert fetch(copy, f"/t/{saved.evening.code}/book").status == 503
    wait_until(lambda: fetch(copy, "/healthz").status == 503, "the health check to fail")
    assert "damaged" in fetch(copy, "/healthz").text
    assert "shutbox_database_damaged 1.0" in fetch(copy, "/metrics", token="t").text
    copy.stop()
    assert "Traceback" not in copy.log
    follow(copy.log, copy)


@pytest.mark.parametrize("lose", [os.remove, lambda path: path.write_bytes(b"")], ids=["missing", "emptied"])
def test_a_lost_database_beside_backups_does_not_start_as_a_new_site(copy, lose):
    lose(copy.data_dir / DATABASE)
    advice = refusal_to_start(copy)
    assert "missing or empty" in advice
    follow(advice, copy)


def test_a_new_site_starts_once_the_backups_are_moved_but_not_while_their_stick_is_out(saved, copy):
    (copy.data_dir / DATABASE).unlink()
    (copy.data_dir / "backups").rename(copy.folder / "earlier")
    (note := copy.data_dir / "last-backup").write_text(str(copy.folder / "stick" / "last.shutbox"))
    assert f"delete {note}" in refusal_to_start(copy)
    note.unlink()
    assert call(copy.start(), f"/tables/{saved.evening.code}").code == "unknown_table"
