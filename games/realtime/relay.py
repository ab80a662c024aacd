"""News between processes. Each table has a Redis channel, heard only by the processes that hold it.

The database stays the truth: a commit is published once it is stored, and any gap is read from there.
"""

import asyncio
import hmac
import logging
import secrets
import time
from collections.abc import Callable

from django.conf import settings
from pydantic_core import from_json, to_json
from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from typing_extensions import TypedDict

from games.engine.events import PlayerId
from games.realtime.presence import REPORT_LIFE_SECONDS
from games.realtime.tasks import spawn

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 2
RETRY_SECONDS = 0.5
CHECK_SECONDS = 10
NAME_BYTES, SIGNATURE_BYTES = 12, 32


class News(TypedDict, total=False):
    version: int  # The sender has reached it.
    commit: tuple[int, str]  # The time and the events of that version.
    heads: tuple[list[PlayerId], int]
    new: bool  # The sender has only just begun to listen, and wants everyone's heads and version.
    frame: str


class Relay:
    """Does nothing when there is no Redis, and so no other process."""

    def __init__(self, receive: Callable[[str, str, News], None], listening: Callable[[str], None]) -> None:
        self._receive = receive
        self._listening = listening
        self._name = secrets.token_hex(NAME_BYTES // 2).encode()
        # Pub/sub ignores Redis's database numbers, so this keeps two sites on one Redis apart.
        self._prefix = f"shutbox:{settings.DATABASES['default']['NAME']}:"
        self._key = f"shutbox.relay:{settings.SECRET_KEY}".encode()
        self._tables: set[str] = set()
        self._unsettled: set[str] = set()  # Followed or dropped since Redis was last told.
        self._outbox: list[tuple[str, News]] = []
        self._due = asyncio.Event()
        self._connected = self._closed = False
        self._failed_at: float | None = None
        self._running = spawn(self._keep_connected()) if settings.REDIS_URL else None

    @property
    def healthy(self) -> bool:
        """Whether what we know of other processes' clients can be relied on."""
        return self._failed_at is None or time.monotonic() - self._failed_at > REPORT_LIFE_SECONDS

    def follow(self, table_id: str) -> None:
        self._tables.add(table_id)
        self._settle_soon(table_id)

    def drop(self, table_id: str) -> None:
        self._tables.discard(table_id)
        self._settle_soon(table_id)

    def publish(self, table_id: str, news: News) -> None:
        if self._connected:
            self._outbox.append((table_id, news))
            self._due.set()

    def close(self) -> None:
        # On Python 3.11, a cancellation that comes as a Redis call completes is lost, so the loops check too.
        self._closed = True
        self._due.set()
        if self._running:
            self._running.cancel()

    def _settle_soon(self, table_id: str) -> None:
        if self._connected:
            self._unsettled.add(table_id)
            self._due.set()

    async def _keep_connected(self) -> None:
        while not self._closed:
            try:
                await self._stay_connected()
            except* (RedisError, OSError) as errors:
                if self._connected or self._failed_at is None:
                    error = errors.exceptions[0]
                    logger.warning(
                        "Redis is away, so other servers' moves will show a little late: %r", error
                    )
                self._failed_at = time.monotonic()
            self._connected = False
            self._outbox.clear()
            await asyncio.sleep(RETRY_SECONDS)

    async def _stay_connected(self) -> None:
        client = Redis.from_url(
            settings.REDIS_URL, health_check_interval=CHECK_SECONDS, socket_keepalive=True
        )
        async with client, client.pubsub() as channels, asyncio.TaskGroup() as tasks:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await channels.subscribe(self._prefix)  # Nothing is sent on it, but it opens the connection.
            self._connected, self._unsettled = True, set(self._tables)
            listening = tasks.create_task(self._listen(channels))
            while not self._closed:
                self._due.clear()
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await self._settle(channels)
                    await self._send(client)
                await self._due.wait()
            listening.cancel()

    async def _settle(self, channels: PubSub) -> None:
        tables, self._unsettled = self._unsettled, set()
        if dropped := tables - self._tables:
            await channels.unsubscribe(*(self._prefix + table_id for table_id in dropped))
        if followed := tables & self._tables:
            await channels.subscribe(*(self._prefix + table_id for table_id in followed))

    async def _send(self, client: Redis) -> None:
        outbox, self._outbox = self._outbox, []
        batch = client.pipeline(transaction=False)
        for table_id, news in outbox:
            body = to_json(news)
            batch.publish(self._prefix + table_id, self._name + self._signature(table_id, body) + body)
        await batch.execute()

    async def _listen(self, channels: PubSub) -> None:
        while not self._closed:
            if message := await channels.get_message(timeout=CHECK_SECONDS):
                table_id = (message["channel"] or b"").decode().removeprefix(self._prefix)
                if message["type"] == "subscribe":
                    self._listening(table_id)
                elif message["type"] == "message" and not message["data"].startswith(self._name):
                    self._hear(table_id, message["data"])

    def _hear(self, table_id: str, data: bytes) -> None:
        start = NAME_BYTES + SIGNATURE_BYTES
        sender, signature, body = data[:NAME_BYTES], data[NAME_BYTES:start], data[start:]
        if hmac.compare_digest(signature, self._signature(table_id, body)):
            try:
                self._receive(table_id, sender.hex(), from_json(body))
            except Exception:
                logger.exception("News of table %s could not be taken in.", table_id)

    def _signature(self, table_id: str, body: bytes) -> bytes:
        """Commits are believed as they are heard, and Redis may be open to more than the database is."""
        return hmac.digest(self._key, table_id.encode() + body, "sha256")
