"""How each format is decided among seats whose totals grow independently of one another.

Totals lie on a grid of points. `mass` has a row for each group of like seats: the chance of being at each
point as a round ends, with the limit not reached before. What a seat wins there never depends on its own row.
"""

from dataclasses import dataclass
from functools import cache
from typing import ClassVar

import numpy as np

from games.solver.sweep.box import Flags, Floats

_UNLIKELY = 1e-4
_MOST_ROUNDS = 60


@dataclass(frozen=True, slots=True)
class Lowest:
    """The lowest total after so many more rounds."""

    # The index, among the sorted totals, of the one that ends the game by reaching a limit.
    deciding: ClassVar[int] = -1

    counts: Floats  # The number of seats in each row.
    below_limit: Flags
    rounds: int
    nodes: int  # Quadrature nodes for sharing draws. A draw among up to twice this many seats is exact.

    def judge(self, mass: Floats, played: int) -> tuple[Floats | float, bool]:
        """The share of the win that is settled with this round at each point, and whether to stop here."""
        return (self._at_the_end(mass), True) if played == self.rounds else (0, False)

    def _at_the_end(self, mass: Floats) -> Floats:
        return self._lowest(above(mass), mass)

    def _lowest(self, beaten: Floats, level: Floats) -> Floats:
        """The share of the win for the lowest total.

        A draw with k others is worth 1/(k + 1), which is the integral of u**k from 0 to 1.
        """
        places, weights = _quadrature(self.nodes)
        return np.tensordot(weights, all_others(beaten + places[:, None, None] * level, self.counts), 1)


class Stage(Lowest):
    """A cup's better half goes through, and is then taken to have equal chances."""

    def _at_the_end(self, mass: Floats) -> Floats:
        seats = self.counts.sum()
        if (through := np.ceil(seats / 2)) == 1:
            return super()._at_the_end(mass)
        # Of three, a seat that is level with one other is out if they are the last two.
        ahead = (1 - above(mass) - mass * (0.5 if seats == 3 else 1)).clip(0, 1)
        mean, spread = (self.counts @ each - each for each in (ahead, ahead * (1 - ahead)))
        # The number of seats ahead is nearly normal, and this tanh is within 0.01 of the normal CDF.
        gets_through = (1 + np.tanh(0.851 * (through - 0.5 - mean) / np.sqrt(spread.clip(1e-9)))) / 2
        return np.asarray(gets_through / through)


class Race(Lowest):
    """The lowest total, in the round in which any reaches the limit."""

    def judge(self, mass: Floats, played: int) -> tuple[Floats | float, bool]:
        lowest, short = self._at_the_end(mass), mass * self.below_limit
        if played == _MOST_ROUNDS or np.prod(short.sum(axis=1) ** self.counts) < _UNLIKELY:
            return lowest, True
        return lowest - self._at_the_end(short), False


class Knockout(Lowest):
    """Whoever would reach the limit last; and of those who reach it together, the lowest total."""

    deciding = 1

    def judge(self, mass: Floats, played: int) -> tuple[Floats | float, bool]:
        out, staying = 1 - mass.sum(axis=1, keepdims=True), mass @ self.below_limit
        outlasts = self._lowest(out + above(mass), mass)
        pairs_left = (self.counts @ staying) ** 2 - self.counts @ staying**2
        over = played == _MOST_ROUNDS or pairs_left < _UNLIKELY
        return (outlasts, True) if over else (outlasts * ~self.below_limit, False)


ENDINGS: dict[str, type[Lowest]] = {"cup": Stage, "race": Race, "knockout": Knockout}


def above(mass: Floats) -> Floats:
    return np.cumsum(mass[:, ::-1], axis=1)[:, ::-1] - mass


def all_others(chances: Floats, counts: Floats) -> Floats:
    """For a seat of each row, the product of every other seat's chance."""
    logs = np.log(np.maximum(chances, 1e-30))
    return np.asarray(np.exp((counts @ logs)[..., None, :] - logs))


@cache
def _quadrature(nodes: int) -> tuple[Floats, Floats]:
    places, weights = np.polynomial.legendre.leggauss(nodes)
    return (places + 1) / 2, weights / 2
