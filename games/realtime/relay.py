"""News for other processes, through Channels' Redis layer.

It carries only version numbers, presence and reactions. A process reads the moves themselves from the
database, so a message that Redis loses costs a moment and nothing more.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from channels.layers import get_channel_layer
from redis import RedisError

from games.realtime.presence import REPORT_LIFE_SECONDS, Headcount
from games.realtime.tasks import spawn

logger = logging.getLogger(__name__)

GROUP = "tables"
GATHER_SECONDS = 0.01
PATIENCE_SECONDS = 2


@dataclass(slots=True)
class News:
    process: str
    versions: dict[str, int] = field(default_factory=dict)
    heads: dict[str, tuple[list[str], int]] = field(default_factory=dict)
    frames: list[tuple[str, bytes]] = field(default_factory=list)


class Relay:
    """Does nothing when there is no Redis, and so no other process."""

    def __init__(self, receive: Callable[[News], None]) -> None:
        self._layer: Any = get_channel_layer()
        self._receive = receive
        self._process = secrets.token_hex(6)
        self._news: News | None = None
        self._failed_at: float | None = None
        self._sending = False
        self._listening = spawn(self._listen()) if self.shared else None

    @property
    def shared(self) -> bool:
        return self._layer is not None

    @property
    def healthy(self) -> bool:
        return self._failed_at is None or time.monotonic() - self._failed_at > REPORT_LIFE_SECONDS

    def share_version(self, table_id: str, version: int) -> None:
        if self.shared:
            self._gathering().versions[table_id] = version

    def share_heads(self, table_id: str, heads: Headcount) -> None:
        if self.shared:
            self._gathering().heads[table_id] = list(heads.players), heads.watchers

    def share_frame(self, table_id: str, frame: bytes) -> None:
        if self.shared:
            self._gathering().frames.append((table_id, frame))

    def close(self) -> None:
        if self._listening:
            self._listening.cancel()

    def _gathering(self) -> News:
        if self._news is None:
            self._news = News(self._process)
            if not self._sending:
                self._sending = True
                spawn(self._send())
        return self._news

    async def _send(self) -> None:
        try:
            while news := self._news:
                self._news = None
                await self._publish(news)
                await asyncio.sleep(GATHER_SECONDS)
        finally:
            self._sending = False

    async def _publish(self, news: News) -> None:
        message = {"type": "news", "news": [news.process, news.versions, news.heads, news.frames]}
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._layer.group_send(GROUP, message)
        except (RedisError, OSError) as error:
            self._failed(error)

    async def _listen(self) -> None:
        while True:
            try:
                channel = await self._layer.new_channel()
                await self._layer.group_add(GROUP, channel)
                while True:
                    news = News(*(await self._layer.receive(channel))["news"])
                    if news.process != self._process:
                        self._receive(news)
            except (RedisError, OSError) as error:
                self._failed(error)
                await asyncio.sleep(1)

    def _failed(self, error: Exception) -> None:
        if self.healthy:
            logger.warning("Redis is away, so other servers' moves will show a little late: %r", error)
        self._failed_at = time.monotonic()
