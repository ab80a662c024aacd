"""Two seats that take turns and play for their totals: over so many rounds, or to a limit."""

import numpy as np

from games.solver.goals.goal import Goal, two_sides
from games.solver.goals.position import Position
from games.solver.plans.match import MatchPlan
from games.solver.plans.race import RacePlan
from games.solver.sweep.box import Floats, box_of
from games.solver.sweep.turn import SolvedTurn, Spot


class DuelGoal(Goal):
    objective = "game"

    def __init__(self, position: Position, payoffs: Floats, *, exact: bool) -> None:
        self._position, self._turn = position, SolvedTurn(box_of(position.settings.rules), payoffs)
        self.exact = exact and position.draw_stands

    def chances(self, spot: Spot) -> dict[str, float]:
        return two_sides(self._position, _other(self._position), self._turn.value(spot))


class MatchGoal(DuelGoal):
    def __init__(self, position: Position, plan: MatchPlan) -> None:
        turns = 2 * position.rounds_after + len(position.to_play)
        gap = float(position.totals[position.mover] - position.totals[_other(position)])
        payoffs = plan.after_turn(turns, gap + box_of(position.settings.rules).score.astype(np.float64))
        exact = plan.is_exact(turns - 1) and (_lead_alternates(position) or not position.rounds_after)
        super().__init__(position, payoffs, exact=exact)


class RaceGoal(DuelGoal):
    def __init__(self, position: Position, plan: RacePlan) -> None:
        own, other = (position.limit - position.totals[seat] for seat in (position.mover, _other(position)))
        after = plan.after_lead if len(position.to_play) == 2 else plan.after_reply
        payoffs = after(own - box_of(position.settings.rules).score, np.array(other))
        super().__init__(position, payoffs, exact=_lead_alternates(position))


def _other(position: Position) -> str:
    return next(seat for seat in position.totals if seat != position.mover)


def _lead_alternates(position: Position) -> bool:
    """If a third seat left during this round, the lead need not alternate into the next."""
    return len(position.seats) == 2
