"""One turn solved by backward induction, for many objectives at once.

An objective is a column of payoffs: what it is worth to end the turn in each state. Every other part of the
solver only decides what those columns are.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.solver.sweep.box import Box, Flags, Floats, Tier

# Payoffs are of the order of one. Values closer than this differ only by rounding, and count as equal.
NOISE = 1e-12

_BATCH_CELLS = 1 << 15  # States times columns in one sweep: what stays in the processor's cache.
_STATE_BITS = 12


@dataclass(frozen=True, slots=True)
class Policy:
    """For each tier and column: the state chosen at each fork, and whether to throw one die."""

    picks: list[NDArray[np.uint16]]
    one_die: list[Flags]


def batches(box: Box, columns: int) -> Iterator[slice]:
    width = max(48, _BATCH_CELLS // box.size)
    return (slice(start, start + width) for start in range(0, columns, width))


def best_values(box: Box, payoffs: Floats) -> Floats:
    """What each state is worth before a roll, with the best play for each column."""
    table = _table(box, payoffs)
    for tier in box.tiers:
        by_dice = box.chance @ best_after_rolls(box, tier, table)
        one, two = by_dice[:, 0], by_dice[:, 1]
        table[tier.states] = np.where(tier.may_throw_one[:, None] & (one > two), one, two)
    return table[: box.size]


def start_values(box: Box, cases: NDArray[Any], payoffs: Callable[[NDArray[Any]], Floats]) -> Floats:
    """What a whole turn is worth in each case. `payoffs` gives some of the cases' columns, by score."""
    values = np.empty(len(cases))
    for part in batches(box, len(cases)):
        values[part] = best_values(box, payoffs(cases[part])[box.rank])[box.full]
    return values


def best_after_rolls(box: Box, tier: Tier, table: Floats) -> Floats:
    """The best value after each roll, by state, kind and column.

    `table`'s last rows are scratch for forks.
    """
    for n, after in enumerate(tier.forks):
        best = table[box.size : box.size + len(after)]
        best[:] = np.maximum(best, table[after]) if n else table[after]
    return table[tier.slots]


def best_play(box: Box, payoffs: Floats) -> tuple[Floats, Policy]:
    """The values, and the policy that earns them. Of equal moves it takes the lowest mean score."""
    table, policy = _table(box, payoffs), Policy([], [])
    for tier in box.tiers:
        policy.picks.append(_pick(box, tier, table))
        by_dice = box.chance @ table[tier.slots]
        one, two = by_dice[:, 0], by_dice[:, 1]
        margin = np.where(tier.prefers_one, -NOISE, np.where(tier.may_throw_one, NOISE, np.inf))
        policy.one_die.append(one - two > margin[:, None])
        table[tier.states] = np.where(policy.one_die[-1], one, two)
    return table[: box.size], policy


def endings(box: Box, policy: Policy, start: Floats) -> Floats:
    """The chance of ending the turn in each state, given the chance of being about to roll in each."""
    mass, width = start.copy(), start.shape[1]
    leads_to = np.empty((box.rows, width), np.uint16)
    leads_to[: box.size] = np.arange(box.size)[:, None]
    for tier, picks, one_die in zip(box.tiers[::-1], policy.picks[::-1], policy.one_die[::-1], strict=True):
        here = mass[tier.states]
        reached = np.flatnonzero(here > 0)  # A policy reaches few of the states.
        place, column = np.divmod(reached, width)
        leads_to[box.size : box.size + len(picks)] = picks
        # Kinds of roll go down the rows, so that NumPy's inner loops are the long ones.
        cells = (tier.slots.T * width).take(place, axis=1)
        cells += column
        np.multiply(leads_to.take(cells), width, out=cells, dtype=np.int64)
        cells += column
        flow = box.chance.T.take(~one_die.take(reached), axis=1)
        flow *= here.take(reached)
        mass[tier.states] = 0  # What flows back here is the rolls that cannot be paid.
        np.add.at(mass.reshape(-1), cells.ravel(), flow.ravel())
    return mass


def whole_turn(box: Box, payoffs: Floats) -> Floats:
    """`endings` for the best play from the start of a turn."""
    start = np.zeros(payoffs.shape)
    start[box.full] = 1
    return endings(box, best_play(box, payoffs)[1], start)


def _table(box: Box, payoffs: Floats) -> Floats:
    # A state's row holds its payoff until its tier is solved, since unpayable rolls look it up until then.
    table = np.empty((box.rows, payoffs.shape[1]))
    table[: box.size] = payoffs
    return table


def _pick(box: Box, tier: Tier, table: Floats) -> NDArray[np.uint16]:
    """Settle each fork. A later way has a higher mean score, so it must be better by more than noise."""
    if not tier.forks:
        return np.empty((0, table.shape[1]), np.uint16)
    first = tier.forks[0]
    best = table[box.size : box.size + len(first)]
    best[:] = table[first]
    picks = np.repeat(first.astype(np.uint16)[:, None], table.shape[1], axis=1)
    for n, after in enumerate(tier.forks[1:], 1):
        value, held, picked = table[after], best[: len(after)], picks[: len(after)]
        # With n above the state's bits, a maximum keeps the latest winner; masked writes are far slower.
        tagged = (after | n << _STATE_BITS).astype(np.uint16)
        np.maximum(picked, (value > held + NOISE) * tagged[:, None], out=picked)
        np.maximum(held, value, out=held)
    picks &= (1 << _STATE_BITS) - 1
    return picks
