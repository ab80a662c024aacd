"""The tasks that use plans. Only workers import this, so the server never loads NumPy."""

import pickle
from collections.abc import Mapping, Sequence

from games.engine.events import PlayerId
from games.engine.game import Game
from games.solver import advice
from games.solver.plans import cache
from games.solver.plans.problems import Problem, Unsolved, effort
from games.solver.results import Advice, Chances


def advise(brought: Mapping[Problem, bytes], game: Game, seat: PlayerId | None) -> Advice | Problem:
    """The advice, or else the problem whose plan must be brought first."""
    try:
        return advice.advise(game, _plans_with(brought), seat)
    except Unsolved as unsolved:
        return unsolved.problem


def advise_each(game: Game, seats: Sequence[PlayerId]) -> list[Advice]:
    return advice.advise_each(game, _plans, seats)  # Playing together needs no plan.


def chances(brought: Mapping[Problem, bytes], game: Game) -> Chances | Problem:
    try:
        return advice.chances(game, _plans_with(brought))
    except Unsolved as unsolved:
        return unsolved.problem


def solve(problem: Problem) -> bytes:
    return pickle.dumps(cache.solve(problem))


def _solve_if_light(problem: Problem) -> cache.Plan:
    """Many tables wait on the worker that answers questions, so larger plans must be brought to it."""
    if effort(problem) != "light":
        raise Unsolved(problem)
    return cache.solve(problem)


_plans = cache.PlanCache(_solve_if_light)


def _plans_with(brought: Mapping[Problem, bytes]) -> cache.PlanCache:
    for problem, plan in brought.items():
        _plans.kept[problem] = pickle.loads(plan)  # noqa: S301 - Another of our workers made it.
    return _plans
