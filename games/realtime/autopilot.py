"""What one table does with nobody asking: computers' moves, clocks, a planned night, and solving ahead."""

from games.engine import events as ev
from games.engine.table import events as tev
from games.engine.table.timing import WITHIN_A_ROUND
from games.limits.budget import Budget
from games.realtime.attendance import Attendance
from games.realtime.night_timer import NightTimer
from games.realtime.peers import Peers
from games.realtime.scheduler import Scheduler
from games.realtime.uptime import Uptime
from games.storage.store import Commit
from games.tables.live import LiveTable
from games.workers import solving

_CHANGES_PROBLEM = frozenset({tev.Configured, tev.Joined, tev.Moved, ev.GameStarted})


class Autopilot:
    def __init__(self, live: LiveTable, peers: Peers, budget: Budget, uptime: Uptime) -> None:
        self.attendance = Attendance(peers, uptime)
        self.scheduler = Scheduler(live, budget, self.attendance, uptime)
        self._live, self._presence = live, peers.presence
        self._night = NightTimer(live, self.attendance)
        self._stopped = False
        self._presence.on_change = self._attendance_changed

    def committed(self, commit: Commit, kinds: set[type]) -> None:
        if not kinds.isdisjoint(_CHANGES_PROBLEM):
            self.prepare_solver()
        self.scheduler.follow(commit.events)
        if not kinds <= WITHIN_A_ROUND:  # The next tick shows for whom a guest may call the stand-in.
            self._review_table()

    def prepare_solver(self) -> None:
        table = self._live.table
        expert = any(
            player.level == "expert" and player.status == "seated" for player in table.players.values()
        )
        if table.roster and (expert or table.settings.gives_hints or table.settings.shows_chances):
            solving.prepare(table.settings, len(table.roster), table=self._live.id)

    def rest_if_empty(self) -> None:
        if not self._presence.anyone_here:
            self.scheduler.rest()

    def tick(self) -> None:
        self.rest_if_empty()
        if self.scheduler.awake:
            self.scheduler.tick()
        self._review_table()

    def stop(self) -> None:
        self._stopped = True
        self.scheduler.stop()
        self._night.stop()

    def _attendance_changed(self) -> None:
        self.scheduler.review(())
        self._review_table()

    def _review_table(self) -> None:
        if not self._stopped:
            self._presence.show(self.attendance.guests_may(self._live.stored))
            self._night.review()
