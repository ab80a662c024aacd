"""The server's end of one worker process."""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import games

_ONE_THREAD = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class WorkerDied(Exception):
    pass


class Worker:
    """Not a pool from `multiprocessing`, loky or pebble, whose workers outlive a `kill -9`."""

    def __init__(self, niceness: int) -> None:
        self._process = subprocess.Popen(  # noqa: S603 - Our own interpreter and module.
            [sys.executable, "-m", "games.solving.worker", str(niceness)],
            cwd=Path(games.__file__).parents[1],  # So that it runs this copy of the code.
            env=os.environ | dict.fromkeys(_ONE_THREAD, "1"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            process_group=0,  # Ctrl-C is for the server.
        )

    def call(self, task: str, arguments: tuple[object, ...]) -> tuple[bool, Any]:
        """Blocks until the answer, or the error in its place, has come back."""
        requests, answers = self._process.stdin, self._process.stdout
        assert requests is not None
        assert answers is not None
        try:
            pickle.dump((task, arguments), requests)
            requests.flush()
            ok, answer = pickle.load(answers)  # noqa: S301 - From our own child.
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise WorkerDied from error
        return ok, answer

    def kill(self) -> None:
        """Safe from any thread."""
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        self.kill()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()
