"""What Expert plays for in each position."""

from games.solver.contest_goal import ContestGoal
from games.solver.goals import Goal, MatchGoal, SoloGoal, TugGoal
from games.solver.library import Library
from games.solver.long_goal import LongGoal
from games.solver.position import Position
from games.solver.problems import Contest, Match, Tug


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
