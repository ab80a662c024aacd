"""One websocket: bounded in both directions, with a short way out for frames that are already encoded."""

import asyncio
import logging
import struct
from typing import Any

from daphne.ws_protocol import WebSocketProtocol
from prometheus_client import Counter

from shutbox.guards.sizes import LARGE_FRAME

logger = logging.getLogger(__name__)

MAX_UNREAD_BYTES = 1024 * 1024
MAX_WAITING_FRAMES = 64
OPEN = WebSocketProtocol.STATE_OPEN
FINAL_TEXT = 0x81
SHORT_HEADERS = [bytes([FINAL_TEXT, size]) for size in range(126)]

CUT_OFF = Counter("shutbox_sockets_cut_off", "Sockets closed because the client was not reading.")


def text_frame(payload: bytes) -> bytes:
    size = len(payload)
    if size < 126:
        return SHORT_HEADERS[size] + payload
    if size < 65536:
        return struct.pack("!BBH", FINAL_TEXT, 126, size) + payload
    return struct.pack("!BBQ", FINAL_TEXT, 127, size) + payload


class Wire:
    """What the application holds of a socket: `scope["extensions"]["shutbox.wire"]`."""

    __slots__ = ("_socket",)

    def __init__(self, socket: "Socket") -> None:
        self._socket = socket

    def send(self, payload: bytes) -> None:
        """Send one text frame. Nothing happens once the socket has closed."""
        if self._socket.state == OPEN:
            self._socket.write(text_frame(payload))

    def close(self, code: int) -> None:
        if self._socket.state == OPEN:
            self._socket.sendCloseFrame(code=code)


class Socket(WebSocketProtocol):  # type: ignore[misc]
    throttled = False

    def write(self, data: bytes) -> None:
        """Twisted would buffer and wait for the loop's next pass, at three times the system calls."""
        transport = self.transport
        if not transport.connected or transport.disconnecting:
            return
        if not (transport.dataBuffer or transport._tempDataLen):
            try:
                sent = transport.socket.send(data)
            except OSError:  # Full or broken: Twisted knows what to do about either.
                sent = 0
            if sent == len(data):
                return
            data = data[sent:]
        if len(transport.dataBuffer) - transport.offset + transport._tempDataLen > MAX_UNREAD_BYTES:
            self._cut_off()
        else:
            transport.write(data)

    def _cut_off(self) -> None:
        if self.state != self.STATE_CLOSED:
            logger.info("Cut off %s, which had stopped reading.", self.peer)
            CUT_OFF.inc()
            self.dropConnection(abort=True)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Pongs and close frames take the same way out, so they keep their order and share the bound."""
        self.write(data)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if not self.throttled:
            self._throttle()

    def _throttle(self) -> None:
        """Stop reading from a client that is far ahead of the application, rather than queue without end."""
        behind = self.state == OPEN and self.application_queue.qsize() > MAX_WAITING_FRAMES
        if behind:
            self.transport.pauseProducing()
            asyncio.get_running_loop().call_later(0.02, self._throttle)
        elif self.throttled:
            self.transport.resumeProducing()
        self.throttled = behind

    def _max_message_size_exceeded(self, *details: Any) -> None:
        if self.state == OPEN:
            self.write(text_frame(LARGE_FRAME.encode()))
            super()._max_message_size_exceeded(*details)

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        if hasattr(self, "server"):  # Daphne has not heard of a socket whose handshake was malformed.
            super().onClose(wasClean, code, reason)
