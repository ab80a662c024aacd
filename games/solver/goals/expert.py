"""What Expert plays for in each position."""

from games.solver.goals.contest import ContestGoal
from games.solver.goals.goal import Goal, MatchGoal, SoloGoal, TugGoal
from games.solver.goals.long_game import LongGoal
from games.solver.goals.position import Position
from games.solver.plans.cache import Library
from games.solver.plans.problems import Contest, Match, Tug


def goal_for(position: Position, library: Library) -> Goal:
    match problem := position.problem():
        case Contest():
            return ContestGoal(position, problem, library.plan(problem))
        case Match():
            return MatchGoal(position, library.plan(problem))
        case Tug():
            return TugGoal(position, library.plan(problem))
        case None:
            return SoloGoal(position) if position.alone else LongGoal(position)
