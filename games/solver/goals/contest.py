"""Playing for a round, for its stakes, or for the last round of a `totals` game."""

import numpy as np

from games.solver.goals.goal import Goal, shared_out
from games.solver.goals.position import Position
from games.solver.plans.contest import HOLDER, HOLDER_SHARE, LATER, OUT, ContestPlan, handicap, payoff_unit
from games.solver.plans.problems import Contest
from games.solver.sweep.box import Floats, box_of
from games.solver.sweep.turn import SolvedTurn, Spot


class ContestGoal(Goal):
    def __init__(self, position: Position, contest: Contest, plan: ContestPlan) -> None:
        self.objective = "stakes" if contest.pool else "game" if contest.handicaps else "round"
        self.exact = plan.grid.exact or len(position.to_play) == 1
        self.exact &= position.draw_stands or not contest.handicaps
        self._position, self._unit = position, payoff_unit(contest) * position.settings.ante
        box, layer = box_of(contest.rules), plan.layers[len(position.to_play) - 1]
        played = position.final_results() if contest.handicaps else position.scores
        results = box.score + handicap(contest, contest.seats - len(position.to_play))
        best = min(played.values(), default=int(results.max()) + 1)
        self._leaders = [player for player, result in played.items() if result == best]
        self._ahead, self._level = results < best, results == best
        self._grades, self._as_leader = plan.grid.grade(results), layer[:, 0]
        holders = max(len(self._leaders), 1) + np.arange(2)
        self._beaten, self._drawn = plan.grid.with_holders(layer, holders)[plan.grid.grade(best)]
        payoffs = [self._as_leader[self._grades, HOLDER], self._drawn[HOLDER]]
        self._turn = SolvedTurn(box, np.select([self._ahead, self._level], payoffs, self._beaten[OUT]))

    def chances(self, spot: Spot) -> dict[str, float]:
        ends = self._turn.endings(spot)
        leading = np.bincount(self._grades, ends * self._ahead, len(self._as_leader)) @ self._as_leader
        drawn = ends[self._level].sum() * self._drawn
        beaten = ends[~(self._ahead | self._level)].sum() * self._beaten
        mover, *later = self._position.to_play
        shares = dict.fromkeys(self._leaders, float((drawn + beaten)[HOLDER_SHARE]))
        shares[mover] = float((leading + drawn)[HOLDER_SHARE])
        waiting = _spread((leading + drawn + beaten)[LATER:], len(later), 1 - sum(shares.values()))
        return shared_out(self._position.seats, shares | dict(zip(later, waiting.tolist(), strict=True)))


def _spread(followed: Floats, seats: int, total: float) -> Floats:
    """Extrapolate the later seats' shares geometrically, since a large plan tracks only the next few."""
    if len(followed) == seats:
        return followed
    trend = min(followed[-1] / followed[-2], 1) if followed[-2] > 0 else 1
    rest = np.power(trend, np.arange(seats - len(followed)), dtype=np.float64)
    return np.concatenate([followed, rest * max(total - followed.sum(), 0) / rest.sum()])
