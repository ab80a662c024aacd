"""The situations that a contest tells apart: the result to beat, and how many seats hold it.

Within the budget that is every one of them, and the solve is exact. Past it, neighbouring results share a
grade, large numbers of holders are interpolated, and seats far from the end borrow a neighbour's policy.
"""

from dataclasses import dataclass

import numpy as np

from games.solver.plans.problems import Contest
from games.solver.sweep.box import Box, Floats, Ints, box_of
from games.solver.sweep.induction import whole_turn

_WORK_CELLS = 22_000_000  # States times policies. Twelve seats at twelve tiles just fit.
_LAYER_CELLS = 4_200_000  # Policies times grades for one seat.
_PLAN_CELLS = 1_500_000  # Numbers in a finished plan.
_FEWEST_GRADES, _MOST_GRADES = 24, 512


@dataclass(frozen=True, slots=True)
class Grid:
    floors: Ints  # The lowest result of each grade.
    holders: Ints
    policies: int  # How many of `holders` have a policy of their own; the rest use the last one's.
    solved: frozenset[int]  # The seats with policies of their own, as counts of seats after them.
    followed: int  # How many of the later seats have their chances kept one by one.
    exact: bool

    def grade(self, results: Ints | int) -> Ints:
        return np.asarray(np.searchsorted(self.floors, results, side="right") - 1)

    def width(self, played: int) -> int:
        """How many of `holders` it takes to cover this many seats."""
        return int(np.searchsorted(self.holders, played)) + 1

    def with_holders(self, layer: Floats, holders: Ints) -> Floats:
        """Read a layer at any numbers of holders. Prizes are shared, so values are nearly linear in 1/k."""
        known = self.holders[: layer.shape[1]]
        place = np.interp(-1 / holders, -1 / known, np.arange(len(known)))
        below, above = np.floor(place).astype(np.int64), np.ceil(place).astype(np.int64)
        weight = (place - below)[:, None]
        return np.asarray(layer[:, below] * (1 - weight) + layer[:, above] * weight)


def grid_for(contest: Contest, budget: float = 1) -> Grid:
    """`budget` scales the limits on work and memory: 0 is always rough, and infinity always exact."""
    box, seats = box_of(contest.rules), contest.seats
    results = _results(box, contest)
    pairs = seats * (seats - 1) // 2
    if (
        pairs * len(box.scores) * box.size <= _WORK_CELLS * budget
        and (seats - 1) * len(box.scores) * len(results) <= _LAYER_CELLS * budget
        and len(results) * (pairs + seats) * (seats // 3 + 3) <= _PLAN_CELLS * budget
    ):
        return Grid(results, np.arange(1, seats + 1), seats, frozenset(range(seats)), seats, exact=True)
    holders, solved = _thinning(seats), frozenset(_thinning(seats).tolist()) | {0}
    affordable = min(
        int(_WORK_CELLS * budget) // (2 * len(solved) * box.size), _PLAN_CELLS // (5 * seats * len(holders))
    )
    grades = min(max(affordable, _FEWEST_GRADES), _MOST_GRADES)
    floors = results if len(results) <= grades else _likely_floors(box, contest, grades)
    followed = max(2, _PLAN_CELLS // (len(floors) * seats * len(holders)) - 3)
    return Grid(floors, holders, 2, solved, followed, exact=False)


def _results(box: Box, contest: Contest) -> Ints:
    """Every result that can win, then one that stands for all that are sure to be beaten."""
    if contest.handicaps is None:
        return box.scores
    hopeless = min(contest.handicaps) + int(box.scores[-1]) + 1
    return np.unique(np.minimum(np.add.outer(np.unique(contest.handicaps), box.scores), hopeless))


def _thinning(most: int) -> Ints:
    """1, 2, 3, 4, 6, 8, 12, 16 and so on, ending at `most`."""
    return np.unique(np.minimum(np.outer((2, 3), 2.0 ** np.arange(-1, most.bit_length())), most).astype(int))


def _likely_floors(box: Box, contest: Contest, grades: int) -> Ints:
    """Cut the results where a leader is likely to stand, at any point in the round."""
    turn = whole_turn(box, np.zeros((box.size, 1)))[:, 0]
    handicaps = np.unique(contest.handicaps or 0)[:_FEWEST_GRADES]  # The leader is among the best placed.
    results, places = np.unique(np.add.outer(handicaps, box.score).ravel(), return_inverse=True)
    chance = np.bincount(places, np.tile(turn, len(handicaps))) / len(handicaps)
    above = (1 - np.cumsum(chance)).clip(0)
    leader = -np.diff(np.mean([above**played for played in _thinning(contest.seats)], axis=0), prepend=1)
    # The square root stops a few likely results from using up the grades.
    spread = np.cumsum(np.sqrt(leader.clip(0)))
    cuts = np.searchsorted(spread, np.linspace(0, spread[-1], grades - 1, endpoint=False))
    return np.unique(np.concatenate([results[:2], results[cuts]]))  # A shut box keeps a grade to itself.
