"""Backing up, restoring, moving between databases, auditing and pruning."""

import codecs
import gzip
import hashlib
import json
import shutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from copy import copy

import psycopg
import pytest
import requests
from django.apps import apps

from shutbox.operations import archive
from shutbox.operations.errors import CannotProceed
from tests.operations.evening import Evening
from tests.support.client import call, open_table
from tests.support.server import SHUTBOX, Server, run_shutbox


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A stopped SQLite server with one game played, one in play and one table unused, and its backup."""
    with Server(tmp_path_factory.mktemp("saved")) as server:
        server.evening = Evening(server.url).play_game()
        server.evening.start()
        server.unused = Evening(server.url)
        server.everything = server.evening.everything()
        server.backup = server.folder / "tonight.shutbox"
        succeeds(server.run("backup", server.backup))
    return server


@pytest.fixture(params=["sqlite", "postgres"])
def target(request, tmp_path):
    """A server that has not been started, on an empty store of each kind."""
    env = {}
    if request.param == "postgres":
        env["DATABASE_URL"] = request.getfixturevalue("shared_postgres").create_database()
    server = Server(tmp_path, env)
    yield server
    server.close()


def succeeds(result):
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def refused(result):
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    return result.stderr


def at(server, evening):
    moved = copy(evening)
    moved.url = server.url
    return moved


def lines_of(path):
    return gzip.decompress(path.read_bytes()).splitlines()


def rows_of(path):
    return [json.loads(line) for line in lines_of(path)[1:-1]]


def tables_in(path):
    tables = {}
    for line in rows_of(path):
        if isinstance(line, dict):
            rows, columns = tables.setdefault(line["table"], []), line["columns"]
        else:
            rows.append(dict(zip(columns, line, strict=True)))
    return tables


def assert_same_but_for_its_seed(evening, everything):
    (version, state, *rest), (version_then, then, *rest_then) = evening.everything(), everything
    assert state["commitment"] == state["restored"] != then["commitment"]
    restored = {"commitment": state["commitment"], "restored": state["restored"]}
    assert state == then | restored | {"game": then["game"] | {"restored": True}}
    assert (version, rest) == (version_then + 1, rest_then)


def resealed(lines):
    seal = json.dumps({"sha256": hashlib.sha256(b"".join(lines)).hexdigest()}).encode()
    return b"\n".join([*lines, seal])


def test_a_sqlite_backup_restores_to_either_database_and_play_goes_on(saved, target, tmp_path):
    assert "Restored 2 tables" in succeeds(target.run("restore", saved.backup))
    succeeds(target.run("backup", tmp_path / "again"))
    before, after = tables_in(saved.backup), tables_in(tmp_path / "again")
    assert before.pop("games_commit") == after.pop("games_commit")[:-2]  # Each table has a new seed.
    for tables in (before, after):
        tables["games_table"] = [
            row | {"snapshot": "", "snapshot_version": 0} for row in tables["games_table"]
        ]
    assert before == after

    evening = at(target.start(), saved.evening)
    assert_same_but_for_its_seed(evening, saved.everything)
    evening.finish_game().play_game()
    Evening(target.url).play_game()
    assert "3 tables: no faults" in succeeds(target.run("audit"))


def test_a_backup_holds_every_model_and_never_the_secret(saved):
    stored = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    held = {line["table"] for line in rows_of(saved.backup) if isinstance(line, dict)}
    assert held == stored - {"django_session"}
    assert (saved.data_dir / "secret-key").read_bytes() not in b"".join(lines_of(saved.backup))


def test_a_backup_taken_in_the_thick_of_play_is_consistent(target, tmp_path):
    evening = Evening(target.start().url).play_game()
    with ThreadPoolExecutor(1) as pool:
        backup = pool.submit(target.run, "backup", tmp_path / "busy")
        while not backup.done():
            evening.play_game()
    succeeds(backup.result())
    assert stat.S_IMODE((tmp_path / "busy").stat().st_mode) == 0o600
    succeeds(run_shutbox("restore", tmp_path / "busy", "--data-dir", tmp_path / "copy"))
    assert "1 table: no faults" in succeeds(run_shutbox("audit", "--data-dir", tmp_path / "copy"))


def test_an_audit_in_the_thick_of_play_gives_a_true_verdict(target):
    [ann] = open_table(target.start(), "Ann", computers=["easy"] * 3, format={"rounds": None}, pace_ms=5)
    ann.do("start", sit_out=[ann.player])
    ann.reach(200)
    assert "1 table: no faults" in succeeds(target.run("audit"))
    assert not call(target, f"/tables/{ann.code}").json["state"]["game"]["over"]


def test_a_restore_replaces_data_only_when_forced_and_never_under_a_server(saved, target, tmp_path):
    evening = Evening(target.start().url).play_game()
    before = evening.everything()
    assert "A server is using" in refused(target.run("restore", saved.backup, "--force"))
    target.stop()
    assert "--force" in refused(target.run("restore", saved.backup))

    lines = lines_of(saved.backup)[:-1]
    (tmp_path / "unfit").write_bytes(resealed([*lines, b'{"table":"games_table","columns":["id"]}', b"[1]"]))
    assert "do not fit" in refused(target.run("restore", tmp_path / "unfit", "--force"))
    assert at(target.start(), evening).everything() == before
    target.stop()

    said = succeeds(target.run("restore", saved.backup, "--force"))
    assert str(max(target.data_dir.glob("before-restore.*"))) in said
    assert_same_but_for_its_seed(at(target.start(), saved.evening), saved.everything)
    assert requests.get(f"{target.url}/api/v1/tables/{evening.code}").status_code == 404


def test_a_forced_restore_touches_nothing_of_another_program_on_the_same_postgresql(
    saved, shared_postgres, tmp_path
):
    server = Server(tmp_path, {"DATABASE_URL": shared_postgres.create_database()})
    theirs = ["messages_inbox", "games_scores", "auth_tokens", "django_site"]
    with psycopg.connect(server.env["DATABASE_URL"], autocommit=True) as database:
        for table in theirs:
            database.execute(f"CREATE TABLE {table} AS SELECT 'theirs' AS word")
        succeeds(server.run("restore", saved.backup))
        database.execute("CREATE VIEW report AS SELECT code FROM games_table")
        assert "view report" in refused(server.run("restore", saved.backup, "--force"))
        database.execute("DROP VIEW report")
        succeeds(server.run("restore", saved.backup, "--force"))
        assert [database.execute(f"TABLE {table}").fetchall() for table in theirs] == [[("theirs",)]] * 4


def test_a_ruined_sqlite_file_can_be_restored_over(saved, tmp_path):
    (tmp_path / "shutbox.sqlite3").write_text("spilt beer " * 500)
    assert "--force" in refused(run_shutbox("restore", saved.backup, "--data-dir", tmp_path))
    succeeds(run_shutbox("restore", saved.backup, "--data-dir", tmp_path, "--force"))
    assert next(tmp_path.glob("before-restore.*")).read_text() == "spilt beer " * 500


def flipped(packed):
    middle = len(packed) // 2
    return packed[:middle] + bytes([packed[middle] ^ 1]) + packed[middle + 1 :]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda packed: packed[: len(packed) // 2], "damaged"),
        (lambda packed: packed[:-1], "damaged"),
        (flipped, "damaged"),
        (lambda packed: gzip.decompress(packed).replace(b"Brien", b"Brian"), "has been changed"),
        (lambda packed: b"\n".join(gzip.decompress(packed).splitlines()[:-1]), "cut short"),
        (lambda packed: gzip.decompress(packed).replace(b"backup/1", b"backup/2"), "later release"),
        (lambda packed: b"", "not a file that `shutbox backup` made"),
        (lambda packed: b"[" * 100_000, "not a file that `shutbox backup` made"),
        (lambda packed: b'{"format": "shutbox-game/1"}', "not a file that `shutbox backup` made"),
        (lambda packed: b"SQLite format 3\0", "is a SQLite database"),
    ],
)
def test_a_damaged_or_foreign_file_is_refused_with_the_reason(saved, tmp_path, spoil, reason):
    (tmp_path / "file").write_bytes(spoil(saved.backup.read_bytes()))
    with pytest.raises(CannotProceed, match=reason):
        archive.check(tmp_path / "file")


def test_a_backup_survives_being_unpacked_and_saved_on_windows(saved, tmp_path):
    (tmp_path / "file").write_bytes(codecs.BOM_UTF8 + b"\r\n".join([*lines_of(saved.backup), b"", b""]))
    assert archive.check(tmp_path / "file") == archive.check(saved.backup)
    assert list(map(json.loads, archive.body(tmp_path / "file"))) == rows_of(saved.backup)


def test_a_backup_from_a_later_release_is_refused(saved, tmp_path):
    header, *rest, _ = lines_of(saved.backup)
    later = header.replace(b'"migrations":[', b'"migrations":[["games","9999_future"],')
    (tmp_path / "file").write_bytes(resealed([later, *rest]))
    assert "later release" in refused(run_shutbox("restore", tmp_path / "file", "--data-dir", tmp_path))
    assert not (tmp_path / "shutbox.sqlite3").exists()


def test_a_backup_replaces_only_a_backup_and_only_when_forced(saved, tmp_path):
    earlier = shutil.copy(saved.backup, tmp_path)
    assert "--force" in refused(saved.run("backup", earlier))
    succeeds(saved.run("backup", earlier, "--force"))
    assert "not a backup" in refused(saved.run("backup", saved.data_dir / "shutbox.sqlite3", "--force"))
    assert "could not be written" in refused(saved.run("backup", tmp_path / "no" / "folder"))


def test_a_mistyped_data_folder_is_not_backed_up_as_empty(tmp_path):
    assert "no Shutbox database" in refused(run_shutbox("backup", tmp_path / "file", "--data-dir", tmp_path))


def test_the_audit_names_a_table_whose_ledger_was_changed(saved, tmp_path):
    folder = shutil.copytree(saved.data_dir, tmp_path / "data")
    with closing(sqlite3.connect(folder / "shutbox.sqlite3")) as database, database:
        for (trigger,) in database.execute(
            "SELECT name FROM sqlite_master WHERE type = 'trigger'"
        ).fetchall():
            database.execute(f"DROP TRIGGER {trigger}")
        database.execute("UPDATE games_ledgerentry SET amount = amount * 2")
    result = run_shutbox("audit", "--data-dir", folder)
    assert result.returncode == 1
    assert result.stdout.startswith(f"{saved.evening.code}: ")
    assert result.stdout.endswith("2 tables: 1 with faults.\n")


def test_pruning_takes_only_old_tables_that_were_never_played(saved, tmp_path):
    folder = shutil.copytree(saved.data_dir, tmp_path / "data")
    assert succeeds(run_shutbox("prune", "--data-dir", folder)) == "Deleted 0 tables.\n"
    assert succeeds(run_shutbox("prune", "--days", 0, "--data-dir", folder)) == "Deleted 1 table.\n"
    with closing(sqlite3.connect(folder / "shutbox.sqlite3")) as database:
        assert database.execute("SELECT code FROM games_table").fetchall() == [(saved.evening.code,)]


def test_a_backup_says_that_it_holds_a_deleted_table(saved, tmp_path):
    folder = shutil.copytree(saved.data_dir, tmp_path / "data")
    with closing(sqlite3.connect(folder / "shutbox.sqlite3")) as database, database:
        database.execute("UPDATE games_table SET deleted_at = datetime() WHERE code = ?", [saved.unused.code])
    assert "1 table deleted" in succeeds(run_shutbox("backup", tmp_path / "file", "--data-dir", folder))


def test_a_huge_file_is_refused_as_a_record_without_being_read(tmp_path):
    with (tmp_path / "film").open("wb") as sparse:
        sparse.truncate(3 * 2**30)
    little_memory = ("sh", "-c", 'ulimit -d 200000 && exec "$@"', "sh", *SHUTBOX)
    assert "too large" in refused(run_shutbox("verify", tmp_path / "film", program=little_memory))
