"""What one table's clients are sent: its state, its updates, and the things that are not stored."""

from games import limits
from games.engine import events as ev
from games.engine.events import PlayerId
from games.protocol import commands as c
from games.protocol import frames
from games.realtime.access import AccessGuard
from games.realtime.chances import LiveChances
from games.realtime.clients.hub import Hub, Listener
from games.realtime.notices import Notices
from games.realtime.peers import Peers
from games.realtime.updates import Updates
from games.storage.store import Commit
from games.tables.live import LiveTable


class Feed:
    def __init__(self, live: LiveTable, hub: Hub, peers: Peers, updates: Updates) -> None:
        self._live, self._hub, self._peers, self._updates = live, hub, peers, updates
        self._guard = AccessGuard(live, hub, updates.whole, peers.presence.changed)
        self._notices = Notices(hub, live)
        self._chances = LiveChances(live, hub)

    def add(self, listener: Listener) -> None:
        self._hub.add(listener)
        self._chances.refresh()

    def greeting(self, listener: Listener) -> list[bytes]:
        """A new socket's first frames."""
        if not listener.wants_moves:
            return [self._notices.frame()]
        return [self._updates.whole(listener.players), *self.unstored(listener)]

    def since(self, version: int | None, listener: Listener) -> tuple[list[bytes], float | None]:
        """What a polling client has missed, and the earliest time at which it can have had its version."""
        if not listener.wants_moves:
            return self._notices.since(version), None
        return self._updates.since(version, listener.players, patched=listener.wants_patches)

    def unstored(self, listener: Listener, known_at: float | None = None) -> list[bytes]:
        """Who is here, or how that has changed since `known_at`, and the chances if they are known."""
        if not listener.wants_moves:
            return []
        chances = self._chances.frame if listener.wants_chances else None
        return [self._peers.presence.frame(known_at), *([chances] if chances else [])]

    def committed(self, commit: Commit, kinds: set[type]) -> None:
        self._guard.tell(self._updates.follow(self._live.stored, commit, kinds).encoded, kinds)
        if not kinds <= ev.WITHIN_A_TURN:
            self._notices.committed(commit)
        self._chances.refresh()

    def react(self, player: PlayerId, react: c.React) -> None:
        limits.REACTIONS.spend((self._live.id, player))
        if limits.TABLE_REACTIONS.wait(self._live.id) <= 0:
            limits.TABLE_REACTIONS.charge(self._live.id, 1)
            frame = frames.encode({"type": "reaction", "player": player, "reaction": react.reaction})
            self._hub.broadcast(frame)
            self._peers.share_frame(frame)

    def close(self) -> None:
        self._guard.close_all()
