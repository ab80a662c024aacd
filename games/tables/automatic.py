"""What the table does by itself. It takes the same way as a player's command, so it happens once."""

from games import solving
from games.engine import play
from games.engine.errors import Stale
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId
from games.engine.game import Game
from games.engine.table import hosting, seating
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


def computer_at_the_box(table: Table) -> Level | None:
    if (turn := table.turn) is None or table.paused:
        return None
    return STAND_IN_LEVEL if turn.stand_in else table.players[turn.player].level


async def choose(game: Game, level: Level) -> Move:
    """The computer is handed the game, which holds neither the seed nor any roll to come."""
    assert game.turn is not None
    if level == "expert":
        return (await solving.advise(game)).move
    return simple_move(level, game.rules, game.turn.tiles, game.turn.roll)


async def make_move(live: LiveTable, step: int, move: Move) -> None:
    def decide(stored: Stored) -> Decision:
        game, dice = hosting.at_step(stored.table, step), dice_of(stored)
        return Decision(
            play.roll(game, move.dice, dice) if move.dice else play.shut(game, move.tiles or (), dice)
        )

    await live.submit(decide)


async def call_time(live: LiveTable, deadline: int) -> None:
    def decide(stored: Stored) -> Decision:
        if stored.deadline != deadline:
            raise Stale(_("The game has moved on since then."))
        return Decision(hosting.stand_in(stored.table, stored.table.step))

    await live.submit(decide)


async def replace_host(live: LiveTable, absent: PlayerId | None, heir: PlayerId) -> None:
    def decide(stored: Stored) -> Decision:
        return Decision(
            seating.pass_host(stored.table, heir, away=True) if stored.table.host == absent else []
        )

    await live.submit(decide)
