"""One table in this process, with everyone who is connected to it."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from games import limits, solving
from games.engine import events as ev
from games.engine.events import Seats
from games.engine.table import events as tev
from games.engine.table.access import Closed
from games.identity import permissions
from games.identity.credentials import Caller
from games.limits.budget import Budget
from games.protocol import commands as c
from games.protocol import frames
from games.protocol.errors import UnknownTable
from games.protocol.frames import AckFrame
from games.realtime.access import AccessGuard
from games.realtime.attendance import Attendance
from games.realtime.chances import LiveChances
from games.realtime.clients.hub import Hub, Listener
from games.realtime.night_timer import NightTimer
from games.realtime.notices import Notices
from games.realtime.peers import Peers
from games.realtime.relay import Relay
from games.realtime.scheduler import Scheduler
from games.realtime.updates import Updates
from games.realtime.uptime import Uptime
from games.storage.store import Commit
from games.tables import actions, perform
from games.tables.live import Audience, LiveTable

Result = TypeVar("Result")

IDLE_SECONDS = 10
POLLS_AT_ONCE = 3

_CHANGES_PROBLEM = frozenset({tev.Configured, tev.Joined, tev.Moved, ev.GameStarted})


class Room:
    def __init__(self, open_live: Callable[[Audience], LiveTable], relay: Relay, uptime: Uptime) -> None:
        self.live = open_live(self)
        self.hub = Hub()
        self.peers = Peers(self.live, self.hub, relay)
        self.presence = self.peers.presence
        self.updates = Updates(self.live.stored)
        self.access = AccessGuard(self.live, self.hub, self.updates.whole, self.presence.changed)
        self.notices = Notices(self.hub, self.live)
        self.budget = Budget()
        self.attendance = Attendance(self.peers, uptime)
        self.scheduler = Scheduler(self.live, self.budget, self.attendance, uptime)
        self.night = NightTimer(self.live, self.attendance)
        self.presence.on_change = self._attendance_changed
        self.chances = LiveChances(self.live, self.hub)
        self.answering = limits.FairQueue(POLLS_AT_ONCE)
        self.gone = False
        self.used_at = time.monotonic()

    @property
    def idle(self) -> bool:
        unused = time.monotonic() - self.used_at > IDLE_SECONDS
        return unused and not self.presence.anyone_here and not self.live.busy and not self.scheduler.awake

    def admit(self, listener: Listener) -> None:
        if self.gone:
            raise UnknownTable
        permissions.require_reader(self.live.table, listener.caller)
        self.hub.add(listener)
        self._arrived()
        self.chances.refresh()

    def release(self, listener: Listener) -> None:
        self.hub.discard(listener)
        self.presence.changed()
        if not self.presence.anyone_here:
            self.scheduler.rest()

    def visit(self, players: Seats) -> None:
        """Someone has come by HTTP."""
        self.presence.visit(players)
        self.scheduler.heard(players)
        self._arrived()

    def _arrived(self) -> None:
        self.scheduler.wake()
        self.presence.changed()

    def greeting(self, *, chances: bool, known_at: float | None = None) -> list[bytes]:
        """What follows a client's state: the things that are not stored."""
        known = self.chances.frame if chances else None
        return [self.presence.frame(known_at), *([known] if known else [])]

    async def perform(self, caller: Caller, command: actions.Command, address: str = "") -> AckFrame:
        with self.budget.sent_by(address):
            return await perform.perform(self.live, caller, command, self.attendance)

    def see_through(self, change: Awaitable[Result], address: str) -> Awaitable[Result]:
        """Carry out a change that is no command. It is stored and announced even if its phone hangs up."""

        async def paid() -> Result:
            with self.budget.sent_by(address):
                return await change

        return asyncio.shield(paid())

    def react(self, players: Seats, react: c.React) -> None:
        if (player := perform.acting(self.live.table, players, react.by)) is None:
            raise actions.no_place()
        limits.REACTIONS.spend((self.live.id, player))
        if limits.TABLE_REACTIONS.wait(self.live.id) > 0:
            return
        limits.TABLE_REACTIONS.charge(self.live.id, 1)
        frame = frames.encode({"type": "reaction", "player": player, "reaction": react.reaction})
        self.hub.broadcast(frame)
        self.peers.share_frame(frame)

    def committed(self, commit: Commit, *, written: int) -> None:
        kinds = set(map(type, commit.events))
        self.access.tell(self.updates.follow(self.live.stored, commit, kinds).encoded, kinds)
        if written:
            self.peers.share_commit(commit)
        if Closed in kinds:
            self.deleted()
        if not kinds.isdisjoint(_CHANGES_PROBLEM):
            self.prepare_solver()
        if not kinds <= ev.WITHIN_A_TURN:
            self.notices.committed(commit)
        self.scheduler.follow(commit.events)
        if not kinds <= ev.WITHIN_A_TURN:
            self._review_table()
        self.chances.refresh()

    def _attendance_changed(self) -> None:
        self.scheduler.review(())
        self._review_table()

    def _review_table(self) -> None:
        if not self.gone:
            self.presence.show(self.attendance.guests_may(self.live.stored))
            self.night.review()

    def stop(self) -> None:
        self.scheduler.stop()
        self.night.stop()

    def deleted(self) -> None:
        self.gone = True
        self.stop()
        self.access.close_all()

    def prepare_solver(self) -> None:
        table = self.live.table
        expert = any(
            player.level == "expert" and player.status == "seated" for player in table.players.values()
        )
        if table.roster and (expert or table.settings.gives_hints or table.settings.shows_chances):
            solving.prepare(table.settings, len(table.roster), table=self.live.id)

    def tick(self) -> None:
        """Called every few seconds."""
        self.presence.tick()
        if not self.presence.visited:
            self.updates.stop_keeping()
        if not self.presence.anyone_here:
            self.scheduler.rest()
        if self.scheduler.awake:
            self.scheduler.tick()
        self._review_table()
