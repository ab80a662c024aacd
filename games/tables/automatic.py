"""The table's automatic moves. They are submitted like players' commands, so each happens only once."""

from collections.abc import Callable, Sequence

from games.engine import play
from games.engine.errors import Stale
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId, RoundEnded, TurnEnded
from games.engine.game import Game
from games.engine.table import hosting, nights
from games.engine.table.events import Event, Paused
from games.engine.table.player import Level
from games.engine.table.state import Table
from games.engine.table.timing import ClocksHeld
from games.solver.levels import simple_move
from games.solver.results import Move
from games.storage.changes import Decision
from games.storage.store import Stored
from games.tables.actions import dice_of
from games.tables.live import LiveTable
from games.workers import solving

# Not Expert, or walking away would be the best way to play for stakes.
STAND_IN_LEVEL: Level = "hard"


def computer_for(table: Table, seat: PlayerId) -> Level | None:
    """The level at which a computer is to make this seat's next move, if one is."""
    if (turn := table.turns.get(seat)) is None or table.paused:
        return None
    return STAND_IN_LEVEL if turn.stand_in else table.players[seat].level


async def choose(table_id: str, game: Game, seat: PlayerId, level: Level) -> Move:
    """A computer's move. It sees only the game, which holds neither the seed nor any roll to come."""
    if level == "expert":
        return (await solving.advise(game, seat, table=table_id)).move
    return simple_move(level, game.rules, game.turns[seat].tiles, game.turns[seat].roll)


async def make_move(live: LiveTable, step: int, move: Move) -> None:
    def decide(stored: Stored) -> Decision:
        table, dice = stored.table, dice_of(stored)
        game, seat = hosting.seat_at_step(table, step)
        if move.dice:
            made = play.roll(game, move.dice, dice, seat)
        else:
            made = play.shut(game, move.tiles or (), dice, seat)
        events: list[Event] = [*nights.with_consequences(table, made)]
        if seat and seat in table.absence.missed and any(isinstance(event, TurnEnded) for event in made):
            events += hosting.after_missed_turn(table.after(events), seat, dice)
        # Otherwise a slow game that everyone has forgotten would go on staking them for ever.
        forgotten = game.settings.slow and not table.person_moved
        if forgotten and any(isinstance(event, RoundEnded) for event in made) and table.after(events).playing:
            events.append(Paused(on=True))
        return Decision(events)

    await live.submit(decide)


async def cover(live: LiveTable, seat: PlayerId) -> None:
    def decide(stored: Stored) -> Decision:
        table = stored.table
        due = seat in table.absence.covered and seat in table.turns
        return Decision(hosting.stand_in(table, table.turns[seat].step) if due else [])

    await live.submit(decide)


async def call_time(
    live: LiveTable, seat: PlayerId, still_due: Callable[[Stored], bool], outages: Sequence[ClocksHeld]
) -> None:
    """Hand a turn to the stand-in. If an outage overlapped its clock, extend the clock instead."""

    def decide(stored: Stored) -> Decision:
        if held := outages_to_hold(stored, outages):
            return Decision(held)
        if seat not in stored.table.turns or not still_due(stored):
            raise Stale(_("The game has moved on since then."))
        return Decision(hosting.time_out(stored.table, seat))

    await live.submit(decide)


async def hold_clocks(live: LiveTable, outages: Sequence[ClocksHeld]) -> None:
    await live.submit(lambda stored: Decision(outages_to_hold(stored, outages)))


def outages_to_hold(stored: Stored, outages: Sequence[ClocksHeld]) -> list[ClocksHeld]:
    """The outages that overlap a running clock, and have not yet been credited to it."""
    timing = stored.timing
    if not (outages and outages[-1].until > timing.held_until and stored.clock_is_running):
        return []
    since = max(timing.held_until, min(timing.clock_from[seat] for seat in stored.table.turns))
    # Sorted by start, so that overlapping records from two servers are not counted twice.
    return sorted((outage for outage in outages if outage.until > since), key=lambda outage: outage.since)
