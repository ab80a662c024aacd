"""The solver, run in worker processes. Everything here may be called from any event loop."""

from collections.abc import Sequence
from typing import cast

from games.engine.errors import Illegal
from games.engine.errors import gettext_noop as _
from games.engine.events import GameEvent
from games.engine.game import Game
from games.engine.rules import Rules
from games.engine.settings import Settings
from games.solver.goals.position import game_problem, round_problem
from games.solver.results import Advice, Chances, Odds, Review, Strategy
from games.solving.dispatcher import Dispatcher
from games.solving.errors import Busy, Unavailable
from games.solving.lane import Job

__all__ = ["Busy", "Unavailable", "advise", "chances", "close", "odds", "prepare", "review", "strategy"]

_dispatcher = Dispatcher()


async def advise(game: Game, seat: str | None = None) -> Advice:
    """Expert's move for `seat`, or else the seat at the box, and what every other move is worth."""
    return cast(Advice, await _dispatcher.ask("advise", game, seat, urgent=True))


async def chances(game: Game) -> Chances:
    return cast(Chances, await _dispatcher.ask("chances", game, urgent=False))


async def odds(rules: Rules) -> Odds:
    return cast(Odds, await _dispatcher.shared(_dispatcher.quick, "odds", rules, urgent=False))


async def strategy(rules: Rules) -> Strategy:
    return cast(Strategy, await _dispatcher.shared(_dispatcher.study, "strategy", rules, urgent=False))


async def review(settings: Settings, events: Sequence[GameEvent]) -> Review:
    """`events` are those of one game, from its start."""
    if settings.real_dice:
        raise Illegal(_("A game played with real dice has no review."))
    job = Job("review", (settings, tuple(events)))
    return cast(Review, await _dispatcher.run(_dispatcher.study, job, urgent=True))


def prepare(settings: Settings, seats: int) -> None:
    """Begin the solves that a game will need. It returns at once, and is cheap to repeat."""
    if settings.real_dice:
        return
    if problem := game_problem(settings, seats, 0, last=settings.format.rounds == 1):
        _dispatcher.prepare(problem, purpose=(settings, "moves"))
    if settings.format.adds_up and settings.shows_chances and seats > 1:
        _dispatcher.prepare(round_problem(settings, seats), purpose=(settings, "chances"))


def close() -> None:
    """Stop the workers and refuse the work under way. Later calls start afresh."""
    global _dispatcher
    closing, _dispatcher = _dispatcher, Dispatcher()
    closing.close()
