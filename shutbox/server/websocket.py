"""One websocket, bounded in both directions. It counts checks, not seconds, so our delays cost it nothing."""

import asyncio
import logging
from typing import Any

from daphne.ws_protocol import WebSocketProtocol
from prometheus_client import Counter

from shutbox.guards.sizes import large_frame
from shutbox.server.wire import FINAL_TEXT, OPEN, Wire

logger = logging.getLogger(__name__)

MAX_UNREAD_BYTES = 1024 * 1024
MAX_WAITING_FRAMES = 64
CHECK_SECONDS = 2
PING_AFTER_CHECKS, DROP_AFTER_CHECKS = 8, 16
MASKED, HEADER_BYTES = 0x80, 6

CUT_OFF = Counter("shutbox_sockets_cut_off", "Sockets closed because the client was not reading.")


def short_text(data: bytes) -> str | None:
    """The text, if this is exactly one short frame of it, as nearly every command is."""
    size = len(data) - HEADER_BYTES
    if not (0 < size < 126 and data[0] == FINAL_TEXT and data[1] == MASKED | size):
        return None
    mask = (data[2:HEADER_BYTES] * 32)[:size]
    text = (int.from_bytes(data[HEADER_BYTES:]) ^ int.from_bytes(mask)).to_bytes(size)
    return text.decode() if text.isascii() else None


class Socket(WebSocketProtocol):  # type: ignore[misc]
    throttled = False
    silent_checks = 0

    def __init__(self) -> None:
        super().__init__()
        self.wire = Wire(self)

    def dataReceived(self, data: bytes) -> None:
        """Autobahn's parser takes an eighth of a move's time, so it gets only what is not plain."""
        self.silent_checks = 0
        between_frames = self.state == OPEN and not (self.data or self.current_frame or self.inside_message)
        if between_frames and (text := short_text(data)):
            self.application_queue.put_nowait({"type": "websocket.receive", "text": text})
        else:
            super().dataReceived(data)
        if self.state == OPEN and not self.throttled and self.application_queue.qsize() > MAX_WAITING_FRAMES:
            self._throttle()

    def _throttle(self) -> None:
        """Stop reading from a client that is far ahead of the application, rather than queue without end."""
        self.throttled = self.state == OPEN and self.application_queue.qsize() > MAX_WAITING_FRAMES
        if self.throttled:
            self.transport.pauseProducing()
            asyncio.get_running_loop().call_later(0.02, self._throttle)
        else:
            self.transport.resumeProducing()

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
        if self.unread > MAX_UNREAD_BYTES:
            self.cut_off()
        else:
            transport.write(data)

    @property
    def unread(self) -> int:
        transport = self.transport
        return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)

    def cut_off(self) -> None:
        if self.state != self.STATE_CLOSED:
            logger.info("Cut off %s, which had stopped reading.", self.peer)
            CUT_OFF.inc()
            self.dropConnection(abort=True)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Pongs and close frames take the same way out, so they keep their order and share the bound."""
        self.wire.flush()
        self.write(data)

    def check_timeouts(self) -> None:
        self.silent_checks += 1
        if self.silent_checks == PING_AFTER_CHECKS and self.state == OPEN:
            self.sendPing()
        elif self.silent_checks == DROP_AFTER_CHECKS:
            self.dropConnection(abort=True)

    def succeedHandshake(self, result: object) -> None:
        if self.state == self.STATE_CONNECTING:  # Autobahn would reopen a socket that has closed meanwhile.
            self.transport.goes_first = True
            super().succeedHandshake(result)

    def _max_message_size_exceeded(self, *details: Any) -> None:
        if self.state == OPEN:
            self.wire.send(large_frame(self.clean_headers).encode())
            super()._max_message_size_exceeded(*details)

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        if hasattr(self, "server"):  # Daphne has not heard of a socket whose handshake was malformed.
            super().onClose(wasClean, code, reason)
