"""How long each player has been away, and so what guests may do without a host."""

import time
from contextlib import suppress

from django.conf import settings

from games.engine.errors import NotHost
from games.engine.events import PlayerId
from games.engine.table import guests
from games.protocol.frames import Unattended
from games.realtime.peers import Peers
from games.realtime.uptime import Uptime
from games.storage.changes import now_ms
from games.storage.store import Stored


class Attendance:
    """How long players have been absent, counting only time in which this process could have seen them."""

    def __init__(self, peers: Peers, uptime: Uptime) -> None:
        self._peers = peers
        self._presence = peers.presence
        self._uptime = uptime

    @property
    def is_known(self) -> bool:
        """Whether presence is reliable: False while out of touch with the other servers."""
        return self._peers.in_touch

    @property
    def known_since(self) -> float:
        return max(self._presence.known_since, self._uptime.steady_since)

    def is_here(self, player: PlayerId) -> bool:
        return self._presence.includes(player)

    def gone_since(self, player: PlayerId) -> float | None:
        """When a player went, on the monotonic clock. None for someone who is here, or may be."""
        if self.is_here(player) or not self.is_known:
            return None
        return max(self._presence.last_seen(player) or 0, self.known_since)

    def was_just_here(self, player: PlayerId) -> bool:
        seen = self._presence.last_seen(player)
        return self.is_here(player) or bool(seen and time.monotonic() - seen <= settings.CLOCK_GRACE_SECONDS)

    def is_away(self, player: PlayerId) -> bool:
        since = self.gone_since(player)
        return since is not None and time.monotonic() - since >= settings.HOST_AWAY_SECONDS

    def guests_may(self, stored: Stored) -> Unattended | None:
        table, now = stored.table, now_ms()
        if not guests.is_unattended(table, self):
            return None
        start = None
        if not table.playing:
            with suppress(NotHost):
                start = guests.starters(table, stored.timing, now)
        by_call = table.settings.clock_s is None and not (table.settings.real_dice or table.paused)
        people = (s for s, turn in table.turns.items() if not (turn.stand_in or table.players[s].level))
        return {
            "start": start,
            "stand_in": [seat for seat in people if by_call and self.is_away(seat)],
            "resume": guests.may_resume(table, stored.timing, now),
        }
