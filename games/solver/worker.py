"""A worker process: `python -m games.solver.worker NICENESS`.

It reads pickled `(task, arguments)` from the server that started it and writes back `(ok, answer)`.
"""

import os
import pickle
import sys
import threading
import traceback
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

from games.engine.errors import Refusal
from games.engine.game import Game
from games.solver import advice, figures
from games.solver.plans.cache import Plan, PlanCache, solve
from games.solver.plans.problems import Problem, Unsolved, effort
from games.solver.review import reviewer


def _solve_if_light(problem: Problem) -> Plan:
    """Many tables wait on the worker that answers questions, so larger plans must be brought to it."""
    if effort(problem) != "light":
        raise Unsolved(problem)
    return solve(problem)


_plans = PlanCache(_solve_if_light)


def _asking(question: Callable[..., object]) -> Callable[..., object]:
    def ask(game: Game, plans: dict[Problem, bytes], *arguments: object) -> object:
        for problem, plan in plans.items():
            _plans.kept[problem] = pickle.loads(plan)  # noqa: S301 - Another of our workers made it.
        return question(game, _plans, *arguments)

    return ask


TASKS: dict[str, Callable[..., object]] = {
    "advise": _asking(advice.advise),
    "chances": _asking(advice.chances),
    "solve": lambda problem: pickle.dumps(solve(problem)),  # As bytes, so the server never loads NumPy.
    "odds": figures.odds,
    "strategy": figures.strategy,
    "review": reviewer.review,
}


def _listen(requests: SimpleQueue[Any]) -> None:
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))  # noqa: S301 - Only our parent holds the pipe.
    except EOFError:
        os._exit(0)  # The server has gone, however it went. Leave even in the middle of a solve.
    finally:
        os._exit(1)


def _answer(task: str, arguments: tuple[object, ...]) -> tuple[bool, object]:
    try:
        return True, TASKS[task](*arguments)
    except (Refusal, Unsolved) as error:
        return False, error
    except Exception:
        return False, RuntimeError(traceback.format_exc())


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(int(sys.argv[1]))
    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=[requests], daemon=True).start()
    try:
        while True:
            pickle.dump(_answer(*requests.get()), sys.stdout.buffer)
            sys.stdout.buffer.flush()
    except BrokenPipeError:
        os._exit(0)


if __name__ == "__main__":
    main()
