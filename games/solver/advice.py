"""Expert's move and the live chances, for a game in play."""

from games.engine.errors import Illegal
from games.engine.errors import gettext_noop as _
from games.engine.game import Game
from games.solver.goals.contest import ContestGoal
from games.solver.goals.expert import goal_for
from games.solver.goals.goal import shared_out
from games.solver.goals.position import round_problem
from games.solver.goals.view import position_of, result_of, spot_of
from games.solver.plans.cache import PlanCache
from games.solver.results import Advice, Chances


def advise(game: Game, plans: PlanCache, seat: str | None = None) -> Advice:
    if game.turn is None or seat not in (None, game.turn.player):
        raise Illegal(_("Nobody is at the box."))
    goal, spot = goal_for(position_of(game), plans), spot_of(game)
    options = goal.options(spot)
    return Advice(options[0].move, options[0].value, goal.exact, goal.objective(spot), tuple(options))


def chances(game: Game, plans: PlanCache) -> Chances:
    if game.turn is None:
        return Chances(result_of(game), exact=True)
    position, format_ = position_of(game), game.settings.format
    if position.alone or not format_.adds_up:
        goal = goal_for(position, plans)
    elif 0 in position.scores.values() and not format_.equal_turns:  # The rest play on for their totals.
        first = next(player for player in position.seats if position.scores.get(player) == 0)
        return Chances(shared_out(position.seats, {first: 1}), exact=True)
    else:
        contest = round_problem(game.settings, len(position.seats))
        goal = ContestGoal(position, contest, plans.plan(contest))
    return Chances(goal.chances(spot_of(game)), goal.exact)
