"""What the largest plans, hints and reviews cost, each in a process of its own.

`python -m tests.solver.costs` prints a table of docs/performance.md. It needs Linux, and about 90 s of CPU.
"""

import os
import time
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from games.engine.rules import Rules
from games.engine.settings import Format, Settings
from games.solver.advice import advise, chances
from games.solver.plans.cache import solve
from games.solver.plans.problems import Contest, Race
from games.solver.review.reviewer import review
from tests.solver.tables import PLANS, Table

TWELVE, DIGITAL = Rules(tiles=12), Rules(tiles=12, scoring="digital")


def plan(problem):
    return partial(solve, problem)


def hint(settings, seats, in_round=1):
    table = Table(settings, seats)
    while table.game.round.number < in_round:
        table.move("hard")
    ask = partial(advise, table.game, PLANS, table.anyone())
    ask()  # The plan is not the hint's cost.
    return ask


def live_chances(settings, seats):
    """Halfway through the second round, a second after they were last asked for."""
    table = Table(settings, seats)
    while table.game.round.number < 2 or len(table.game.turns) > seats // 2:
        table.move("hard")
    chances(table.game, PLANS)
    for _ in range(seats // 10):
        table.move("hard")
    return partial(chances, table.game, PLANS)


def reviewed(settings, seats):
    return partial(review, settings, Table(settings, seats).play_out("hard").events)


WORK = {
    "A hint from a plan, 12 tiles": (hint, Settings(TWELVE), 4),
    "A hint by the estimate, knockout, 8 seats": (hint, Settings(format=Format("knockout", limit=45)), 8, 2),
    "A hint by the estimate, race, 500 seats": (hint, Settings(format=Format("race", limit=100)), 500, 2),
    "Chances, totals, 500 together": (
        live_chances,
        Settings(format=Format("totals", 3, play="together")),
        500,
    ),
    "Chances, rounds, 500 together": (live_chances, Settings(format=Format(rounds=3, play="together")), 500),
    "A plan for 12 tiles and 12 seats": (plan, Contest(TWELVE, 12)),
    "A plan for 12 digital tiles and 500 seats": (plan, Contest(DIGITAL, 500)),
    "A plan for a knockout to 45": (plan, Race(Rules(), 45)),
    "A plan for Unlucky 7's race to 220": (plan, Race(Rules(unlucky=7), 220)),
    "A plan for a race to 410": (plan, Race(Rules(), 410)),
    "A review of a knockout for 8": (reviewed, Settings(format=Format("knockout", limit=45)), 8),
    "A review of two rounds, 500 seats, 12 digital tiles": (
        reviewed,
        Settings(DIGITAL, Format(rounds=2)),
        500,
    ),
}


def cost(name):
    prepare, *arguments = WORK[name]
    work, began = prepare(*arguments), time.process_time()
    work()
    peak_kb = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
    return f"{name}: {time.process_time() - began:.3f} s, {peak_kb / 1000:.0f} MB"


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As in a worker.
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for line in pool.imap(cost, WORK):
            print(line, flush=True)
