"""Who is at a table right now. None of this is stored."""

import time
from collections.abc import Iterable
from typing import NamedTuple

from games.engine.events import PlayerId
from games.realtime.hub import Hub

VISIT_SECONDS = 30  # How long one HTTP request counts as being there.
REPORT_SECONDS = 10  # How often a process tells the others whom it has.
REPORT_LIFE_SECONDS = 25


class Headcount(NamedTuple):
    players: frozenset[PlayerId] = frozenset()
    watchers: int = 0


class Presence:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._visited_until = 0.0
        self._visitors: dict[PlayerId, float] = {}
        self._elsewhere: dict[str, tuple[Headcount, float]] = {}

    @property
    def visited(self) -> bool:
        return time.monotonic() < self._visited_until

    @property
    def anyone_here(self) -> bool:
        return len(self._hub) > 0 or self.visited

    def visit(self, players: Iterable[PlayerId]) -> None:
        self._visited_until = time.monotonic() + VISIT_SECONDS
        self._visitors.update(dict.fromkeys(players, self._visited_until))

    def report(self, process: str, heads: Headcount) -> bool:
        """Take in another process's count. True if that process is new to this table."""
        new = process not in self._elsewhere
        self._elsewhere[process] = heads, time.monotonic() + REPORT_LIFE_SECONDS
        return new

    def expire(self) -> bool:
        """Forget visits and reports that have run out. True if there were any."""
        now, before = time.monotonic(), len(self._visitors) + len(self._elsewhere)
        if before:
            self._visitors = {player: until for player, until in self._visitors.items() if until > now}
            self._elsewhere = {process: told for process, told in self._elsewhere.items() if told[1] > now}
        return len(self._visitors) + len(self._elsewhere) < before

    def here(self) -> Headcount:
        connected = (player for listener in self._hub for player in listener.players)
        return Headcount(frozenset(connected).union(self._visitors), self._hub.watchers)

    def everywhere(self) -> Headcount:
        counts = [self.here(), *(heads for heads, _until in self._elsewhere.values())]
        return Headcount(frozenset().union(*(c.players for c in counts)), sum(c.watchers for c in counts))
