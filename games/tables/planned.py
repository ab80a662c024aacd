"""What a planned night does by itself. Any server can take the next step, from the stored state."""

from enum import Enum, auto

from games.engine import play
from games.engine.settings import usual_limit
from games.engine.table import guests, hosting, nights
from games.engine.table.events import Event
from games.engine.table.guests import Attendance
from games.engine.table.night import Night, NightBegan
from games.engine.table.state import Table
from games.storage.changes import Decision, now_ms
from games.storage.store import Stored
from games.tables.actions import dice_of
from games.tables.live import LiveTable
from games.workers import solving

PEOPLE_FOR_A_GAME = 2
PUNCTUAL_MS = 5000


class Step(Enum):
    BEGIN = auto()
    START_GAME = auto()
    CLOSE = auto()
    MOVE_ON = auto()


def next_step(stored: Stored, attendance: Attendance, now: int) -> Step | None:
    table, night = stored.table, stored.table.night
    if night is None:
        return None
    if (ends_at := stored.night_ends_at) is not None and now >= ends_at:
        return Step.CLOSE if night.is_on else Step.MOVE_ON
    if table.playing or night.over:
        return None
    if not night.begun:
        return Step.BEGIN if now >= night.starts_at and _is_quorate(table, attendance) else None
    due = stored.timing.next_game(table)
    return Step.START_GAME if due is not None and now >= due and _enough_are_in(table, attendance) else None


def _is_quorate(table: Table, attendance: Attendance) -> bool:
    """Whether a host or two regulars are here. Two strangers with the code cannot open the night."""
    here = [p for p in table.players.values() if p.can_host and attendance.is_here(p.id)]
    return any(p.id in table.hosts for p in here) or sum(p.played for p in here) >= PEOPLE_FOR_A_GAME


def _enough_are_in(table: Table, attendance: Attendance) -> bool:
    playing = set(table.roster).difference(guests.left_out(table, attendance))
    people = [seat for seat in playing if not table.players[seat].level]
    return len(people) >= PEOPLE_FOR_A_GAME and any(map(attendance.is_here, people))


def begin(stored: Stored, night: Night, now: int) -> NightBegan:
    """Begin the night: its first game starts on time or, if it is late or unannounced, after a break."""
    break_ms = night.plan.break_s * 1000
    announced = night.starts_at - stored.timing.planned_at >= break_ms
    if announced and now - night.starts_at < PUNCTUAL_MS:
        return NightBegan(night.starts_at)
    return NightBegan(now + min(break_ms, (night.ends_at - now) // 2))  # There is always time for one game.


async def take_step(live: LiveTable, attendance: Attendance) -> None:
    """Take the step that is due. If several servers try, one commits and the rest find nothing due."""
    settings, odds = live.table.settings, None
    if settings.format.has_limit and settings.format.limit is None:
        odds = await solving.odds(settings.rules, asker=live.id)
    limit = usual_limit(settings, odds.mean_score) if odds else settings.format.limit

    def decide(stored: Stored) -> Decision:
        if stored.table.settings != settings:  # The settings changed while the limit was being solved.
            return Decision([])
        return Decision(_events(stored, attendance, limit if settings.format.has_limit else None))

    await live.submit(decide)


def _events(stored: Stored, attendance: Attendance, limit: int | None) -> list[Event]:
    table, night, now = stored.table, stored.table.night, now_ms()
    match next_step(stored, attendance, now):
        case Step.BEGIN if night:
            return [begin(stored, night, now)]
        case Step.START_GAME:
            return hosting.start(table, limit, guests.left_out(table, attendance))
        case Step.CLOSE if table.playing:
            return [*play.end(table.playing, dice_of(stored))]
        case Step.CLOSE:
            return nights.close(table)
        case Step.MOVE_ON if night:
            return nights.move_on(table, night, now)
    return []
