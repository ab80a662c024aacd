"""The ways in which encoded frames reach a client."""

import asyncio
from enum import IntEnum
from typing import Protocol

from asgiref.typing import ASGISendCallable, ASGISendEvent

from games.realtime.tasks import spawn

MAX_QUEUED_FRAMES = 1000


class Close(IntEnum):
    """Daphne refuses most standard close codes, so these echo HTTP's."""

    UNAUTHORIZED = 4401
    LOCKED = 4403
    UNKNOWN_TABLE = 4404
    NO_HELLO = 4408
    TOO_MUCH = 4429
    UNAVAILABLE = 4503


class Outlet(Protocol):
    """Neither call waits, so one slow client never holds up a table."""

    def send(self, payload: bytes) -> None: ...

    def close(self, code: int) -> None: ...


class AsgiOutlet:
    """For servers without the direct wire that `shutbox serve` gives each socket."""

    def __init__(self, send: ASGISendCallable) -> None:
        self._send = send
        self._queue: list[ASGISendEvent] = []
        self._closed = False

    def send(self, payload: bytes) -> None:
        if len(self._queue) >= MAX_QUEUED_FRAMES:
            self.close(Close.TOO_MUCH)
        # The type wants `"bytes": None` as well, which ASGI does not and Channels' test client refuses.
        self._add({"type": "websocket.send", "text": payload.decode()})  # type: ignore[arg-type]

    def close(self, code: int) -> None:
        self._add({"type": "websocket.close", "code": int(code), "reason": None})
        self._closed = True

    def _add(self, message: ASGISendEvent) -> None:
        if self._closed:
            return
        self._queue.append(message)
        if len(self._queue) == 1:
            spawn(self._drain())

    async def _drain(self) -> None:
        while self._queue:
            await self._send(self._queue[0])
            del self._queue[0]


class Mailbox:
    """Holds frames for an HTTP request that is waiting for news."""

    def __init__(self) -> None:
        self.frames: list[bytes] = []
        self.closed_with: int | None = None
        self._filled = asyncio.Event()

    def send(self, payload: bytes) -> None:
        self.frames.append(payload)
        self._filled.set()

    def close(self, code: int) -> None:
        self.closed_with = code
        self._filled.set()

    async def wait(self, seconds: float) -> None:
        give_up = asyncio.get_running_loop().call_later(seconds, self._filled.set)
        try:
            await self._filled.wait()
        finally:
            give_up.cancel()
