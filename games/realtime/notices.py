"""For clients that do not follow moves, such as the book's pages: notice of something new to fetch."""

import asyncio

from games.book import edition
from games.protocol import frames
from games.realtime.clients.hub import Hub
from games.storage.store import Commit
from games.tables.live import LiveTable

# Jitter: each client fetches at a random moment within the spread, which caps the total at 50 a second.
SPREAD_MS_EACH = 20


class Notices:
    """Throttles notices to one for each spread. The last change is always sent."""

    def __init__(self, hub: Hub, live: LiveTable) -> None:
        self._hub, self._live = hub, live
        self._told = self._latest = live.stored.version
        self._resting = False

    def frame(self) -> bytes:
        spread = SPREAD_MS_EACH * self._hub.readers
        return frames.encode(
            {"type": "changed", "version": self._told, "code": self._live.table.code, "spread": spread}
        )

    def since(self, version: int | None) -> list[bytes]:
        """What a polling client has missed."""
        return [self.frame()] if version is None or version < self._told else []

    def committed(self, commit: Commit) -> None:
        types = {event.type for event in commit.events}
        if "forgotten" in types:
            edition.discard(self._live.id)
        if edition.is_news(types):
            self._latest = commit.version
            if not self._resting:
                self._tell()

    def _tell(self) -> None:
        self._resting = self._latest > self._told and self._hub.readers > 0
        self._told = self._latest
        if self._resting:
            self._hub.tell_readers(self.frame())
            asyncio.get_running_loop().call_later(SPREAD_MS_EACH * self._hub.readers / 1000, self._tell)
