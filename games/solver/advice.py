"""Expert's move and the live chances, for a game in play."""

from games.engine.events import PlayerId
from games.engine.game import Game
from games.engine.rules import Rules
from games.engine.settings import Format, Settings
from games.solver.goals.crowd import FieldGoal
from games.solver.goals.expert import goal_for
from games.solver.goals.position import Position
from games.solver.goals.view import position_of, result_of, spot_of
from games.solver.plans.cache import PlanCache
from games.solver.results import Advice, Chances, GameChances
from games.solver.sweep.turn import Spot


def advise(game: Game, plans: PlanCache, seat: PlayerId | None = None) -> Advice:
    goal, spot = goal_for(position_of(game, seat), plans), spot_of(game, seat)
    options = goal.options(spot)
    return Advice(options[0].move, options[0].value, goal.exact, goal.objective, tuple(options))


def chances(game: Game, plans: PlanCache) -> Chances:
    if not game.turns:
        return Chances(result_of(game), exact=True)
    seat = next(iter(game.turns))
    position, spot, of_game = position_of(game, seat), spot_of(game, seat), None
    if position.settings.format.has_limit and not position.alone:
        goal = goal_for(position, plans)
        of_game = GameChances(goal.chances(spot), goal.exact)
    if game.round.winners:  # A box was shut, and the rest play on for their totals.
        return Chances(result_of(game), exact=True, game=of_game)
    goal = goal_for(position.as_round() if game.referee.adds_up and not position.alone else position, plans)
    return Chances(goal.chances(spot), goal.exact, of_game)


def race_estimate(rules: Rules, limit: int, totals: tuple[int, int]) -> float:
    """The share of the seat that leads the next round, in a race for two that is too long to solve."""
    seats = ("leader", "other")
    race = Settings(rules, Format("race", limit=limit))
    position = Position(race, seats, seats, {}, dict(zip(seats, totals, strict=True)), limit=limit)
    return FieldGoal(position).chances(Spot(rules.box))["leader"]
