"""One table in this process, with everyone who is connected to it."""

import asyncio
import time
from collections.abc import Callable

from games import limits, solving
from games.engine import events as ev
from games.engine.errors import Refusal
from games.engine.events import Seats
from games.engine.table import events as tev
from games.engine.table.access import Closed
from games.identity.credentials import Caller
from games.protocol import commands as c
from games.protocol import frames
from games.protocol.errors import UnknownTable
from games.protocol.frames import AckFrame
from games.realtime.chances import LiveChances
from games.realtime.hub import Hub, Listener
from games.realtime.outlets import Close
from games.realtime.presence import REPORT_SECONDS, Headcount, Presence
from games.realtime.relay import Relay
from games.realtime.scheduler import Scheduler
from games.realtime.succession import Succession
from games.realtime.updates import Updates
from games.refusals import error_frame
from games.storage.store import Commit
from games.tables import actions, perform
from games.tables.live import Audience, LiveTable

PRESENCE_DELAY_SECONDS = 0.2  # So that a crowd arriving together makes one frame, not one each.
IDLE_SECONDS = 10

_CHANGES_ACCESS = frozenset({tev.Moved, tev.Rekeyed, tev.Merged, tev.CodeChanged})
_CHANGES_PROBLEM = frozenset({tev.Configured, tev.Joined, tev.Moved, ev.GameStarted})


class Room:
    def __init__(self, open_live: Callable[[Audience], LiveTable], relay: Relay) -> None:
        self.live = open_live(self)
        self.hub = Hub()
        self.presence = Presence(self.hub)
        self.updates = Updates(self.live.stored)
        self.scheduler = Scheduler(self.live)
        self.succession = Succession(self.live)
        self.chances = LiveChances(self.live, self.hub)
        self.gone = False
        self.used_at = time.monotonic()
        self._relay = relay
        self._shown = Headcount()
        self._reported, self._reported_at = Headcount(), 0.0
        self._counting = False

    @property
    def idle(self) -> bool:
        unused = time.monotonic() - self.used_at > IDLE_SECONDS
        return unused and not self.presence.anyone_here and not self.live.busy and not self.scheduler.awake

    def admit(self, listener: Listener) -> None:
        if self.gone:
            raise UnknownTable
        self.hub.add(listener)
        self.succession.heard(listener.players)
        self._arrived()
        self.chances.refresh()

    def release(self, listener: Listener) -> None:
        self.hub.discard(listener)
        self.count_heads_soon()
        if not self.presence.anyone_here:
            self.scheduler.rest()

    def visit(self, players: Seats) -> None:
        """Someone has come by HTTP."""
        self.presence.visit(players)
        self.scheduler.heard(players)
        self.succession.heard(players)
        self._arrived()

    def _arrived(self) -> None:
        self.scheduler.wake()
        self.count_heads_soon()

    def greeting(self, *, chances: bool) -> list[bytes]:
        """What follows a client's state: the things that are not stored."""
        known = self.chances.frame if chances else None
        return [self._presence_frame(self.presence.everywhere()), *([known] if known else [])]

    async def perform(self, caller: Caller, command: actions.Command) -> AckFrame:
        return await perform.perform(self.live, caller, command, self._shown.players)

    def react(self, players: Seats, react: c.React) -> None:
        if (player := perform.acting(self.live.table, players, react.by)) is None:
            raise actions.no_place()
        limits.REACTIONS.spend((self.live.id, player))
        frame = frames.encode({"type": "reaction", "player": player, "reaction": react.reaction})
        self.hub.broadcast(frame)
        self._relay.share_frame(self.live.id, frame)

    def committed(self, commit: Commit, *, here: bool) -> None:
        kinds = set(map(type, commit.events))
        if kinds & _CHANGES_ACCESS:
            self._check_access(new_code=tev.CodeChanged in kinds)
        self.hub.broadcast(self.updates.follow(self.live.stored, commit))
        if kinds & _CHANGES_ACCESS:
            self._tell_of_new_players()
        if here:
            self._relay.share_version(self.live.id, commit.version)
        if Closed in kinds:
            self.deleted()
        if kinds & _CHANGES_PROBLEM:
            self.prepare_solver()
        self.scheduler.follow(commit.events)
        self.chances.refresh()

    def deleted(self) -> None:
        self.gone = True
        self.scheduler.stop()
        # On the loop's next pass, so that the host's ack goes out first.
        for listener in self.hub:
            asyncio.get_running_loop().call_soon(
                self._turn_away, listener, UnknownTable(), Close.UNKNOWN_TABLE
            )

    def prepare_solver(self) -> None:
        table = self.live.table
        expert = any(
            player.level == "expert" and player.status == "seated" for player in table.players.values()
        )
        if table.roster and (expert or table.settings.gives_hints or table.settings.shows_chances):
            solving.prepare(table.settings, len(table.roster))

    def _check_access(self, *, new_code: bool) -> None:
        """Before the update goes out: it may hold the new code, which is not for those who had the old."""
        for listener in self.hub:
            if listener.players and not listener.caller.players(self.live.table):
                self.hub.discard(listener)
                asyncio.get_running_loop().call_soon(
                    self._turn_away, listener, actions.no_place(), Close.UNAUTHORIZED
                )
            elif new_code and not listener.players:
                self._turn_away(listener, UnknownTable(), Close.UNKNOWN_TABLE)

    def _tell_of_new_players(self) -> None:
        for listener in self.hub:
            if listener.players and (players := listener.caller.players(self.live.table)) != listener.players:
                listener.players = players
                listener.outlet.send(frames.encode(self.updates.whole(players)))
                self.count_heads_soon()

    def _turn_away(self, listener: Listener, refusal: Refusal, code: Close) -> None:
        listener.outlet.send(frames.encode(error_frame(refusal)))
        listener.outlet.close(code)
        self.release(listener)

    def tick(self) -> None:
        """Called every few seconds."""
        report_due = self._relay.shared and time.monotonic() - self._reported_at > REPORT_SECONDS
        if self.presence.expire() or report_due:
            self._count_heads(report=report_due)
        if not self.presence.visited:
            self.updates.stop_keeping()
        if not self.presence.anyone_here:
            self.scheduler.rest()
            self.succession.rest()
            return
        self.scheduler.review()  # In case its work failed in a way that it does not retry.
        if self._relay.healthy:  # Otherwise the host may well be on another server.
            self.succession.check(self._shown.players)

    def heard_from(self, process: str, heads: Headcount) -> None:
        self._count_heads(report=self.presence.report(process, heads))

    def count_heads_soon(self) -> None:
        if not self._counting:
            self._counting = True
            asyncio.get_running_loop().call_later(PRESENCE_DELAY_SECONDS, self._count_heads)

    def _count_heads(self, *, report: bool = False) -> None:
        self._counting = False
        if (here := self.presence.here()) != self._reported or report:
            self._reported, self._reported_at = here, time.monotonic()
            self._relay.share_heads(self.live.id, here)
        if (heads := self.presence.everywhere()) != self._shown:
            self._shown = heads
            self.hub.broadcast(self._presence_frame(heads))

    def _presence_frame(self, heads: Headcount) -> bytes:
        return frames.encode(
            {"type": "presence", "present": sorted(heads.players), "watchers": heads.watchers}
        )
