"""The solver, run in worker processes. Everything here may be called from any event loop.

`table` and `asker` say whose turn a piece of work takes: a table's id, or a visitor's address.
"""

from collections.abc import Hashable
from typing import Any, cast

from games.engine.events import PlayerId
from games.engine.game import Game
from games.engine.rules import Rules
from games.engine.settings import Settings, usual_limit
from games.solver.plans.problems import problems_ahead
from games.solver.results import Advice, Chances, Odds, Strategy
from games.workers import Busy, Job
from games.workers.solving import batches
from games.workers.solving.dispatcher import AHEAD, Dispatcher
from games.workers.solving.errors import Unavailable

__all__ = [
    "Busy",
    "Unavailable",
    "advise",
    "chances",
    "close",
    "odds",
    "prepare",
    "strategy",
    "study",
]

_ODDS = "games.solver.figures:odds"

_dispatcher = Dispatcher()


async def advise(game: Game, seat: PlayerId | None = None, *, table: Hashable = None) -> Advice:
    """Expert's move for `seat`, or else the seat at the box, and what every other move is worth."""
    table = table or game.start.commitment
    if seat and game.settings.format.together:
        return await batches.advise(_dispatcher, table, game, seat)
    return cast(
        Advice,
        await _dispatcher.ask("games.workers.solving.tasks:advise", game, seat, table=table, asker=table),
    )


async def chances(game: Game, *, table: Hashable = None) -> Chances:
    """A table asks for one at a time, and nobody's move waits for it, so all tables share a queue."""
    task, table = "games.workers.solving.tasks:chances", table or game.start.commitment
    return cast(Chances, await _dispatcher.ask(task, game, table=table, asker=task))


async def odds(rules: Rules, *, asker: Hashable = None) -> Odds:
    return cast(Odds, await _dispatcher.run(_dispatcher.quick, Job(_ODDS, (rules,), asker), rules, keep=True))


async def strategy(rules: Rules, *, asker: Hashable = None) -> Strategy:
    return cast(Strategy, await study("games.solver.figures:strategy", rules, asker=asker, keep=True))


async def study(
    task: str, *arguments: Hashable, asker: Hashable, key: Hashable = None, keep: bool = False
) -> Any:
    """Call "module:function" in a worker for slow work. `key` stands in for arguments that are slow to hash.

    `keep` is for small answers only.
    """
    job = Job(task, arguments, asker)
    return await _dispatcher.run(_dispatcher.study, job, (task, key or arguments), keep=keep)


def prepare(settings: Settings, seats: int, *, table: Hashable = None) -> None:
    """Begin the solves that a game will need. It returns at once, and is cheap to repeat."""
    dispatcher, format_ = _dispatcher, settings.format

    def begin(limit: int) -> None:
        for purpose, problem in problems_ahead(settings, seats, limit).items():
            if problem:
                dispatcher.prepare(problem, (table or settings, purpose))

    if settings.real_dice:
        return
    if format_.has_limit and format_.limit is None:
        job = Job(_ODDS, (settings.rules,), AHEAD)
        dispatcher.after(job, settings.rules, lambda found: begin(usual_limit(settings, found.mean_score)))
    else:
        begin(format_.limit or 0)


def close() -> None:
    """Stop the workers and refuse the work under way. Later calls start afresh."""
    global _dispatcher
    closing, _dispatcher = _dispatcher, Dispatcher()
    closing.close()
