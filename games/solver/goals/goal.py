"""What the seat at the box plays for. A goal values its moves, and says how everyone stands at any spot."""

from abc import ABC, abstractmethod
from dataclasses import replace

import numpy as np

from games.solver import figures
from games.solver.goals.position import Position
from games.solver.results import Objective, Option
from games.solver.sweep.box import Floats
from games.solver.sweep.turn import SolvedTurn, Spot, mean_score


class Goal(ABC):
    objective: Objective
    exact = True
    _turn: SolvedTurn  # Solved for the objective.
    _unit: float = 1  # For stakes, what a payoff of one is worth.

    def options(self, spot: Spot) -> list[Option]:
        """Every legal move, Expert's first, valued in the objective's own unit."""
        return options_for(self.objective, self._turn, spot, self._unit)

    @abstractmethod
    def chances(self, spot: Spot) -> dict[str, float]:
        """Each seat's chance if all play on as Expert does."""


def options_for(objective: Objective, turn: SolvedTurn, spot: Spot, unit: float = 1) -> list[Option]:
    options = turn.options(spot)
    if objective == "mean":
        return [Option(option.move, mean_score(turn.box, spot.after(option.move))) for option in options]
    if objective == "stakes":
        return [Option(option.move, option.value * unit) for option in options]
    return as_chances(options)


def as_chances(options: list[Option]) -> list[Option]:
    """The options with values clamped to [0, 1], since rounding can leave a certainty just above one."""
    return [replace(option, value=min(max(option.value, 0.0), 1.0)) for option in options]


class SoloGoal(Goal):
    def __init__(self, position: Position) -> None:
        rules, self.objective = position.settings.rules, position.settings.solo_goal
        self._player = position.mover
        self._turn = figures.to_shut(rules) if self.objective == "shut" else figures.to_score(rules)

    def chances(self, spot: Spot) -> dict[str, float]:
        return {self._player: min(float(self._turn.endings(spot)[0]), 1.0)}


def two_sides(position: Position, other: str, chance: float) -> dict[str, float]:
    chance = min(max(chance, 0.0), 1.0)
    return dict.fromkeys(position.seats, 0.0) | {position.mover: chance, other: 1 - chance}


def shared_out(seats: tuple[str, ...], shares: dict[str, float]) -> dict[str, float]:
    """The shares for every seat, in order, normalised to sum to one."""
    chances: Floats = np.array([shares.get(player, 0.0) for player in seats]).clip(0)
    return dict(zip(seats, (chances / chances.sum()).tolist(), strict=True))
