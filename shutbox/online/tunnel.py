"""A tunnel's life: opened, opened again whenever it dies, and closed with the server."""

import logging
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock, Thread, Timer

from shutbox.online.services import Service
from shutbox.operations.errors import CannotProceed

logger = logging.getLogger(__name__)

OPEN_WITHIN_SECONDS = 45
CLOSE_WITHIN_SECONDS = 3
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 1, 30
TETHER = Path(__file__).with_name("tether.py")


class Tunnel:
    def __init__(self, service: Service, target: str) -> None:
        self.service = service
        self.url = ""
        self._target = target
        self._process: subprocess.Popen[str] | None = None
        self._closed = Event()
        self._starting = Lock()  # So that no program starts after `close`.

    def open(self) -> None:
        """Start the program, and wait for its address."""
        process, output = self._start(self.service.command(self._target)), ""
        assert process.stdout is not None
        overdue = Timer(OPEN_WITHIN_SECONDS, _end, [process])
        overdue.start()
        try:
            for line in process.stdout:
                output += line
                if url := self.service.address(output):
                    self.url = url.lower()
                    return
            raise self.service.failure(output)
        except BaseException:
            _end(process)
            raise
        finally:
            overdue.cancel()

    def keep_open(self, moved: Callable[[], None]) -> None:
        """Watch it from a thread, which calls `moved` if it comes back under another address."""
        Thread(target=self._watch, args=[moved], name="shutbox-tunnel", daemon=True).start()

    def close(self) -> None:
        with self._starting:
            self._closed.set()
        if self._process:
            _end(self._process)

    def _start(self, command: list[str]) -> subprocess.Popen[str]:
        with self._starting:
            if self._closed.is_set():
                raise CannotProceed("The server is stopping.")
            self._process = subprocess.Popen(  # noqa: S603
                [sys.executable, "-P", TETHER, *command],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                start_new_session=True,  # Ctrl-C is for the server, which needs the tunnel to say goodbye.
            )
            return self._process

    def _watch(self, moved: Callable[[], None]) -> None:
        while self._wait_for_its_end():
            logger.warning("The tunnel has stopped, so it is being opened again.")
            before = self.url
            if not self._reopen():
                return
            logger.info("The tunnel is open again.")
            if self.url != before:
                moved()

    def _wait_for_its_end(self) -> bool:
        """False if it was closed on purpose."""
        assert self._process is not None
        assert self._process.stdout is not None
        for line in self._process.stdout:  # A program whose pipe is full stops.
            logger.debug("%s: %s", self.service.program, line.rstrip())
        _end(self._process)
        return not self._closed.is_set()

    def _reopen(self) -> bool:
        pause, told = FIRST_PAUSE_SECONDS, False
        while not self._closed.wait(pause):
            try:
                self.open()
            except (CannotProceed, OSError) as failure:
                if not (told or self._closed.is_set()):
                    logger.warning("%s Shutbox will keep trying.", failure)
                pause, told = min(2 * pause, LONGEST_PAUSE_SECONDS), True
            else:
                return True
        return False


def _end(process: subprocess.Popen[str]) -> None:
    assert process.stdin is not None
    process.stdin.close()
    with suppress(subprocess.TimeoutExpired):
        process.wait(CLOSE_WITHIN_SECONDS)
