"""The server's end of one worker process, and the watchdog that holds it to its time and memory."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

import games
from games.workers.errors import Crashed, OutOfMemory, TimedOut, WorkerFailed

WATCH_SECONDS = 0.05
_ONE_THREAD = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class Worker:
    """Not a pool from `multiprocessing`, loky or pebble, whose workers outlive a `kill -9`."""

    def __init__(self, niceness: int, seconds: float, megabytes: int) -> None:
        self._seconds, self._most_bytes = seconds, megabytes << 20
        self._deadline = 0.0
        self._resident = 0
        self._killed_for: WorkerFailed | None = None
        self._interpreter: psutil.Process | None = None
        self._process = subprocess.Popen(  # noqa: S603 - Our own interpreter and module.
            [sys.executable, "-m", "games.workers.child", str(niceness)],
            cwd=Path(games.__file__).parents[1],  # So that it runs this copy of the code.
            env=os.environ | dict.fromkeys(_ONE_THREAD, "1"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            process_group=0,  # Ctrl-C is for the server.
        )

    @property
    def reusable(self) -> bool:
        """A worker that has grown is replaced, so that no job is killed for what an earlier one left."""
        return self._killed_for is None and self._resident < self._most_bytes / 2

    def call(self, task: str, arguments: tuple[object, ...]) -> tuple[bool, Any]:
        """Block for the answer, or the function's error. Raises `WorkerFailed` if the process ends first."""
        requests, answers = self._process.stdin, self._process.stdout
        assert requests is not None
        assert answers is not None
        self._deadline = time.monotonic() + self._seconds
        try:
            with _watchdog.watching(self):
                # The child gives its own id, because on Windows `sys.executable` may be only a launcher.
                self._interpreter = self._interpreter or psutil.Process(pickle.load(answers))  # noqa: S301
                pickle.dump((task, arguments), requests)
                requests.flush()
                ok, answer = pickle.load(answers)  # noqa: S301 - From our own child.
        except (OSError, EOFError, pickle.UnpicklingError, psutil.Error) as error:
            raise self._killed_for or Crashed("The worker process died.") from error
        return ok, answer

    def enforce_limits(self) -> None:
        """Memory is watched from outside, because `setrlimit` does not cap it on macOS or Windows."""
        with suppress(psutil.Error):
            self._resident = self._interpreter.memory_info().rss if self._interpreter else 0
        if self._resident > self._most_bytes:
            self.kill(OutOfMemory())
        elif time.monotonic() > self._deadline:
            self.kill(TimedOut())

    def kill(self, reason: WorkerFailed | None = None) -> None:
        """Safe from any thread. A call that is under way raises `reason`."""
        self._killed_for = self._killed_for or reason
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        self.kill()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()


class _Watchdog:
    """One thread for all workers, which runs only while one of them has a job."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._busy: set[Worker] = set()
        self._running = False

    @contextmanager
    def watching(self, worker: Worker) -> Iterator[None]:
        with self._lock:
            self._busy.add(worker)
            if not self._running:
                self._running = True
                threading.Thread(target=self._run, name="shutbox-watchdog", daemon=True).start()
        try:
            yield
        finally:
            with self._lock:
                self._busy.remove(worker)

    def _run(self) -> None:
        while True:
            time.sleep(WATCH_SECONDS)
            with self._lock:
                for worker in self._busy:
                    worker.enforce_limits()
                if not self._busy:
                    self._running = False
                    return


_watchdog = _Watchdog()
