"""Runs a program until standard input closes: `python tether.py PROGRAM ARGUMENT...`.

The server holds the other end of that pipe, so the program ends however the server does, by `kill -9` too.
"""

import os
import subprocess
import sys
from contextlib import suppress
from threading import Thread

import psutil

GRACE_SECONDS = 1


def _end_with_input(ending: list[psutil.Process]) -> None:
    os.read(sys.stdin.fileno(), 1)  # Unbuffered, since Python cannot exit while a thread holds stdin's lock.
    ending += psutil.Process().children(recursive=True)
    for process in ending:
        with suppress(psutil.NoSuchProcess):
            process.terminate()
    for process in psutil.wait_procs(ending, GRACE_SECONDS)[1]:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def main() -> None:
    program = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)  # noqa: S603
    ending: list[psutil.Process] = []
    watcher = Thread(target=_end_with_input, args=[ending], daemon=True)
    watcher.start()
    program.wait()
    if ending:  # Its own children may outlive it.
        watcher.join()


if __name__ == "__main__":
    main()
