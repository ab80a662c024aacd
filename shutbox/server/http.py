"""One HTTP request, with a bound on its body. Twisted would spool any amount to disk before Django looked."""

import asyncio
import io
from contextlib import ExitStack
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest

from games import limits
from games.protocol.errors import RateLimited
from games.web.api.common import refuse_directly
from shutbox.guards import sizes
from shutbox.guards.proxies import resolve_caller

LINGER_SECONDS = 5
TOO_LARGE = "413 Content Too Large"
STALL_SECONDS, DRAIN_SECONDS = 60, 0.05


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
            self._refuse(TOO_LARGE, sizes.large_body(self.limit, self._headers()))
        elif self.limit > sizes.MAX_BODY_BYTES:
            self._count_upload()

    def _count_upload(self) -> None:
        """A file is held in memory from now until it has been answered."""
        scope = {"type": "http", "client": [self.channel.getPeer().host, 0], "headers": self._headers()}
        address, held = limits.address_of(resolve_caller(scope)), ExitStack()
        held.enter_context(limits.UPLOADS.counted(address))
        self.notifyFinish().addBoth(lambda _: held.close())
        try:
            limits.UPLOADS.check(address)
        except RateLimited as refusal:
            self._refuse("429 Too Many Requests", refuse_directly(scope, refusal).content)

    def _headers(self) -> list[tuple[bytes, bytes]]:
        sent = self.requestHeaders.getAllRawHeaders()
        return [(name.lower(), value) for name, values in sent for value in values]

    def handleContentChunk(self, data: bytes) -> None:
        if not self.refused:
            self.content.write(data)
            if self.content.tell() > self.limit:
                self._refuse(TOO_LARGE, sizes.large_body(self.limit, self._headers()))

    def _refuse(self, status: str, body: bytes) -> None:
        """Answer now, but read on for a while: closing on unread data would reset the answer away."""
        self.refused = True
        self.requestHeaders.removeHeader(b"Expect")
        head = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\nConnection: close"
        self.transport.write(f"HTTP/1.1 {status}\r\n{head}\r\n\r\n".encode() + body)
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

    async def drained(self) -> None:
        """Daphne would take a whole download into memory, however slowly it was being read."""
        for _ in range(int(STALL_SECONDS / DRAIN_SECONDS)):
            if self.channel is None or not self.channel._waitingForTransport:
                return
            await asyncio.sleep(DRAIN_SECONDS)
        self.transport.abortConnection()

    def handle_exception(self, exception: BaseException) -> None:
        if self._response_started:  # Part of a file must not pass for all of it.
            self.transport.abortConnection()
        else:
            super().handle_exception(exception)


class Factory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: object) -> object:
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = Request
        return protocol

    def log(self, request: Request) -> None:
        """Twisted's own access log has query strings in it. The server keeps one without."""
