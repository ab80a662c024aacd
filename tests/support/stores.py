"""A real PostgreSQL and a real Redis."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.support.processes import Program, find_program


class Redis(Program):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def command(self):
        program = find_program("redis-server", "valkey-server")
        return [program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self):
        try:
            with socket.create_connection(("127.0.0.1", self.port), timeout=2) as connection:
                connection.sendall(b"PING\r\n")
                return connection.recv(16).startswith(b"+PONG")
        except OSError:
            return False


class Postgres(Program):
    """Keeps its files in a folder of its own, because as root it has to run as another user."""

    stop_signal = signal.SIGINT  # On SIGTERM it would wait for its clients to leave.

    def __init__(self, port=None, *, durable=True):
        self._flags = [] if durable else ["-c", "fsync=off"]
        installed = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self._programs = Path(find_program("initdb", also_in=installed)).resolve().parent
        self._numbers = itertools.count(1)
        super().__init__(tempfile.mkdtemp(prefix="shutbox-postgres-"), port)
        if user := self.popen_options().get("user"):
            shutil.chown(self.folder, user)
        options = ["--username=shutbox", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        initdb = [self._programs / "initdb", *options, "data"]
        subprocess.run(initdb, cwd=self.folder, check=True, capture_output=True, **self.popen_options())

    @property
    def url(self):
        return f"postgres://shutbox@127.0.0.1:{self.port}/postgres"

    def create_database(self):
        """The URL of a new, empty database."""
        name = f"shutbox_{next(self._numbers)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url.removesuffix("postgres") + name

    def popen_options(self):
        return {"user": "nobody"} if os.geteuid() == 0 else {}

    def command(self):
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [self._programs / "postgres", "-D", "data", *address, *self._flags]

    def answers(self):
        try:
            psycopg.connect(self.url, connect_timeout=2).close()
        except psycopg.OperationalError:
            return False
        return True

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)
