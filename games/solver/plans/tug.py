"""The tug. Turns hand one box back and forth, so its values are a fixed point and not one sweep."""

from dataclasses import dataclass

import numpy as np

from games.solver.plans.problems import Tug
from games.solver.sweep.box import Box, Floats, box_of
from games.solver.sweep.induction import best_after_rolls

_SETTLED = 1e-14
_MOST_SWEEPS = 3000
_REMEMBERED = 12


@dataclass(frozen=True, slots=True)
class TugPlan:
    """Each side's chance before a roll, by the tiles it has still to flip and whether it holds a spare.

    The two sides play the same game: each wins by flipping all of its tiles, and loses by ending a turn
    with the whole box still to flip. So one table serves both.
    """

    wins: Floats
    exact: bool

    @property
    def nbytes(self) -> int:
        return self.wins.nbytes

    def turn_over(self, state: int) -> float:
        return 1 - float(self.wins[-1 - state, 0])


def solve_tug(tug: Tug) -> TugPlan:
    """Solve by fixed-point iteration, with Anderson acceleration."""
    box = box_of(tug.rules)
    guess = np.full(box.size, 0.5)
    answers: list[Floats] = []
    errors: list[Floats] = []
    for _ in range(_MOST_SWEEPS):
        wins = _turn(box, 1 - guess[::-1])
        answers, errors = [*answers[-_REMEMBERED:], wins[:, 0]], [*errors[-_REMEMBERED:], wins[:, 0] - guess]
        if np.abs(errors[-1]).max() < _SETTLED:
            return TugPlan(wins, exact=True)
        weights = np.linalg.lstsq(np.diff(errors, axis=0).T, errors[-1])[0]
        guess = (answers[-1] - weights @ np.diff(answers, axis=0)).clip(0, 1)
    return TugPlan(wins, exact=False)


def _turn(box: Box, turn_over: Floats) -> Floats:
    table = np.zeros((box.rows, 2))  # Zero until solved, so rolls that cannot be paid add nothing.
    table[0] = 1
    singles = box.chance - [0 * box.doubles, box.doubles]
    doubles = box.chance - singles
    for tier in box.tiers:
        best, stuck = best_after_rolls(box, tier, table), tier.slots == tier.states[:, None]
        allowed = np.stack([tier.may_throw_one, np.ones_like(tier.may_throw_one)], axis=1)
        paid = best[..., 0] @ singles.T + best[..., 1] @ doubles.T
        # An unpayable double spends the spare that it earns, which comes to throwing again.
        by_dice = (paid + (stuck @ singles.T) * turn_over[tier.states, None]) / (1 - stuck @ doubles.T)
        table[tier.states, 0] = bare = (by_dice * allowed).max(axis=1)
        by_dice = best[..., 1] @ box.chance.T + (stuck @ box.chance.T) * bare[:, None]
        table[tier.states, 1] = (by_dice * allowed).max(axis=1)
    return table[: box.size].copy()
