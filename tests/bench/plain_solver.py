"""The solver's peer: the same round, by the same method, in plain memoised Python.

Run `python -m tests.bench.plain_solver` to time both.
"""

import json
import statistics
import time
from collections import Counter, defaultdict
from functools import cache
from itertools import product
from math import inf

from games.engine.rules import Rules, without
from games.solver.plans.contest import by_seat
from games.solver.plans.problems import Contest
from games.solver.sweep.box import box_of

NOISE = 1e-12


class PlainSolver:
    def __init__(self, rules, seats):
        self.rules, self.seats = rules, seats
        self.choices, self.mean, self.shares = cache(self._choices), cache(self._mean), cache(self._shares)

    def win_shares(self):
        return list(self.shares(self.seats, inf, 0)[1:])

    def _choices(self, tiles):
        """For each number of dice, each chance with the states it may lead to, lowest mean score first."""
        choices = []
        for dice in self.rules.dice(tiles):
            counts = Counter(self.rules.ways(tiles, roll) for roll in product(range(1, 7), repeat=dice))
            choices.append(
                [
                    (count / 6**dice, sorted((without(tiles, way) for way in ways), key=self.mean))
                    for ways, count in counts.items()
                ]
            )
        return sorted(choices, key=lambda rolls: self._mean_of(tiles, rolls))

    def _mean(self, tiles):
        return self._mean_of(tiles, self.choices(tiles)[0]) if tiles else 0

    def _mean_of(self, tiles, rolls):
        return sum(
            chance * (self.mean(nexts[0]) if nexts else self.rules.score(tiles)) for chance, nexts in rolls
        )

    def _shares(self, to_play, best, holders):
        """The share of a seat that holds the best score, then of each seat still to play."""
        if not to_play or best == 0:
            return (1 / holders,) + (0,) * to_play

        @cache
        def ending(score):
            if score > best:
                holder, *later = self.shares(to_play - 1, best, holders)
                return (holder, 0, *later)
            mover, *later = self.shares(to_play - 1, score, holders + 1 if score == best else 1)
            return (mover if score == best else 0, mover, *later)

        scores = self._scores(self._policy(lambda tiles: ending(self.rules.score(tiles))[1]))
        return tuple(
            sum(chance * ending(score)[seat] for score, chance in scores.items())
            for seat in range(to_play + 1)
        )

    def _policy(self, payoff):
        policy = {}

        @cache
        def value(tiles):
            if not tiles:
                return payoff(tiles)
            top = -inf
            for rolls in self.choices(tiles):
                total, picks = 0, []
                for chance, nexts in rolls:
                    worth, pick = -inf if nexts else payoff(tiles), None
                    for after in nexts:
                        if (candidate := value(after)) > worth + NOISE:
                            worth, pick = candidate, after
                    total += chance * worth
                    picks.append((chance, pick))
                if total > top + NOISE:
                    top, policy[tiles] = total, picks
            return top

        value(self.rules.box)
        return policy

    def _scores(self, policy):
        reach, scores = defaultdict(float, {self.rules.box: 1.0}), defaultdict(float)
        for tiles in sorted(policy, key=len, reverse=True):
            if tiles in reach:
                for chance, after in policy[tiles]:
                    if after:
                        reach[after] += reach[tiles] * chance
                    else:
                        scores[self.rules.score(tiles if after is None else after)] += reach[tiles] * chance
        return scores


def solve_cold(rules, seats):
    box_of.cache_clear()
    return by_seat(Contest(rules, seats))[0].tolist()


def timed(solve):
    began = time.thread_time()
    return solve(), time.thread_time() - began


def measure(seats=8, rounds=3) -> dict:
    """Median CPU seconds for a cold solve of the standard box, interleaved. The answers must agree."""
    plain, solver = [], []
    for _ in range(rounds):
        expected, seconds = timed(lambda: PlainSolver(Rules(), seats).win_shares())
        plain.append(seconds)
        found, seconds = timed(lambda: solve_cold(Rules(), seats))
        solver.append(seconds)
        assert max(abs(a - b) for a, b in zip(expected, found, strict=True)) < 1e-9
    plain_s, solver_s = statistics.median(plain), statistics.median(solver)
    return {"seats": seats, "plain_s": plain_s, "solver_s": solver_s, "speedup": plain_s / solver_s}


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
