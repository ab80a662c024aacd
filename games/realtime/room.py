"""One table in this process. It passes each commit, arrival and departure to the parts that follow them."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from games.engine.events import Seats
from games.engine.table.access import Closed
from games.identity import permissions
from games.identity.credentials import Caller
from games.limits.budget import Budget
from games.protocol import commands as c
from games.protocol.errors import UnknownTable
from games.protocol.frames import AckFrame
from games.realtime.autopilot import Autopilot
from games.realtime.clients.hub import Hub, Listener
from games.realtime.feed import Feed
from games.realtime.peers import Peers
from games.realtime.relay import Relay
from games.realtime.updates import Updates
from games.realtime.uptime import Uptime
from games.storage.store import Commit
from games.tables import actions, perform
from games.tables.live import Audience, LiveTable

Result = TypeVar("Result")

IDLE_SECONDS = 10


class Room:
    def __init__(self, open_live: Callable[[Audience], LiveTable], relay: Relay, uptime: Uptime) -> None:
        self.live = open_live(self)
        self.hub, self.updates, self.budget = Hub(), Updates(self.live.stored), Budget()
        self.peers = Peers(self.live, self.hub, relay)
        self.presence = self.peers.presence
        self.feed = Feed(self.live, self.hub, self.peers, self.updates)
        self.autopilot = Autopilot(self.live, self.peers, self.budget, uptime)
        self.gone = False
        self.used_at = time.monotonic()

    @property
    def idle(self) -> bool:
        unused = time.monotonic() - self.used_at > IDLE_SECONDS
        return unused and not (self.presence.anyone_here or self.live.busy or self.autopilot.scheduler.awake)

    def admit(self, listener: Listener) -> None:
        if self.gone:
            raise UnknownTable
        permissions.require_reader(self.live.table, listener.caller)
        self.feed.add(listener)
        self._arrived()

    def release(self, listener: Listener) -> None:
        self.hub.discard(listener)
        self.presence.changed()
        self.autopilot.rest_if_empty()

    def visit(self, players: Seats) -> None:
        """Someone has come by HTTP."""
        self.presence.visit(players)
        self.autopilot.scheduler.heard(players)
        self._arrived()

    def _arrived(self) -> None:
        self.autopilot.scheduler.wake()
        self.presence.changed()

    async def perform(self, caller: Caller, command: actions.Command, address: str = "") -> AckFrame:
        with self.budget.sent_by(address):
            return await perform.perform(self.live, caller, command, self.autopilot.attendance)

    def finish(self, change: Awaitable[Result], address: str) -> Awaitable[Result]:
        """Carry out a change that is no command. It is stored and announced even if its phone hangs up."""

        async def paid() -> Result:
            with self.budget.sent_by(address):
                return await change

        return asyncio.shield(paid())

    def react(self, players: Seats, react: c.React) -> None:
        if (player := perform.acting(self.live.table, players, react.by)) is None:
            raise actions.no_place()
        self.feed.react(player, react)

    def committed(self, commit: Commit, *, ours: bool) -> None:
        kinds = set(map(type, commit.events))
        self.feed.committed(commit, kinds)
        if ours:
            self.peers.share_commit(commit)
        if Closed in kinds:
            self.deleted()
        self.autopilot.committed(commit, kinds)

    def deleted(self) -> None:
        self.gone = True
        self.autopilot.stop()
        self.feed.close()

    def tick(self) -> None:
        """Called every few seconds."""
        self.presence.tick()
        if not self.presence.visited:
            self.updates.stop_keeping()
        self.autopilot.tick()
