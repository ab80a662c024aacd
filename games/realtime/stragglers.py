"""Seats that a table waits for only briefly: those that have missed a turn, or whose phones are gone."""

import time

from django.conf import settings

from games.engine.events import PlayerId
from games.engine.table.state import Table
from games.realtime.attendance import Attendance

LAST_CHANCE_SECONDS = 5


class Stragglers:
    def __init__(self, attendance: Attendance) -> None:
        self.due: dict[PlayerId, float] = {}  # When the stand-in takes each turn, on the monotonic clock.
        self._attendance = attendance
        self._round: object = None
        self._round_since = 0.0
        self._alone_since: dict[PlayerId, float] = {}

    def review(self, table: Table) -> set[PlayerId]:
        """Bring `due` up to date, and give the seats for which it has changed."""
        now, game = time.monotonic(), table.playing
        if (round_ := game and (game.number, game.round.number, table.paused)) != self._round:
            self._round, self._round_since, self._alone_since = round_, now, {}
        waited_for = self._waited_for(table)
        steady_since = self._attendance.known_since if waited_for else 0
        self._alone_since = {seat: max(self._alone_since.get(seat, now), steady_since) for seat in waited_for}
        before = self.due
        self.due = {
            seat: max(self._alone_since[seat] + LAST_CHANCE_SECONDS, grace_ends)
            for seat, grace_ends in waited_for.items()
        }
        return {seat for seat in {*before, *self.due} if before.get(seat) != self.due.get(seat)}

    def clear(self) -> None:
        self.due, self._round = {}, None

    def _waited_for(self, table: Table) -> dict[PlayerId, float]:
        """When each one's grace ends, if only stragglers are left to play. Otherwise nothing."""
        rules = table.settings
        if rules.slow or rules.real_dice or table.paused or not table.playing:
            return {}
        found: dict[PlayerId, float] = {}
        for seat, turn in table.turns.items():
            if turn.stand_in or table.players[seat].level:
                continue
            if seat in table.absence.missed:
                found[seat] = 0
            elif rules.format.together and (since := self._attendance.gone_since(seat)) is not None:
                found[seat] = max(since, self._round_since) + settings.CLOCK_GRACE_SECONDS
            else:
                return {}
        # If nobody at all is there, it is the Wi-Fi that has gone, and nobody is being kept waiting.
        return found if found and any(map(self._attendance.is_here, table.playing.roster)) else {}
