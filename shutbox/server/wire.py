"""The short way out for frames that are already encoded: one write to each socket for a pass of the loop."""

import asyncio
import struct
from collections import deque
from functools import lru_cache
from typing import TYPE_CHECKING

from daphne.ws_protocol import WebSocketProtocol

if TYPE_CHECKING:
    from shutbox.server.websocket import Socket

OPEN = WebSocketProtocol.STATE_OPEN
FINAL_TEXT = 0x81
MAX_HELD_BYTES = 256 * 1024
CROWD = 48  # A crowd's sockets are written to so many at a time, and everyone else's go between.


@lru_cache(maxsize=2048)
def text_header(size: int) -> bytes:
    if size < 126:
        return bytes([FINAL_TEXT, size])
    if size < 65536:
        return struct.pack("!BBH", FINAL_TEXT, 126, size)
    return struct.pack("!BBQ", FINAL_TEXT, 127, size)


class Wire:
    """What the application holds of a socket: `scope["extensions"]["shutbox.wire"]`."""

    __slots__ = ("_held", "_held_bytes", "_socket")

    def __init__(self, socket: "Socket") -> None:
        self._socket = socket
        self._held: list[bytes] = []
        self._held_bytes = 0

    def send(self, payload: bytes) -> None:
        """Send one text frame. Nothing happens once the socket has closed."""
        if self._socket.state == OPEN:
            if not self._held:
                if not (_due or _backlog):
                    asyncio.get_running_loop().call_soon(_flush_due)
                _due.append(self)
            size = len(payload)
            self._held += text_header(size), payload
            self._held_bytes += size
            if self._held_bytes > MAX_HELD_BYTES:
                self.flush()

    def flush(self) -> None:
        if self._held:
            held, self._held, self._held_bytes = self._held, [], 0
            self._socket.write(b"".join(held))

    def close(self, code: int) -> None:
        if self._socket.state == OPEN:
            self._socket.sendCloseFrame(code=code)


_due: list[Wire] = []
_backlog: deque[Wire] = deque()


def _flush_due() -> None:
    wires = _due[:CROWD]
    _backlog.extend(_due[CROWD:])
    _due.clear()
    wires += [_backlog.popleft() for _ in range(min(CROWD, len(_backlog)))]
    if _backlog:
        asyncio.get_running_loop().call_soon(_flush_due)
    for wire in wires:
        wire.flush()
