"""Either side of a tug."""

from games.solver.goals.goal import Goal, as_chances, two_sides
from games.solver.goals.position import Position
from games.solver.plans.tug import TugPlan
from games.solver.results import Option
from games.solver.sweep.box import box_of
from games.solver.sweep.turn import Spot, legal_moves, ranked, throws


class TugGoal(Goal):
    objective = "game"

    def __init__(self, position: Position, plan: TugPlan) -> None:
        self._box, self._plan, self.exact = box_of(position.settings.rules), plan, plan.exact
        self._position = position
        (self._other,) = (player for player in position.seats if player != position.mover)

    def options(self, spot: Spot) -> list[Option]:
        options = (Option(move, self._value(spot.after(move))) for move in legal_moves(self._box, spot))
        return as_chances(ranked(self._box, spot, options))

    def chances(self, spot: Spot) -> dict[str, float]:
        return two_sides(self._position, self._other, self._value(spot))

    def _value(self, spot: Spot) -> float:
        """The mover's chance at a spot. After a roll, `spot.spare` already includes what a double earned."""
        state = self._box.state(spot.tiles)
        if spot.dice:
            return sum(
                chance * self._value(Spot(spot.tiles, roll, spare=spot.spare or len(set(roll)) < len(roll)))
                for roll, chance in throws(spot.dice)
            )
        if not spot.roll:
            return float(self._plan.wins[state, int(spot.spare)])
        if moves := legal_moves(self._box, spot):
            return max(self._value(spot.after(move)) for move in moves)
        return float(self._plan.wins[state, 0]) if spot.spare else self._plan.turn_over(state)
