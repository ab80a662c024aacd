"""Advice for a crowd playing together. Seats that ask while their table has a job out share the next one."""

import asyncio
from collections.abc import Hashable
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from games.engine.events import PlayerId
from games.engine.game import Game
from games.engine.play import turn_of
from games.solver.results import Advice
from games.workers import Busy, Job
from games.workers.solving.dispatcher import Dispatcher

TASK = "games.workers.solving.tasks:advise_each"
MOST_SEATS = 100  # In one job, since other tables wait for the same worker.
MOST_WAITING = 100  # Batches of one table.


@dataclass(eq=False)
class _Batch:
    game: Game  # The newest that any of its seats has brought.
    ahead: list[asyncio.Task[list[Advice]]]  # The table's earlier batches that were still to be answered.
    seats: list[PlayerId] = field(default_factory=list)
    sent: bool = False
    answers: asyncio.Task[list[Advice]] = field(init=False)


# Each table's latest batch, for as long as its job or an asker holds it.
_latest: WeakValueDictionary[Hashable, _Batch] = WeakValueDictionary()


async def advise(dispatcher: Dispatcher, table: Hashable, game: Game, seat: PlayerId) -> Advice:
    turn_of(game, seat)  # A seat that is not in play is refused here, and not with its whole batch.
    key = asyncio.get_running_loop(), table
    batch = _latest.get(key)
    if batch is None or not _can_join(batch, game):
        ahead = [each for each in (*batch.ahead, batch.answers) if not each.done()] if batch else []
        if len(ahead) >= MOST_WAITING:
            raise Busy
        batch = _latest[key] = _Batch(game, ahead)
        batch.answers = asyncio.create_task(_send(dispatcher, table, batch))
        batch.answers.add_done_callback(
            lambda done: done.cancelled() or done.exception()
        )  # Its askers may go.
    batch.game = game
    batch.seats.append(seat)
    place = len(batch.seats) - 1
    return (await asyncio.shield(batch.answers))[place]


def _can_join(batch: _Batch, game: Game) -> bool:
    """Only if every seat in the batch still stands in this newer game as it did when it asked."""
    if batch.sent or len(batch.seats) >= MOST_SEATS:
        return False
    return game is batch.game or all(game.turns.get(seat) is batch.game.turns[seat] for seat in batch.seats)


async def _send(dispatcher: Dispatcher, table: Hashable, batch: _Batch) -> list[Advice]:
    if batch.ahead:
        await asyncio.wait(batch.ahead[-1:])
    batch.sent = True
    answers: list[Advice] = await dispatcher.run(
        dispatcher.quick, Job(TASK, (batch.game, batch.seats), table), batch
    )
    return answers
