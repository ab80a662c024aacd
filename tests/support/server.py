"""The real `shutbox serve`, in a process of its own."""

import http.client
import subprocess
import sys
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.processes import PATIENCE, ROOT, Program, clean_environment

SHUTBOX = (sys.executable, "-m", "shutbox")
DATABASE = "shutbox.sqlite3"
SHARED_SECRET = "a secret for the tests, which several servers share: 0123456789"


def run_shutbox(*words, env=None, program=SHUTBOX, **options):
    """Run a command to its end. Give it `--data-dir` if it uses the database."""
    return subprocess.run(
        [*program, *map(str, words)],
        env=clean_environment(**(env or {})),
        capture_output=True,
        text=True,
        timeout=PATIENCE * 2,
        check=False,
        **options,
    )


@cache
def _migrated_database():
    with TemporaryDirectory() as folder:
        manage = (sys.executable, ROOT / "manage.py")
        run_shutbox("migrate", env={"SHUTBOX_DATA_DIR": folder}, program=manage).check_returncode()
        return Path(folder, DATABASE).read_bytes()


def shared_env(database_url, redis):
    """The settings with which several servers serve the same tables."""
    return {"DATABASE_URL": database_url, "REDIS_URL": redis.url, "SHUTBOX_SECRET_KEY": SHARED_SECRET}


class Server(Program):
    """Rate limits and backups are off unless `env` turns them on. A change counts from the next start."""

    def __init__(self, folder, env=None, *, data_dir=None, port=None, host="127.0.0.1", program=SHUTBOX):
        super().__init__(folder, port)
        self.data_dir = Path(data_dir or self.folder / "data")
        self.env = {"SHUTBOX_RATE_LIMITS": "off", "SHUTBOX_BACKUP_EVERY": "0"} | (env or {})
        self.host = host
        self.program = program

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def ws_url(self):
        return f"ws://127.0.0.1:{self.port}"

    @property
    def pub_url(self):
        """For the browser: plain http under a name, without the favours that browsers do for loopback."""
        return f"http://pub.test:{self.port}"

    def run(self, *words, **options):
        """Run another subcommand, such as `audit`, on this server's data."""
        return run_shutbox(*words, "--data-dir", self.data_dir, env=self.env, program=self.program, **options)

    def migrated(self):
        """Spare it a third of its first start, unless it was given a database or a program of its own."""
        if self.data_dir.parent == self.folder and self.program == SHUTBOX and "DATABASE_URL" not in self.env:
            self.data_dir.mkdir(mode=0o700)
            (self.data_dir / DATABASE).write_bytes(_migrated_database())
        return self

    def command(self):
        address = ["--host", self.host, "--port", str(self.port)]
        return [*self.program, "serve", *address, "--data-dir", self.data_dir]

    def popen_options(self):
        return {"env": clean_environment(**self.env)}

    def answers(self):
        try:
            with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=10)) as connection:
                connection.request("GET", "/healthz")
                return connection.getresponse().status == 200
        except (OSError, http.client.HTTPException):
            return False
