"""Expert's move and the live chances, for a game in play."""

from collections.abc import Sequence
from dataclasses import replace

from games.engine.events import PlayerId
from games.engine.game import Game
from games.engine.rules import Rules
from games.engine.settings import Format, Settings
from games.solver.goals.crowd import FieldGoal
from games.solver.goals.expert import goal_for
from games.solver.goals.goal import Goal
from games.solver.goals.position import Position
from games.solver.goals.round_wins import most_wins
from games.solver.goals.view import position_of, result_of, spot_of
from games.solver.plans.cache import PlanCache
from games.solver.plans.problems import Contest, effort
from games.solver.results import Advice, Chances, GameChances
from games.solver.sweep.turn import Spot


def advise(game: Game, plans: PlanCache, seat: PlayerId | None = None) -> Advice:
    return _advice(goal_for(position_of(game, seat), plans), spot_of(game, seat))


def advise_each(game: Game, plans: PlanCache, seats: Sequence[PlayerId]) -> list[Advice]:
    """Advice for several seats that play at once, far cheaper than calling `advise` for each."""
    first = goal_for(position_of(game, seats[0]), plans)
    if isinstance(first, FieldGoal):
        return [_advice(first.for_seat(seat), spot_of(game, seat)) for seat in seats]
    return [advise(game, plans, seat) for seat in seats]


def _advice(goal: Goal, spot: Spot) -> Advice:
    options = goal.options(spot)
    return Advice(options[0].move, options[0].value, goal.exact, goal.objective, tuple(options))


def chances(game: Game, plans: PlanCache) -> Chances:
    if not game.turns:
        return Chances(result_of(game), exact=True)
    seat = next(iter(game.turns))
    position, spot = position_of(game, seat), spot_of(game, seat)
    if game.round.winners:  # A box was shut, and the rest play on for their totals.
        found = Chances(result_of(game), exact=True)
    else:
        of_round = position.as_round() if game.referee.adds_up and not position.alone else position
        goal = goal_for(of_round, plans)
        found = Chances(goal.chances(spot), goal.exact)
    if position.alone or not game.referee.scored:
        return found
    if game.referee.adds_up:
        goal = _game_goal(position, plans)
        return replace(found, game=GameChances(goal.chances(spot), goal.exact))
    format_ = game.settings.format
    if format_.rounds != 1 and not game.round.tie_break:
        return replace(found, game=GameChances(most_wins(game), exact=False))
    # This round decides the game. With a tie-break, sharing a draw equally is only an approximation.
    return replace(found, game=GameChances(found.round, exact=False)) if format_.tie_break else found


def _game_goal(position: Position, plans: PlanCache) -> Goal:
    """The goal for the game's chances.

    A large `totals` game's last round is estimated: its plan is single-use.
    """
    problem = position.problem()
    too_dear = isinstance(problem, Contest) and effort(problem) == "heavy"
    return FieldGoal(position) if too_dear else goal_for(position, plans)


def race_estimate(rules: Rules, limit: int, totals: tuple[int, int]) -> float:
    """The share of the seat that leads the next round, in a race for two that is too long to solve."""
    seats = ("leader", "other")
    race = Settings(rules, Format("race", limit=limit))
    position = Position(race, seats, seats, {}, dict(zip(seats, totals, strict=True)), limit=limit)
    return FieldGoal(position).chances(Spot(rules.box))["leader"]
