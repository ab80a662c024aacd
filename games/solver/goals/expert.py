"""What Expert plays for in each position."""

from games.solver.goals.contest import ContestGoal
from games.solver.goals.goal import Goal, MatchGoal, SoloGoal, TugGoal
from games.solver.goals.long_game import LongGoal
from games.solver.goals.position import Position
from games.solver.plans.cache import PlanCache
from games.solver.plans.problems import Contest, Match, Tug


def goal_for(position: Position, plans: PlanCache) -> Goal:
    match problem := position.problem():
        case Contest():
            return ContestGoal(position, problem, plans.plan(problem))
        case Match():
            return MatchGoal(position, plans.plan(problem))
        case Tug():
            return TugGoal(position, plans.plan(problem))
        case None:
            return SoloGoal(position) if position.alone else LongGoal(position)
