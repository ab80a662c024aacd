"""What the table does by itself. It takes the same way as a player's command, so it happens once."""

from games import solving
from games.engine import play
from games.engine.errors import Stale
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId, RoundEnded
from games.engine.game import Game
from games.engine.table import hosting, roles
from games.engine.table.events import Paused
from games.engine.table.player import Level
from games.engine.table.state import Table
from games.solver.levels import simple_move
from games.solver.results import Move
from games.storage.changes import Decision
from games.storage.store import Stored
from games.tables.actions import dice_of
from games.tables.live import LiveTable

# Not Expert, or walking away would be the best way to play for stakes.
STAND_IN_LEVEL: Level = "hard"


def computer_for(table: Table, seat: PlayerId) -> Level | None:
    """The level at which a computer is to make this seat's next move, if one is."""
    if (turn := table.turns.get(seat)) is None or table.paused:
        return None
    return STAND_IN_LEVEL if turn.stand_in else table.players[seat].level


async def choose(table_id: str, game: Game, seat: PlayerId, level: Level) -> Move:
    """The computer is handed the game, which holds neither the seed nor any roll to come."""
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
        # Otherwise a slow game that everyone has forgotten would go on staking them for ever.
        unattended = game.settings.slow and not table.person_moved
        if unattended and any(isinstance(event, RoundEnded) for event in made) and table.after(made).playing:
            return Decision([*made, Paused(on=True)])
        return Decision(made)

    await live.submit(decide)


async def call_time(live: LiveTable, seat: PlayerId, deadline: int) -> None:
    def decide(stored: Stored) -> Decision:
        if stored.deadline(seat) != deadline:
            raise Stale(_("The game has moved on since then."))
        return Decision(hosting.stand_in(stored.table, stored.table.turns[seat].step))

    await live.submit(decide)


async def replace_host(live: LiveTable, absent: PlayerId | None, heir: PlayerId) -> None:
    def decide(stored: Stored) -> Decision:
        table = stored.table
        return Decision(
            roles.pass_host(table, heir, away=heir != table.owner) if table.host == absent else []
        )

    await live.submit(decide)
