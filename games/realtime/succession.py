"""Finding an acting host when the host is away, and giving the role back to the owner."""

import time
from collections.abc import Collection
from contextlib import suppress

from django.conf import settings

from games.engine.errors import Refusal
from games.engine.events import PlayerId
from games.engine.table import roles
from games.realtime.tasks import spawn
from games.tables import automatic
from games.tables.live import LiveTable

AWAY_WHILE_PAUSED_SECONDS = 30 * 60


class Succession:
    def __init__(self, live: LiveTable) -> None:
        self._live = live
        self._missed: tuple[PlayerId | None, float] | None = None
        self._known = 0  # How many had joined when the host was last seen.

    def rest(self) -> None:
        self._missed = None

    def heard(self, players: Collection[PlayerId]) -> None:
        table = self._live.table
        if roles.owner_is_due(table, players):
            assert table.owner is not None
            spawn(self._replace(table.host, table.owner))

    def check(self, present: Collection[PlayerId]) -> None:
        table, now = self._live.table, time.monotonic()
        self.heard(present)
        if table.host in present:
            self._known = len(table.players)
        heir = None if table.host in present else roles.successor(table, present, self._known)
        patience = max(settings.HOST_AWAY_SECONDS, AWAY_WHILE_PAUSED_SECONDS if table.paused else 0)
        if heir is None:
            self._missed = None
        elif self._missed is None or self._missed[0] != table.host:
            self._missed = table.host, now
        elif now - self._missed[1] >= patience:
            spawn(self._replace(table.host, heir))

    async def _replace(self, absent: PlayerId | None, heir: PlayerId) -> None:
        with suppress(Refusal):  # The next check tries again.
            await automatic.replace_host(self._live, absent, heir)
