"""One turn solved for one objective: what each move is worth, and how the turn is likely to end."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from games.engine.rules import Throw, Tiles, without
from games.solver.results import Move, Option
from games.solver.sweep.box import THROWS, Box, Floats
from games.solver.sweep.induction import NOISE, best_play, endings


@dataclass(frozen=True, slots=True)
class Spot:
    """A point in a turn."""

    tiles: Tiles  # Still to flip.
    roll: Throw | None = None
    dice: int | None = None  # Chosen, and not yet thrown.
    spare: bool = False  # In a tug.

    def after(self, move: Move) -> "Spot":
        return Spot(without(self.tiles, move.tiles or ()), None, move.dice, self.spare)


def legal_moves(box: Box, spot: Spot) -> list[Move]:
    if spot.roll is None:
        return [Move(dice=dice) for dice in box.rules.dice(spot.tiles)[::-1]]
    return [Move(tiles=way) for way in box.rules.ways(spot.tiles, spot.roll)]


def throws(dice: int) -> list[tuple[Throw, float]]:
    """Each throw and its chance. The order of the dice never matters."""
    counts = Counter(tuple(sorted(roll)) for roll in THROWS[dice])
    return [(roll, count / 6**dice) for roll, count in counts.items()]


def mean_score(box: Box, spot: Spot) -> float:
    """The lowest mean score from here."""
    if spot.dice:
        return -box.throw(box.state(spot.tiles), spot.dice, -box.mean, -box.rules.score(spot.tiles))
    if spot.roll:
        means = (mean_score(box, spot.after(move)) for move in legal_moves(box, spot))
        return min(means, default=float(box.rules.score(spot.tiles)))
    return float(box.mean[box.state(spot.tiles)])


def ranked(box: Box, spot: Spot, options: Iterable[Option]) -> list[Option]:
    """Best first, by the sweep's own rule: of equal values, the lowest mean score."""
    rest, order = sorted(options, key=lambda option: mean_score(box, spot.after(option.move))), []
    while rest:
        top = max(option.value for option in rest)
        order.append(next(option for option in rest if option.value >= top - NOISE))
        rest.remove(order[-1])
    return order


class SolvedTurn:
    def __init__(self, box: Box, payoffs: Floats) -> None:
        """`payoffs` is by state. If all are equal, the tie-break decides: play for the lowest mean score."""
        self.box, self._payoffs = box, payoffs
        values, self._policy = best_play(box, payoffs[:, None])
        self._values = values[:, 0].copy()

    def options(self, spot: Spot) -> list[Option]:
        moves = legal_moves(self.box, spot)
        return ranked(self.box, spot, (Option(move, self.value(spot.after(move))) for move in moves))

    def value(self, spot: Spot) -> float:
        state = self.box.state(spot.tiles)
        if spot.dice:
            return self.box.throw(state, spot.dice, self._values, self._payoffs[state])
        if spot.roll:
            values = (self.value(spot.after(move)) for move in legal_moves(self.box, spot))
            return max(values, default=float(self._payoffs[state]))
        return float(self._values[state])

    def endings(self, spot: Spot) -> Floats:
        """The chance of ending in each state, playing on as Expert does."""
        rolling, stuck = np.zeros((self.box.size, 1)), np.zeros(self.box.size)
        for roll, chance in throws(spot.dice) if spot.dice else [(spot.roll, 1.0)]:
            here = Spot(spot.tiles, roll)
            if roll is None:
                rolling[self.box.state(here.tiles)] += chance
            elif options := self.options(here):
                rolling[self.box.state(here.after(options[0].move).tiles)] += chance
            else:
                stuck[self.box.state(here.tiles)] += chance
        return endings(self.box, self._policy, rolling)[:, 0] + stuck
