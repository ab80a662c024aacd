"""One table's dealings with the other processes that hold it."""

from contextlib import suppress

from games.engine.errors import Refusal
from games.protocol import events as codec
from games.realtime.clients.hub import Hub
from games.realtime.presence import Headcount, Presence
from games.realtime.relay import News, Relay
from games.realtime.tasks import spawn
from games.storage.store import Commit
from games.tables.live import LiveTable

MAX_SHARED_BYTES = 256 * 1024


class Peers:
    """Each makes itself known as it begins to listen. While there are none, only presence is published."""

    def __init__(self, live: LiveTable, hub: Hub, relay: Relay) -> None:
        self.presence = Presence(hub, self._share_heads)
        self._live = live
        self._hub = hub
        self._relay = relay
        self._wanted: int | None = None

    @property
    def in_touch(self) -> bool:
        return self._relay.healthy

    def introduce(self) -> None:
        self._share_heads(self.presence.here(), new=True)

    def share_commit(self, commit: Commit) -> None:
        if self.presence.held_elsewhere:
            news: News = {"version": commit.version}
            # A seed is for the database alone.
            if not commit.seed and len(commit.text) <= MAX_SHARED_BYTES:
                news["commit"] = commit.at, commit.text
            self._relay.publish(self._live.id, news)

    def share_frame(self, frame: bytes) -> None:
        if self.presence.held_elsewhere:
            self._relay.publish(self._live.id, {"frame": frame.decode()})

    def _share_heads(self, heads: Headcount, *, new: bool = False) -> None:
        version, players = self._live.stored.version, list(heads.players)
        self._relay.publish(
            self._live.id, {"version": version, "heads": (players, heads.watchers), "new": new}
        )

    def hear(self, process: str, news: News) -> None:
        if "frame" in news:
            self._hub.broadcast(news["frame"].encode())
        if "commit" in news:
            at, text = news["commit"]
            self._live.take_in(Commit(news["version"], at, codec.decode(text), text, ""))
        if "heads" in news:
            players, watchers = news["heads"]
            stranger = self.presence.heard(process, Headcount(frozenset(players), watchers))
            if stranger or news["new"]:
                self.presence.report()
        self.chase(news.get("version", 0))

    def chase(self, version: int) -> None:
        """Read up to this version from the database, with one query at a time however fast the news comes."""
        if self._wanted is not None:
            self._wanted = max(version, self._wanted)
        elif self._live.stored.version < version:
            self._wanted = version
            spawn(self._catch_up())

    async def _catch_up(self) -> None:
        try:
            with suppress(Refusal):  # The next sweep tries again.
                while (reached := self._live.stored.version) < (self._wanted or 0):
                    await self._live.catch_up()
                    if self._live.stored.version == reached:
                        break
        finally:
            self._wanted = None
