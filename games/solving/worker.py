"""A worker process: `python -m games.solving.worker NICENESS`.

It reads pickled `(task, arguments)` from the server that started it and writes back `(ok, answer)`.
A task names a function, as "module:function".
"""

import os
import pickle
import sys
import threading
import traceback
from pkgutil import resolve_name
from queue import SimpleQueue
from typing import Any

from games.engine.errors import Refusal
from games.solver.plans.problems import Unsolved


def _listen(requests: SimpleQueue[Any]) -> None:
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))  # noqa: S301 - Only our parent holds the pipe.
    except EOFError:
        os._exit(0)  # The server has gone, however it went. Leave even in the middle of a solve.
    finally:
        os._exit(1)


def _answer(task: str, arguments: tuple[object, ...]) -> tuple[bool, object]:
    try:
        return True, resolve_name(task)(*arguments)
    except (Refusal, Unsolved) as error:
        return False, error
    except Exception:
        return False, RuntimeError(traceback.format_exc())


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(int(sys.argv[1]))
    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=[requests], daemon=True).start()
    try:
        while True:
            pickle.dump(_answer(*requests.get()), sys.stdout.buffer)
            sys.stdout.buffer.flush()
    except BrokenPipeError:
        os._exit(0)


if __name__ == "__main__":
    main()
