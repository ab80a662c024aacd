"""What the seat at the box plays for. A goal values its moves, and says how everyone stands at any spot."""

from abc import ABC, abstractmethod
from dataclasses import replace

import numpy as np

from games.solver import figures
from games.solver.goals.position import Position
from games.solver.plans.match import MatchPlan
from games.solver.plans.tug import TugPlan
from games.solver.results import Objective, Option
from games.solver.sweep.box import Floats, box_of
from games.solver.sweep.turn import SolvedTurn, Spot, legal_moves, mean_score, ranked, throws


class Goal(ABC):
    exact = True

    @abstractmethod
    def objective(self, spot: Spot) -> Objective: ...

    @abstractmethod
    def options(self, spot: Spot) -> list[Option]:
        """Every legal move, Expert's first, valued in the objective's own unit."""

    @abstractmethod
    def chances(self, spot: Spot) -> dict[str, float]:
        """Each seat's chance if all play on as Expert does."""


def as_chances(options: list[Option]) -> list[Option]:
    """Rounding can leave a certainty a hair above one."""
    return [replace(option, value=min(max(option.value, 0.0), 1.0)) for option in options]


def as_mean_scores(turn: SolvedTurn, spot: Spot) -> list[Option]:
    return [
        Option(option.move, mean_score(turn.box, spot.after(option.move))) for option in turn.options(spot)
    ]


class SoloGoal(Goal):
    def __init__(self, position: Position) -> None:
        rules, self._aim = position.settings.rules, position.settings.solo_goal
        self._player = position.mover
        self._turn = figures.to_shut(rules) if self._aim == "shut" else figures.to_score(rules)

    def objective(self, spot: Spot) -> Objective:
        return self._aim

    def options(self, spot: Spot) -> list[Option]:
        if self._aim == "mean":
            return as_mean_scores(self._turn, spot)
        return as_chances(self._turn.options(spot))

    def chances(self, spot: Spot) -> dict[str, float]:
        return {self._player: min(float(self._turn.endings(spot)[0]), 1.0)}


class MatchGoal(Goal):
    def __init__(self, position: Position, plan: MatchPlan) -> None:
        box = box_of(position.settings.rules)
        self._position = position
        (self._other,) = (player for player in position.totals if player != position.mover)
        turns = 2 * position.rounds_after + len(position.to_play)
        gap = float(position.totals[position.mover] - position.totals[self._other])
        self._turn = SolvedTurn(box, plan.after_turn(turns, gap + box.score.astype(np.float64)))
        # If a third seat left during this round, the lead need not alternate into the next.
        self.exact = plan.is_exact(turns - 1) and (len(position.seats) == 2 or not position.rounds_after)

    def objective(self, spot: Spot) -> Objective:
        return "game"

    def options(self, spot: Spot) -> list[Option]:
        return as_chances(self._turn.options(spot))

    def chances(self, spot: Spot) -> dict[str, float]:
        return _two_sides(self._position, self._other, self._turn.value(spot))


class TugGoal(Goal):
    def __init__(self, position: Position, plan: TugPlan) -> None:
        self._box, self._plan, self.exact = box_of(position.settings.rules), plan, plan.exact
        self._position = position
        (self._other,) = (player for player in position.seats if player != position.mover)

    def objective(self, spot: Spot) -> Objective:
        return "game"

    def options(self, spot: Spot) -> list[Option]:
        options = (Option(move, self._value(spot.after(move))) for move in legal_moves(self._box, spot))
        return as_chances(ranked(self._box, spot, options))

    def chances(self, spot: Spot) -> dict[str, float]:
        return _two_sides(self._position, self._other, self._value(spot))

    def _value(self, spot: Spot) -> float:
        """With a roll on the lid, `spot.spare` already counts what a double has earned."""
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


def _two_sides(position: Position, other: str, chance: float) -> dict[str, float]:
    chance = min(max(chance, 0.0), 1.0)
    return dict.fromkeys(position.seats, 0.0) | {position.mover: chance, other: 1 - chance}


def shared_out(seats: tuple[str, ...], shares: dict[str, float]) -> dict[str, float]:
    """Every seat in order, adding up to one."""
    chances: Floats = np.array([shares.get(player, 0.0) for player in seats]).clip(0)
    return dict(zip(seats, (chances / chances.sum()).tolist(), strict=True))
