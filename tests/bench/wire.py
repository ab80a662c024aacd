"""The least HTTP and websocket client that will do, since it shares the machine with the server."""

import asyncio
import json
import re
import struct
from contextvars import ContextVar

from tests.support.processes import PATIENCE

HOST = "127.0.0.1"
SOURCE = ContextVar("source", default=HOST)  # The loopback address from which we call.
VERSION = re.compile(rb'"version":(\d+)')
TEXT, CLOSE, PING, PONG = 0x81, 0x88, 0x89, 0x8A
MASK = bytes(4)  # Zeros spare us the masking. The server unmasks all the same.
UPGRADE = (
    "GET {path} HTTP/1.1\r\nHost: {host}:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: c2h1dGJveC1iZW5jaC0xNg==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


async def exchange(port, path, body=None, token=None, headers=None):
    """An answer's status and body. A body makes it a POST."""
    data = b"" if body is None else json.dumps(body, ensure_ascii=False).encode()
    head = [
        f"{'GET' if body is None else 'POST'} {path} HTTP/1.0",
        f"Host: {HOST}:{port}",
        "Content-Type: application/json",
        f"Content-Length: {len(data)}",
        *([f"Authorization: Bearer {token}"] if token else []),
        *(f"{name}: {value}" for name, value in (headers or {}).items()),
    ]
    async with asyncio.timeout(PATIENCE):
        reader, writer = await asyncio.open_connection(HOST, port, local_addr=(SOURCE.get(), 0))
        writer.write("\r\n".join(head).encode() + b"\r\n\r\n" + data)
        answer = await reader.read()
        writer.close()
    return int(answer[9:12] or 0), answer.partition(b"\r\n\r\n")[2]


async def fetch(port, path, body=None, token=None, headers=None):
    """The text of a successful answer."""
    status, answer = await exchange(port, path, body, token, headers)
    if status // 100 != 2:
        raise RuntimeError(f"{path} answered {status}: {answer[:1000]}")
    return answer.decode()


async def call(port, path, body=None, token=None, headers=None):
    return json.loads(await fetch(port, path, body, token, headers))


async def in_parallel(work, items, at_once=16):
    """Few enough at once for stock Daphne's backlog of 50."""
    room = asyncio.Semaphore(at_once)

    async def one(item):
        async with room:
            return await work(item)

    return await asyncio.gather(*map(one, items))


class Poller(asyncio.Protocol):
    """A watcher on the HTTP fallback, who asks again on the same connection as soon as it is answered."""

    def __init__(self, path):
        self.answers = 0
        self._path, self._after, self._unread = path, "", b""

    @classmethod
    async def open(cls, port, code):
        path = f"/api/v1/tables/{code}/updates?patches=true"
        return (await asyncio.get_running_loop().create_connection(lambda: cls(path), HOST, port))[1]

    def close(self):
        self.transport.abort()

    def connection_made(self, transport):
        self.transport = transport
        self._ask()

    def _ask(self):
        self.transport.write(f"GET {self._path}{self._after} HTTP/1.1\r\nHost: {HOST}\r\n\r\n".encode())

    def data_received(self, data):
        self._unread += data
        if self._unread.endswith(b"}]}"):
            if versions := VERSION.findall(self._unread):
                self._after = f"&after={int(versions[-1])}"
            self.answers, self._unread = self.answers + 1, b""
            self._ask()


class Socket(asyncio.Protocol):
    """Keeps frames for `until`, unless `on_frame` is replaced."""

    def __init__(self):
        self._inbox = asyncio.Queue()
        self._unread = b""
        self._upgraded = False
        self.on_frame = self._inbox.put_nowait
        self.lost = False

    @classmethod
    async def open(cls, port, path):
        loop = asyncio.get_running_loop()
        _, socket = await loop.create_connection(cls, HOST, port, local_addr=(SOURCE.get(), 0))
        socket.transport.write(UPGRADE.format(path=path, host=HOST, port=port).encode())
        await socket.until(b"HTTP/1.1 101")
        return socket

    async def until(self, start):
        """The next frame that starts with these bytes."""
        async with asyncio.timeout(PATIENCE):
            while not (frame := await self._inbox.get()).startswith(start):
                if frame.startswith((b'{"type":"error"', b"HTTP/", b"closed")):
                    raise RuntimeError(f"Waited for {start}, but got {frame}.")
        return frame

    def send(self, payload, kind=TEXT):
        size = len(payload)
        head = bytes((kind, 0x80 | size)) if size < 126 else struct.pack("!BBH", kind, 0xFE, size)
        self.transport.write(head + MASK + payload)

    def close(self):
        self.transport.abort()

    def connection_made(self, transport):
        self.transport = transport

    def connection_lost(self, error):
        self.lost = True
        self._inbox.put_nowait(b"closed")

    def data_received(self, data):
        data = self._unread + data
        if not self._upgraded and b"\r\n\r\n" in data:
            head, _, data = data.partition(b"\r\n\r\n")
            self._upgraded = True
            self._inbox.put_nowait(head)
        self._unread = data[self._read_frames(data) :] if self._upgraded else data

    def _read_frames(self, data):
        at, end = 0, len(data)
        while end - at >= 2:
            size, start = data[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > end:
                break
            kind, payload, at = data[at], data[start : start + size], start + size
            if kind == PING:
                self.send(payload, PONG)
            elif kind == CLOSE:
                self.close()
            elif payload == b"2":  # Socket.IO has a ping of its own.
                self.send(b"3")
            else:
                self.on_frame(payload)
        return at
