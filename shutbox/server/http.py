"""One HTTP request, with a bound on its body. Twisted would spool any amount to disk before Django looked."""

import io
import json
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from django.conf import settings

LINGER_SECONDS = 5


def _too_large() -> bytes:
    message = f"A request's body may be at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024} KiB."
    body = json.dumps({"type": "error", "code": "too_large", "message": message})
    head = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\nConnection: close"
    return f"HTTP/1.1 413 Content Too Large\r\n{head}\r\n\r\n{body}".encode()


class Request(WebRequest):  # type: ignore[misc]
    refused = False

    def __init__(self, *args: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        self.content = io.BytesIO()
        if length and length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        if self.refused:
            return
        if self.content.tell() + len(data) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse()
        else:
            self.content.write(data)

    def _refuse(self) -> None:
        """Answer now, but read on for a while: closing on unread data would reset the answer away."""
        self.refused = True
        self.requestHeaders.removeHeader(b"Expect")
        self.transport.write(_too_large())
        self.channel.callLater(LINGER_SECONDS, self.transport.abortConnection)

    def process(self) -> None:
        channel = self.channel
        if self.refused:
            channel.loseConnection()
            return
        super().process()
        if self.transport is None and channel.transport.producer is channel:
            # It has become a websocket. This lets go of the HTTP objects, which Daphne keeps for its life.
            channel.transport.unregisterProducer()


class Factory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: object) -> object:
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = Request
        return protocol

    def log(self, request: Request) -> None:
        """Twisted's own access log has query strings in it. The server keeps one without."""
