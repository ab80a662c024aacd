"""Twisted's reactor, with play put first."""

import time
from collections.abc import Callable
from itertools import islice
from typing import Any

from twisted.internet.asyncioreactor import AsyncioSelectorReactor

SHARE_SECONDS, MOST_IN_A_PASS = 0.005, 10
GIVE_WAY_SECONDS, GLANCE_SECONDS = 0.01, 0.001


def share_since(last_pass: float) -> int:
    """How many newcomers to take in this pass. More if the loop was slow, or a busy one would let none in."""
    return min(1 + int((time.monotonic() - last_pass) / SHARE_SECONDS), MOST_IN_A_PASS)


class Reactor(AsyncioSelectorReactor):
    """Requests and handshakes cost more than moves and come in crowds, so they wait in line to be read.

    An open websocket has `goes_first`, and does not.
    """

    def __init__(self, loop: Any) -> None:
        super().__init__(loop)
        self._line: dict[Any, None] = {}
        self.storing: Callable[[], bool] = lambda: False  # If so, the writer needs the interpreter.
        self._served = False  # This pass of the loop has had its share.

    def addReader(self, reader: Any) -> None:
        if reader not in self._readers:
            self._watch(reader)
            self._readers[reader] = reader.fileno()

    def _watch(self, reader: Any) -> None:
        self._asyncioEventloop.add_reader(reader.fileno(), self._readable, reader)

    def _readable(self, reader: Any) -> None:
        if not getattr(reader, "goes_first", False):
            if self._served:
                self._asyncioEventloop.remove_reader(reader.fileno())
                self._line[reader] = None
                return
            self._end_pass()
        self._readOrWrite(reader, True)  # type: ignore[no-untyped-call]

    def _end_pass(self) -> None:
        self._served = True
        self._asyncioEventloop.call_soon(self._serve_line, time.monotonic())

    def _serve_line(self, last_pass: float) -> None:
        if self._line and self.storing() and time.monotonic() - last_pass < GIVE_WAY_SECONDS:
            self._asyncioEventloop.call_later(GLANCE_SECONDS, self._serve_line, last_pass)
            return
        self._served = False
        if self._line:
            self._end_pass()
        for reader in list(islice(self._line, share_since(last_pass))):
            del self._line[reader]
            if reader in self._readers:
                self._watch(reader)
                self._readOrWrite(reader, True)  # type: ignore[no-untyped-call]
