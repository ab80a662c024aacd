"""Set-ups that cannot work are refused with the reason; those that can, start safely."""

import signal
import socket
import sqlite3
import sys
from contextlib import closing

import psutil
import psycopg
import pytest

from tests.support.client import fetch
from tests.support.processes import ROOT, free_port, wait_until
from tests.support.server import run_shutbox, shared_env


def refusal(data_dir, env=None, *flags):
    address = ["--host", "127.0.0.1", "--port", free_port()]
    result = run_shutbox("serve", *address, "--data-dir", data_dir, *flags, env=env)
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    return result.stderr


def manage(data_dir, *words):
    program = (sys.executable, ROOT / "manage.py")
    result = run_shutbox(*words, env={"SHUTBOX_DATA_DIR": str(data_dir)}, program=program)
    assert result.returncode == 0, result.stderr


def test_a_busy_port_is_refused_before_anything_is_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in refusal(tmp_path / "data", None, "--port", port)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_and_sigterm_stop_the_server_cleanly(start_server, number):
    server = start_server()
    assert server.stop(number) == 0
    assert server.log.endswith("Ctrl-C stops the server.\nShutbox has stopped.\n")


def test_the_address_for_phones_is_printed_with_a_qr_code(start_server):
    server = start_server(SHUTBOX_PUBLIC_URL="http://pub.test:8000", PYTHONIOENCODING="utf-8")
    wait_until(lambda: "Ctrl-C" in server.log)
    assert "http://pub.test:8000" in server.log
    assert sum("█" in line for line in server.log.splitlines()) > 10


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows another process's limits")
def test_the_open_file_limit_is_raised(start_server):
    low = ("sh", "-c", 'ulimit -S -n 256 && exec "$@"', "sh", sys.executable, "-m", "shutbox")
    soft, hard = psutil.Process(start_server(program=low).process.pid).rlimit(psutil.RLIMIT_NOFILE)
    assert soft >= min(hard, 10_240)


def test_a_data_folder_takes_a_second_server_only_if_both_have_redis(start_server, tmp_path, shared_redis):
    with_redis = {"REDIS_URL": shared_redis.url}
    first = start_server(data_dir=tmp_path)
    assert "REDIS_URL" in refusal(tmp_path)
    assert "already using the data folder" in refusal(tmp_path, with_redis)
    first.kill()
    pair = [start_server(with_redis, data_dir=tmp_path) for _ in range(2)]
    assert all(server.answers() for server in pair)
    assert "already using the data folder" in refusal(tmp_path)


def test_postgresql_takes_no_second_server_without_redis_even_after_a_restart(
    start_server, tmp_path, postgres
):
    env = {"DATABASE_URL": postgres.create_database()}
    start_server(env)
    postgres.restart()
    with psycopg.connect(env["DATABASE_URL"], autocommit=True) as database:
        held = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND mode = 'ExclusiveLock'"
        wait_until(lambda: database.execute(held).fetchone())
    assert "already using this database" in refusal(tmp_path, env)


@pytest.mark.parametrize("store", ["sqlite", "postgres"])
def test_servers_that_start_together_migrate_once(
    start_server, tmp_path, shared_postgres, shared_redis, store
):
    env = {"REDIS_URL": shared_redis.url}
    if (
        store == "postgres"
    ):  # Each with a data folder of its own and no secret given, so they must agree on one.
        env["DATABASE_URL"] = shared_postgres.create_database()
    options = {"data_dir": tmp_path} if store == "sqlite" else {}
    for server in [start_server(env, wait=False, **options) for _ in range(3)]:
        assert "Traceback" not in server.wait_until_ready().log


def test_a_secret_that_the_first_release_kept_in_postgresql_stays(start_server, shared_postgres):
    url = shared_postgres.create_database()
    with psycopg.connect(url, autocommit=True) as database:
        database.execute("CREATE TABLE shutbox_secret AS SELECT repeat('kept', 12) AS secret")
        start_server(DATABASE_URL=url)
        assert database.execute("SELECT * FROM shutbox_secret").fetchall() == [("kept" * 12,)]


def test_a_server_with_another_secret_is_refused(start_server, tmp_path, shared_postgres, shared_redis):
    env = shared_env(shared_postgres.create_database(), shared_redis)
    start_server(env)
    assert "different secret" in refusal(tmp_path, env | {"SHUTBOX_SECRET_KEY": "another" * 8})


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("DATABASE_URL", "postgres://ann:hunter2@127.0.0.1:{}/box"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{}"),
    ],
)
def test_a_store_that_cannot_be_reached_is_named(tmp_path, name, url):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        message = refusal(tmp_path, {name: url.format(closed.getsockname()[1])})
    assert f"cannot be reached at {name}" in message
    assert "hunter2" not in message


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (tmp_path / "shutbox.sqlite3").write_text("Last orders, please. " * 100)
    assert "not a database" in refusal(tmp_path)
    assert (tmp_path / "shutbox.sqlite3").read_text() == "Last orders, please. " * 100


def test_a_database_from_a_later_release_is_refused(tmp_path):
    manage(tmp_path, "migrate", "contenttypes")
    with closing(sqlite3.connect(tmp_path / "shutbox.sqlite3")) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (NULL, 'games', '9999_future', '2100-01-01')")
    assert "later release" in refusal(tmp_path)


def test_an_upgrade_first_takes_a_copy_that_later_releases_can_restore(start_server, tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    manage(old, "migrate", "auth", "0003")
    with closing(sqlite3.connect(old / "shutbox.sqlite3")) as database, database:
        database.execute("INSERT INTO auth_group (name) VALUES ('regulars')")
    assert "earlier release" in run_shutbox("audit", "--data-dir", old).stderr

    start_server(data_dir=old).restart()
    (copy,) = old.glob("before-upgrade.*")

    assert run_shutbox("restore", copy, "--data-dir", new).returncode == 0
    manage(new, "migrate", "--check")
    with closing(sqlite3.connect(new / "shutbox.sqlite3")) as database:
        assert database.execute("SELECT name FROM auth_group").fetchall() == [("regulars",)]


def test_probes_are_answered_under_any_host_name_and_pages_are_not(start_server):
    server, platform = start_server(SHUTBOX_PUBLIC_URL="https://pub.test"), {"Host": "healthcheck.example"}
    statuses = [
        fetch(server, path, headers=platform).status for path in ("/healthz", "/livez", "/api/v1/odds")
    ]
    assert statuses == [200, 200, 400]
