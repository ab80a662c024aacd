"""What every program that the tests start has in common."""

import atexit
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 60
# Below the range that the kernel lends to outgoing connections, so that no client can take a port
# while its server restarts. Each process starts at its own place in it.
PORTS = range(10_000, 21_000)
_ports = (PORTS[(os.getpid() * 251 + step) % len(PORTS)] for step in range(len(PORTS)))
_claims = ExitStack()
atexit.register(_claims.close)


def free_port():
    """A port that no other test process will take, even while nothing listens on it."""
    for port in _ports:
        with suppress(OSError):
            # The claim is a UDP port, which the kernel frees however we end. Caddy needs the port's own.
            claim = _claims.enter_context(socket.socket(type=socket.SOCK_DGRAM))
            claim.bind(("127.0.0.1", port + len(PORTS)))
            socket.create_server(("127.0.0.1", port)).close()
            return port
    raise RuntimeError("No port is free.")


def wait_until(condition, what="the condition", timeout=PATIENCE):
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout} s for {what}.")
        time.sleep(0.03)
    return value


def find_program(*names, also_in=()):
    """The path of the first of `names` that is installed. Without one, the test is skipped."""
    path = os.pathsep.join([os.environ.get("PATH", ""), *map(str, also_in)])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    return pytest.skip(f"{names[0]} is not installed")


def clean_environment(**extra):
    """This process's environment without the developer's own Shutbox settings."""
    ours = ("SHUTBOX_", "DATABASE_URL", "REDIS_URL", "DJANGO_")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)} | extra


class Program:
    """A server on a loopback port, which comes back on the same port after `stop()` or `kill()`."""

    stop_signal = signal.SIGTERM

    def __init__(self, folder, port=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = port or free_port()
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.close()

    def command(self):
        raise NotImplementedError

    def answers(self):
        raise NotImplementedError

    def popen_options(self):
        return {}

    @property
    def log(self):
        """All that it has printed, over all its starts."""
        return self._log_path.read_text(errors="replace")

    @property
    def _log_path(self):
        return self.folder / f"{type(self).__name__.lower()}-{self.port}.log"

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def start(self, wait=True):
        if not self.running:
            options = {"cwd": self.folder, "stdin": subprocess.DEVNULL} | self.popen_options()
            with self._log_path.open("ab") as log:
                self.process = subprocess.Popen(self.command(), stdout=log, stderr=log, **options)
        return self.wait_until_ready() if wait else self

    def wait_until_ready(self):
        try:
            wait_until(lambda: not self.running or self.answers(), f"{type(self).__name__} to start")
        except TimeoutError:
            self.kill()
        if not self.running:
            raise RuntimeError(f"{type(self).__name__} did not start:\n{self.log}")
        return self

    def stop(self, signal_number=None):
        """Ask it to stop, and return its exit code."""
        if self.running:
            self.process.send_signal(signal_number or self.stop_signal)
            try:
                self.process.wait(PATIENCE)
            finally:
                self.kill()
        return self.process and self.process.returncode

    def kill(self):
        """`kill -9`, of its children too."""
        if not self.running:
            return
        parent = psutil.Process(self.process.pid)
        parent.suspend()  # So that it starts no child while we list them.
        children = parent.children(recursive=True)
        for process in [*children, parent]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        wait_until(lambda: not any(map(_alive, children)), "its children to die")

    def restart(self):
        self.stop()
        return self.start()

    def close(self):
        self.stop()


def _alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
