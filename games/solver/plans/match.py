"""A two-seat `totals` game, solved turn by turn from the end over the gap between the totals.

The lead alternates, so the turns go A B B A A B: with an odd number of turns left, the mover also takes the
next one.
"""

from dataclasses import dataclass

import numpy as np

from games.solver.plans.problems import Match
from games.solver.sweep.box import Box, Floats, box_of
from games.solver.sweep.induction import start_values

_WORK_CELLS = 150_000_000  # States times gaps.
_MOST_GAPS = 400_000  # In a whole plan.
_MOST_SUMS = 4_000_000
_SAMPLED_TURNS, _SAMPLED_GAPS = 24, 384
_DECIDED = 1e-14


@dataclass(frozen=True, slots=True)
class Curve:
    """The mover's share of the win, by their total less the other's. It is linear between the gaps."""

    gaps: Floats
    wins: Floats
    exact: bool


@dataclass(frozen=True, slots=True)
class MatchPlan:
    curves: list[Curve]  # By turns left, before the mover's turn.
    mean_score: float

    @property
    def nbytes(self) -> int:
        return sum(2 * curve.gaps.nbytes for curve in self.curves)

    def after_turn(self, turns: int, gaps: Floats) -> Floats:
        """The mover's share if their turn, the first of `turns`, ends with these gaps."""
        return self.wins(turns - 1, gaps) if turns % 2 else 1 - self.wins(turns - 1, -gaps)

    def wins(self, turns: int, gaps: Floats) -> Floats:
        solved = self._nearest(turns)
        if solved < turns:
            # Extrapolate: the standard deviation of the scores to come grows as the square root of the turns.
            extra = self.mean_score * (turns % 2)
            gaps = (gaps + extra) * np.sqrt(solved / turns) - extra
        return np.interp(gaps, self.curves[solved].gaps, self.curves[solved].wins)

    def is_exact(self, turns: int) -> bool:
        return turns < len(self.curves) and self.curves[turns].exact

    def _nearest(self, turns: int) -> int:
        last = len(self.curves) - 1
        return turns if turns <= last else last - (turns - last) % 2


def solve_match(match: Match, budget: float = 1) -> MatchPlan:
    """Solve backwards, exactly while `budget` (a multiple of the usual work) lasts, and then by sampling."""
    box, turns = box_of(match.rules), 2 * match.rounds
    over = Curve(np.array([-1.0, 0, 1]), np.array([1, 0.5, 0]), exact=True)
    plan, reachable = MatchPlan([over], float(box.mean[box.full])), _reachable(box, turns)
    gaps_left, samples_left = min(_WORK_CELLS // box.size, _MOST_GAPS) * budget, _SAMPLED_TURNS
    while len(plan.curves) <= turns and samples_left:
        left = len(plan.curves)
        known = [_steps(box, plan.curves[-1], left), reachable.get(left)]
        gaps = min((gaps for gaps in known if gaps is not None), key=len, default=None)
        if gaps is not None and len(gaps) <= gaps_left and plan.curves[-1].exact:
            gaps_left -= len(gaps)
            plan.curves.append(_curve(box, plan, gaps, exact=True))
        else:
            samples_left -= 1
            plan.curves.append(_curve(box, plan, _sample(box, plan), exact=False))
    return plan


def _curve(box: Box, plan: MatchPlan, gaps: Floats, *, exact: bool) -> Curve:
    wins = start_values(box, gaps, lambda gap: plan.after_turn(len(plan.curves), gap + box.scores[:, None]))
    # Gaps that decide the game need one entry on each side.
    first = max(int((wins > 1 - _DECIDED).sum()) - 1, 0)
    last = max(len(wins) - int((wins < _DECIDED).sum()), first)
    return Curve(gaps[first : last + 1].copy(), wins[first : last + 1].copy(), exact)


def _steps(box: Box, following: Curve, turns: int) -> Floats | None:
    """The gaps on both sides of every step in the curve, if there are not too many to list."""
    return _sums(following.gaps if turns % 2 else -following.gaps, -box.scores.astype(np.float64))


def _reachable(box: Box, turns: int) -> dict[int, Floats]:
    """The gaps that the first few turns can start with. Early on, these are fewer than the steps."""
    reachable = {turns: np.zeros(1)}
    for left in range(turns, max(turns - _SAMPLED_TURNS, 1), -1):
        gaps = _sums(reachable[left], box.scores.astype(np.float64))
        if gaps is None:
            break
        reachable[left - 1] = gaps if left % 2 else -gaps[::-1]
    return reachable


def _sums(first: Floats, second: Floats) -> Floats | None:
    return np.unique(np.add.outer(first, second)) if len(first) * len(second) <= _MOST_SUMS else None


def _sample(box: Box, plan: MatchPlan) -> Floats:
    """Gaps at even steps of the curve's height, found by a first look at every order of magnitude."""
    reach = np.geomspace(1, float(box.scores[-1]) * len(plan.curves) + 1, _SAMPLED_GAPS // 6)
    rough = _curve(box, plan, np.unique(np.round([-reach, 0 * reach, reach])), exact=False)
    heights = np.linspace(0, 1, _SAMPLED_GAPS * 2 // 3)
    even = np.sinh(np.interp(heights, rough.wins[::-1], np.arcsinh(rough.gaps[::-1])))
    return np.unique(np.round(np.concatenate([rough.gaps, even])))
