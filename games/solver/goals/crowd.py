"""Playing against a `Field`: in a round played together, or in a long game that no plan covers."""

from dataclasses import replace
from functools import cached_property
from typing import Self

import numpy as np

from games.solver.goals.endings import above, all_others
from games.solver.goals.field import Field, low_mean_scores
from games.solver.goals.goal import Goal, shared_out
from games.solver.goals.position import Position
from games.solver.sweep.box import Floats, box_of
from games.solver.sweep.turn import SolvedTurn, Spot


class FieldGoal(Goal):
    def __init__(self, position: Position, field: Field | None = None) -> None:
        self._position, self._box = position, box_of(position.settings.rules)
        self._field = field or Field(position)
        self.objective = "game" if position.settings.format.adds_up else "round"
        decisive = self._field.last_round and (position.draw_stands or self.objective == "round")
        self.exact = decisive and len(position.to_play) == 1

    def for_seat(self, seat: str) -> Self:
        """The goal of another seat that is in play at the same moment. It shares the field's sums."""
        return type(self)(replace(self._position, at=self._position.to_play.index(seat)), self._field)

    def chances(self, spot: Spot) -> dict[str, float]:
        # Model the mover as the others do, so that every phone shows the same chances.
        if len(self._position.boxes) > 1:
            scores = low_mean_scores(self._box.rules, spot)
        else:
            scores = self._box.by_score(self._turn.endings(spot))
        return shared_out(self._position.seats, self._field.shares(scores))

    @cached_property
    def _turn(self) -> SolvedTurn:  # type: ignore[override]  # To mypy a cached property is read-only.
        return SolvedTurn(self._box, self._payoffs()[self._box.rank])

    def _payoffs(self) -> Floats:
        return self._field.payoffs(self._position.mover)


class PoolGoal(FieldGoal):
    """A staked round, played together. Payoffs are solved as parts of the pool."""

    def __init__(self, position: Position, field: Field | None = None) -> None:
        super().__init__(position, field)
        self.objective, self._unit = "stakes", position.pool

    def _payoffs(self) -> Floats:
        position, share = self._position, self._field.payoffs(self._position.mover)
        seats, ante = len(position.seats), position.settings.ante / position.pool
        # With no totals to add, the field's points are the scores.
        level, counts = self._field.rivals_of(position.mover)
        beaten = above(level)
        sole_win = np.prod(beaten ** counts[:, None], axis=0)
        none_shut, taken = sole_win[0], share.copy()
        if position.settings.stakes.tie == "carry" and position.rounds_after:
            rival_wins = counts @ (level * all_others(beaten, counts))
            rival_wins[0] = 0
            drawn = none_shut - sole_win - (np.cumsum(rival_wins) - rival_wins)
            taken = sole_win + drawn / seats  # Everyone plays for the pool again.
        payoffs = taken - ante * (2 - none_shut)
        payoffs[0] = share[0] * (1 + ante * seats) - 2 * ante  # Those who did not shut pay double.
        return np.asarray(payoffs)
