"""One HTTP request, with a bound on its body. Twisted would spool any amount to disk before Django looked."""

import io
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest

from shutbox.guards import sizes

LINGER_SECONDS = 5


class Request(WebRequest):  # type: ignore[misc]
    refused = False

    def __init__(self, *args: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        self.content = io.BytesIO()
        # Twisted tells a request its method and path only once the whole body is in.
        method, target = self.channel._command.decode("latin-1"), self.channel._path.decode("latin-1")
        self.limit = sizes.body_limit(method, target.partition("?")[0])
        if length and length > self.limit:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        if not self.refused:
            self.content.write(data)
            if self.content.tell() > self.limit:
                self._refuse()

    def _refuse(self) -> None:
        """Answer now, but read on for a while: closing on unread data would reset the answer away."""
        self.refused = True
        self.requestHeaders.removeHeader(b"Expect")
        body = sizes.large_body(self.limit)
        head = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\nConnection: close"
        self.transport.write(f"HTTP/1.1 413 Content Too Large\r\n{head}\r\n\r\n".encode() + body)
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
