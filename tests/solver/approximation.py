"""How far the approximate solves stray from exact ones made with no limit on work.

`python -m tests.solver.approximation` prints its figures for docs/performance.md. It takes a few minutes.
"""

from math import inf

import numpy as np

from games.engine.rules import Rules
from games.solver.plans.contest import HOLDER, HOLDER_SHARE, OUT, handicap, solve_contest
from games.solver.plans.match import solve_match
from games.solver.plans.problems import Contest, Match
from games.solver.sweep.box import box_of
from games.solver.sweep.induction import whole_turn


def contest_error(contest, budget=1, rounds=20):
    """Play seeded rounds. Return the worst error in the mover's share, and the worst share lost in a turn."""
    box, random = box_of(contest.rules), np.random.default_rng(1)
    rough, exact = solve_contest(contest, budget), solve_contest(contest, inf)
    assert exact.grid.exact
    assert not rough.grid.exact
    error = lost = 0
    for _ in range(rounds):
        best, holders = None, 0
        for to_play in reversed(range(contest.seats)):
            results = box.score + handicap(contest, contest.seats - 1 - to_play)
            believed, true = (_payoffs(results, plan, to_play, best, holders) for plan in (rough, exact))
            played, perfect = whole_turn(box, np.stack([believed, true], axis=1)).T
            error, lost = (
                max(error, abs(played @ believed - perfect @ true)),
                max(lost, (perfect - played) @ true),
            )
            score = int(random.choice(results, p=played))
            if best is None or score <= best:
                best, holders = score, holders + 1 if score == best else 1
            if best == 0 and contest.shut_wins:
                break
    return error, lost


def _payoffs(results, plan, to_play, best, holders):
    grid, layer = plan.grid, plan.layers[to_play]
    ahead = layer[grid.grade(results), 0, HOLDER_SHARE]
    if best is None:
        return ahead
    beaten, drawn = grid.with_holders(layer, np.array([holders, holders + 1]))[grid.grade(best)]
    return np.select([results < best, results == best], [ahead, drawn[HOLDER]], beaten[OUT])


def match_error(match, budget):
    """The worst error in the chance of winning, at any turn and any gap that the exact plan lists."""
    rough, exact = solve_match(match, budget), solve_match(match, inf)
    assert exact.is_exact(2 * match.rounds)
    assert not rough.is_exact(2 * match.rounds)
    return max(
        np.abs(rough.wins(turns, curve.gaps) - curve.wins).max() for turns, curve in enumerate(exact.curves)
    )


if __name__ == "__main__":
    for contest in (
        Contest(Rules(), 60),
        Contest(Rules(), 60, shut_wins=False),
        Contest(Rules(scoring="count"), 200, shut_wins=False),
        Contest(Rules(tiles=12), 20),
        Contest(Rules(), 60, shut_wins=False, handicaps=tuple(seat * 17 % 41 for seat in range(60))),
        Contest(Rules(scoring="digital"), 20),
        Contest(Rules(tiles=12, scoring="digital"), 3),
    ):
        print(contest, "error {:.1e}, lost {:.1e}".format(*contest_error(contest)), flush=True)
    for match, budget in ((Match(Rules(), 200), 1), (Match(Rules(scoring="digital"), 2), 0)):
        print(match, f"error {match_error(match, budget):.1e}", flush=True)
