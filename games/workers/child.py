"""A worker process: `python -m games.workers.child NICENESS`.

It writes its process id, then reads pickled `(task, arguments)` and answers each with `(ok, answer)`.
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
from games.workers.errors import Crashed, OutOfMemory


def _listen(requests: SimpleQueue[Any]) -> None:
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))  # noqa: S301 - Only our parent holds the pipe.
    except EOFError:
        os._exit(0)  # The server has gone, however it went. Leave even in the middle of a job.
    finally:
        os._exit(1)


def _answer(task: str, arguments: tuple[object, ...]) -> bytes:
    try:
        return pickle.dumps((True, resolve_name(task)(*arguments)))
    except Refusal as refusal:
        return pickle.dumps((False, refusal))
    except MemoryError:
        return pickle.dumps((False, OutOfMemory()))
    except BaseException:  # A panic in a Rust library is no `Exception`.
        return pickle.dumps((False, Crashed(traceback.format_exc())))


def main() -> None:
    if sys.platform != "win32":
        os.nice(int(sys.argv[1]))
    answers, sys.stdout = sys.stdout.buffer, sys.stderr  # A task's `print` must not corrupt the pipe.
    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=[requests], daemon=True).start()
    answer = pickle.dumps(os.getpid())
    try:
        while True:
            answers.write(answer)
            answers.flush()
            answer = _answer(*requests.get())
    except BrokenPipeError:
        os._exit(0)


if __name__ == "__main__":
    main()
