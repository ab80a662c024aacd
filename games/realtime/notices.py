"""For clients that do not follow moves, such as the book's pages: notice of something new to fetch."""

import asyncio
from collections.abc import Callable

from games.book.edition import is_news
from games.protocol import frames
from games.realtime.clients.hub import Hub
from games.storage.store import Commit

# Each client fetches at a random moment within the spread, so together they ask 50 times a second at most.
SPREAD_MS_EACH = 20


class Notices:
    """Sends at most one in each spread. The last change is always told."""

    def __init__(self, hub: Hub, version: int, code: Callable[[], str]) -> None:
        self._hub, self._code = hub, code
        self.told = self._latest = version
        self._resting = False

    def frame(self) -> bytes:
        spread = SPREAD_MS_EACH * self._hub.readers
        return frames.encode(
            {"type": "changed", "version": self.told, "code": self._code(), "spread": spread}
        )

    def committed(self, commit: Commit) -> None:
        if is_news(event.type for event in commit.events):
            self._latest = commit.version
            if not self._resting:
                self._tell()

    def _tell(self) -> None:
        self._resting = self._latest > self.told and self._hub.readers > 0
        self.told = self._latest
        if self._resting:
            self._hub.tell_readers(self.frame())
            asyncio.get_running_loop().call_later(SPREAD_MS_EACH * self._hub.readers / 1000, self._tell)
