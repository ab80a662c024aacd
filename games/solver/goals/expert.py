"""What Expert plays for in each position."""

from games.solver.goals.contest import ContestGoal
from games.solver.goals.crowd import FieldGoal, PoolGoal
from games.solver.goals.duel import MatchGoal, RaceGoal
from games.solver.goals.goal import Goal, SoloGoal
from games.solver.goals.position import Position
from games.solver.goals.tug import TugGoal
from games.solver.plans.cache import PlanCache
from games.solver.plans.problems import Contest, Match, Race, Tug


def goal_for(position: Position, plans: PlanCache) -> Goal:
    match problem := position.problem():
        case Contest():
            return ContestGoal(position, problem, plans.plan(problem))
        case Match():
            return MatchGoal(position, plans.plan(problem))
        case Race():
            return RaceGoal(position, plans.plan(problem))
        case Tug():
            return TugGoal(position, plans.plan(problem))
    if position.alone:
        return SoloGoal(position)
    if position.settings.ante and not position.settings.format.adds_up:
        return PoolGoal(position)
    return FieldGoal(position)
