"""Who is at a table right now, and telling everyone when that changes. None of this is stored."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Collection, Iterable
from itertools import takewhile
from typing import NamedTuple

from games.engine.events import PlayerId
from games.protocol import frames
from games.protocol.frames import PresenceFrame, Unattended
from games.realtime.clients.hub import Hub

VISIT_SECONDS = 30  # How long one HTTP request counts as being there.
BETWEEN_POLLS_SECONDS = 3  # A watcher who polls is still counted for this long after an answer.
REPORT_SECONDS = 10  # How often a process tells the others whom it has.
REPORT_LIFE_SECONDS = 25
SKEW_SECONDS = 2  # Processes learn of a change at slightly different times.
# Changes are batched, so that a crowd arriving together makes one frame. A larger crowd waits longer.
GATHER_SECONDS, GATHER_SECONDS_EACH = 0.2, 0.002


class Headcount(NamedTuple):
    players: frozenset[PlayerId] = frozenset()
    watchers: int = 0


class Presence:
    def __init__(self, hub: Hub, share: Callable[[Headcount], None]) -> None:
        self.heads = Headcount()  # On all processes, as last counted.
        self.known_since = time.monotonic()
        self.on_change: Callable[[], None] = lambda: None
        self._unattended: Unattended | None = None
        self._hub = hub
        self._share = share
        self._visited_until = 0.0
        self._visitors: dict[PlayerId, float] = {}
        self._between_polls: deque[float] = deque()
        self._elsewhere: dict[str, tuple[Headcount, float]] = {}
        self._reported, self._reported_at = Headcount(), time.monotonic()
        self._changed_at: dict[PlayerId, float] = {}  # In order of time, oldest first.
        self._untold_since: float | None = None
        self._whole: bytes | None = None
        self._gathering = False

    @property
    def visited(self) -> bool:
        return time.monotonic() < self._visited_until

    @property
    def anyone_here(self) -> bool:
        return len(self._hub) > 0 or self.visited

    @property
    def held_elsewhere(self) -> bool:
        return bool(self._elsewhere)

    def includes(self, player: PlayerId) -> bool:
        """Whether a player is here. Unlike `heads`, this does not lag behind an arrival."""
        return player in self._hub.players or player in self._visitors or player in self.heads.players

    def last_seen(self, player: PlayerId) -> float | None:
        """When an absent player went, or None if this process has never seen them."""
        return self._changed_at.get(player)

    def show(self, unattended: Unattended | None) -> None:
        if unattended != self._unattended:
            self._unattended, self._whole = unattended, None
            self._untold_since = self._untold_since or time.monotonic()
            self.changed()

    def visit(self, players: Iterable[PlayerId]) -> None:
        self._visited_until = time.monotonic() + VISIT_SECONDS
        self._visitors.update(dict.fromkeys(players, self._visited_until))

    def watcher_answered(self) -> None:
        """Keep counting a watcher between polls. Otherwise each poll's end would wake every other poll."""
        self._between_polls.append(time.monotonic() + BETWEEN_POLLS_SECONDS)

    def watcher_polls(self) -> bool:
        """Note a watcher's new poll. True if they were still being counted from their last."""
        return bool(self._between_polls and self._between_polls.popleft())

    def heard(self, process: str, heads: Headcount) -> bool:
        """Take in another process's count. True if that process is new to us."""
        new = process not in self._elsewhere
        self._elsewhere[process] = heads, time.monotonic() + REPORT_LIFE_SECONDS
        self.changed()
        return new

    def tick(self) -> None:
        """Expire stale entries, and report this process's headcount to the others when that is due."""
        now = time.monotonic()
        if self._visitors or self._elsewhere or self._between_polls:
            self._visitors = {player: until for player, until in self._visitors.items() if until > now}
            self._elsewhere = {process: told for process, told in self._elsewhere.items() if told[1] > now}
            self._between_polls = deque(until for until in self._between_polls if until > now)
            self.changed()
        if now - self._reported_at > REPORT_SECONDS:
            self.report()

    def here(self) -> Headcount:
        players = frozenset(self._hub.players).union(self._visitors)
        return Headcount(players, self._hub.watchers + len(self._between_polls))

    def report(self) -> None:
        self._reported, self._reported_at = self.here(), time.monotonic()
        self._share(self._reported)

    def changed(self) -> None:
        if not self._gathering:
            self._gathering = True
            delay = max(GATHER_SECONDS, GATHER_SECONDS_EACH * len(self._hub))
            asyncio.get_running_loop().call_later(delay, self._tell)

    def frame(self, known_at: float | None = None) -> bytes:
        """One client's presence frame: the full list, or the changes since `known_at`."""
        self._count()
        if known_at is not None and self._elsewhere:
            known_at -= SKEW_SECONDS
        return self._frame(None if known_at is None or known_at < self.known_since else known_at)

    def _tell(self) -> None:
        self._gathering = False
        if self._count() != self._reported:
            self.report()
        if self._untold_since is not None:
            self.on_change()
        if (since := self._untold_since) is not None:
            self._untold_since = None
            self._hub.tell(lambda patches: self._frame(since if patches else None))

    def _count(self) -> Headcount:
        """Bring `heads` up to date, and return this process's part of it."""
        heads = here = self.here()
        for other, _until in self._elsewhere.values():
            heads = Headcount(heads.players | other.players, heads.watchers + other.watchers)
        if heads != self.heads:
            now = time.monotonic()
            for player in heads.players ^ self.heads.players:
                self._changed_at.pop(player, None)
                self._changed_at[player] = now
            self.heads, self._whole, self._untold_since = heads, None, self._untold_since or now
            self.changed()
        return here

    def _frame(self, since: float | None) -> bytes:
        players, watchers = self.heads
        if since is None:
            if self._whole is None:
                self._whole = self._encode(
                    {"type": "presence", "present": sorted(players), "watchers": watchers}
                )
            return self._whole
        changed = self._changed_since(since)
        came, went = [p for p in changed if p in players], [p for p in changed if p not in players]
        return self._encode({"type": "presence", "came": came, "went": went, "watchers": watchers})

    def _encode(self, frame: PresenceFrame) -> bytes:
        if self._unattended:
            frame["unattended"] = self._unattended
        return frames.encode(frame)

    def _changed_since(self, since: float) -> Collection[PlayerId]:
        return sorted(takewhile(lambda player: self._changed_at[player] >= since, reversed(self._changed_at)))
