"""A box under its house rules, laid out as arrays.

A state is a set of open tiles, numbered by its bits. Paying a roll always leaves fewer tiles, so states
are grouped by their number of tiles, and each such tier depends only on the tiers below it.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.engine.rules import Rules, Throw, Tiles, without

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]

THROWS: dict[int, tuple[Throw, ...]] = {dice: tuple(product(range(1, 7), repeat=dice)) for dice in (1, 2)}


@dataclass(frozen=True, slots=True)
class Tier:
    """The states with a given number of open tiles, and where each kind of roll takes them.

    `slots[state, kind]` is the state itself if the roll cannot be paid, and the next state if there is one
    way to pay. With several ways it is a fork, and forks are numbered on from the last state.
    `forks[n]` holds the n-th way of every fork that has so many, the lowest mean score first.
    """

    states: Ints
    slots: Ints
    forks: tuple[Ints, ...]
    may_throw_one: Flags
    prefers_one: Flags  # One die leaves the lower mean score.


class Box:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._bit = {tile: 1 << place for place, tile in enumerate(rules.box)}
        self.tiles: list[Tiles] = [()]
        for tile in rules.box:
            self.tiles += [(*tiles, tile) for tiles in self.tiles]
        self.size = len(self.tiles)
        self.full = self.size - 1
        self.score: Ints = np.array([rules.score(tiles) for tiles in self.tiles], np.int64)
        self.scores: Ints = np.unique(self.score)
        self.rank: Ints = np.searchsorted(self.scores, self.score)
        self.mean: Floats = self.score.astype(np.float64)  # The lowest mean score from each state.
        self._sort_rolls()
        counts = np.bitwise_count(np.arange(self.size))
        self.tiers = [self._tier(np.flatnonzero(counts == count)) for count in range(1, len(rules.box) + 1)]
        self.rows = self.size + max(len(tier.forks[0]) if tier.forks else 0 for tier in self.tiers)

    def state(self, tiles: Tiles) -> int:
        return sum(self._bit[tile] for tile in tiles)

    def by_score(self, by_state: Floats) -> Floats:
        """Add up chances, in the order of `scores`."""
        return np.bincount(self.rank, by_state).astype(np.float64)

    def throw(self, state: int, dice: int, values: Floats, stuck: float) -> float:
        """The mean over a throw of the highest of `values` that pays it, or of `stuck` where nothing does."""
        legal = np.flatnonzero((state & self._ways == self._ways) & self._pays(state))
        best = np.full(len(self.doubles), -np.inf)
        np.maximum.at(best, self._kind_of_way[legal], values[state ^ self._ways[legal]])
        return float(self.chance[dice - 1] @ np.where(best > -np.inf, best, stuck))

    def _pays(self, state: int) -> Ints:
        return np.asarray(self._pays_first if state == self.full else self._pays_later)

    def _sort_rolls(self) -> None:
        """Group the rolls into kinds: rolls are of one kind if the same ways pay them.

        The rules may treat a turn's first payment apart. After it, a way is legal if its tiles are open.
        """
        rules, kinds = self.rules, defaultdict[tuple[frozenset[Tiles], ...], list[Throw]](list)
        begun = [without(rules.box, (tile,)) for tile in rules.box]
        for roll in THROWS[1] + THROWS[2]:
            later = frozenset(way for tiles in begun for way in rules.ways(tiles, roll))
            kinds[frozenset(rules.ways(rules.box, roll)), later].append(roll)
        self.chance: Floats = np.array(  # By number of dice, then kind.
            [
                [sum(len(roll) == dice for roll in rolls) / 6**dice for rolls in kinds.values()]
                for dice in (1, 2)
            ]
        )
        self.doubles: Floats = np.array(
            [sum(len(set(roll)) < len(roll) for roll in rolls) / 36 for rolls in kinds.values()]
        )
        ways = [
            (self.state(way), kind, way in first, way in later)
            for kind, (first, later) in enumerate(kinds)
            for way in sorted(first | later, key=lambda way: (len(way), way))
        ]
        self._ways, self._kind_of_way, self._pays_first, self._pays_later = (
            np.array(ways, np.int64).reshape(-1, 4).T
        )

    def _tier(self, states: Ints) -> Tier:
        """Lay out the next tier, and work out its mean scores from those below."""
        kinds = len(self.doubles)
        place, way = np.nonzero((states[:, None] & self._ways == self._ways) & self._pays(states[0]))
        slot, after = place * kinds + self._kind_of_way[way], states[place] ^ self._ways[way]
        after = after[np.lexsort((self.mean[after], slot))]
        count = np.bincount(slot, minlength=len(states) * kinds)
        first = np.cumsum(count) - count
        slots = np.repeat(states, kinds)
        slots[count > 0] = after[first[count > 0]]

        by_dice = self.mean[slots].reshape(-1, kinds) @ self.chance.T
        may_throw_one = np.array([1 in self.rules.dice(self.tiles[state]) for state in states.tolist()])
        prefers_one = may_throw_one & (by_dice[:, 0] < by_dice[:, 1])
        self.mean[states] = np.where(prefers_one, by_dice[:, 0], by_dice[:, 1])

        forked = np.argsort(-count, kind="stable")[: np.count_nonzero(count > 1)]
        forks = tuple(
            after[first[forked[count[forked] > n]] + n] for n in range(count[forked].max(initial=0))
        )
        slots[forked] = self.size + np.arange(len(forked))
        return Tier(states, slots.reshape(-1, kinds), forks, may_throw_one, prefers_one)


@lru_cache(maxsize=24)
def box_of(rules: Rules) -> Box:
    return Box(rules)
