"""A table whose time, and whose crowd, a test sets by hand."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

from games.engine.settings import Settings
from games.protocol import state
from games.tables import planned

SECOND, MINUTE, HOUR, DAY = 1000, 60_000, 3_600_000, 86_400_000


@dataclass
class Clock:
    now: int = int(datetime(2027, 3, 11, 19, tzinfo=UTC).timestamp() * 1000)

    def time_ns(self):
        return self.now * 1_000_000


@dataclass
class Crowd:
    """Everyone is there but those who are `away`."""

    away: set = field(default_factory=set)

    def is_away(self, player):
        return player in self.away

    def is_here(self, player):
        return player not in self.away

    was_just_here = is_here

    def guests_may(self, _stored):
        return None


def table_with(desk, *names, **settings):
    at = desk.open_table(*names, settings=Settings(hints=False, chances=False, **settings))
    at.crowd = at.room.autopilot.attendance = Crowd()
    at.room.autopilot._night.review = lambda: None  # The test takes the night's steps itself.
    return at


def shown(at):
    return state.whole(at.table, at.room.live.stored.timing)


def let_night_run(at):
    """Take every step that is due."""
    version = None
    while version != at.version:
        version = at.version
        at.desk.run(planned.take_step(at.room.live, at.crowd))
