"""Ways for a server or a store to fail, each lasting as long as a `with` block."""

import resource
import signal
from contextlib import contextmanager, suppress

import psutil
import psycopg

from tests.faults import rigged
from tests.support.server import run_shutbox

DISK_FULL = "53100"


@contextmanager
def killed(program):
    program.kill()
    yield
    program.start()


def kill_an_upgrade(server, at):
    """Start the next release in place of a server that is down, and kill it at this statement."""
    flags = ["--host", "127.0.0.1", "--port", server.port, "--data-dir", server.data_dir]
    env = server.env | {"NEXT_RELEASE": "1", "DIE_AT": at}
    upgrade = run_shutbox("serve", *flags, env=env, program=rigged.PROGRAM)
    assert upgrade.returncode == -signal.SIGKILL, upgrade.stderr


@contextmanager
def hung(program):
    """Its connections stay open, and nothing answers on them."""
    parent = psutil.Process(program.process.pid)
    parent.suspend()  # First, so that it starts no child while we list them.
    children = parent.children(recursive=True)
    try:
        _signal_all(children, signal.SIGSTOP)
        yield
    finally:
        _signal_all([*children, parent], signal.SIGCONT)


def _signal_all(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


@contextmanager
def full_disk(server):
    """The kernel refuses the server's every write to a file, its log's too."""
    process = psutil.Process(server.process.pid)
    soft, hard = process.rlimit(resource.RLIMIT_FSIZE)
    process.rlimit(resource.RLIMIT_FSIZE, (0, hard))
    try:
        yield
    finally:
        process.rlimit(resource.RLIMIT_FSIZE, (soft, hard))


@contextmanager
def failing_inserts(server, state, when="true"):
    """Have PostgreSQL answer a write to the log with the error that has this SQLSTATE."""
    with psycopg.connect(server.env["DATABASE_URL"], autocommit=True) as connection:
        connection.execute(
            "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS"
            f" $$ BEGIN RAISE 'made to fail' USING ERRCODE = '{state}'; END $$;"
            " CREATE TRIGGER fail BEFORE INSERT ON games_commit"
            f" FOR EACH ROW WHEN ({when}) EXECUTE FUNCTION fail()"
        )
        try:
            yield connection
        finally:
            connection.execute("DROP FUNCTION fail CASCADE")
