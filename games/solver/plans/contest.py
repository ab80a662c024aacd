"""A round for any number of seats, solved from the last seat back to the first.

All that matters of the seats that have played is the result to beat and how many hold it. A layer says, for
each such situation and a given number of seats still to play, what everyone can expect.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from games.solver.plans.grid import Grid, grid_for
from games.solver.plans.problems import Contest
from games.solver.sweep.box import Box, Flags, Floats, Ints, box_of
from games.solver.sweep.induction import batches, whole_turn

# A layer is indexed by grade, holders and one of these: the payoff of a seat that holds the lead and of one
# that is out of it, then the share of the win of a holder and of each seat still to play.
HOLDER, OUT, HOLDER_SHARE, LATER = range(4)


@dataclass(frozen=True, slots=True)
class ContestPlan:
    grid: Grid
    layers: tuple[Floats, ...]  # By the number of seats still to play.

    @property
    def nbytes(self) -> int:
        return sum(layer.nbytes for layer in self.layers)


def solve_contest(contest: Contest, budget: float = 1) -> ContestPlan:
    grid = grid_for(contest, budget)
    return ContestPlan(grid, tuple(_layers(contest, grid, grid.followed, follow_payoffs=False)))


def by_seat(contest: Contest, budget: float = 1) -> tuple[Floats, bool]:
    """Each seat's share of the win, or with a pool its net stakes in antes; and whether that is exact."""
    box, grid = box_of(contest.rules), grid_for(contest, budget)
    (layer,) = deque(_layers(contest, grid, contest.seats, follow_payoffs=True), maxlen=1)
    after = layer[grid.grade(box.score + handicap(contest, 0)), 0]
    expected = whole_turn(box, after[:, [HOLDER]])[:, 0] @ after
    return expected[HOLDER_SHARE:] * payoff_unit(contest), grid.exact


def payoff_unit(contest: Contest) -> float:
    """The pool in antes. Stakes are solved as fractions of it, which keeps payoffs near one."""
    return contest.seats + contest.pool.carried if contest.pool else 1.0


def handicap(contest: Contest, seat: int) -> int:
    return contest.handicaps[seat] if contest.handicaps else 0


def _layers(contest: Contest, grid: Grid, followed: int, *, follow_payoffs: bool) -> Iterator[Floats]:
    """Each layer, from the last seat back. With `follow_payoffs`, the share channels hold payoffs instead."""
    box = box_of(contest.rules)
    layer = end = _round_over(contest, grid)
    if follow_payoffs:
        end[..., HOLDER_SHARE] = end[..., HOLDER]
    yield layer
    for after_it in range(contest.seats - 1):
        seat = contest.seats - 1 - after_it
        if after_it in grid.solved:
            scores = _best_scores(box, contest, grid, layer, seat)
        layer = _before_turn(grid, layer, _results(box, contest, grid, scores, seat), seat, follow_payoffs)
        layer = np.ascontiguousarray(layer[..., : LATER + followed])
        if contest.shut_wins:
            shut = end[0, : layer.shape[1]]
            layer[0, :, :LATER] = shut
            layer[0, :, LATER:] = shut[:, [OUT]] if follow_payoffs else 0
        yield layer


def _round_over(contest: Contest, grid: Grid) -> Floats:
    layer = np.zeros((len(grid.floors), len(grid.holders), LATER))
    layer[..., HOLDER] = layer[..., HOLDER_SHARE] = 1 / grid.holders
    if contest.pool is None:
        return layer
    seats, pool, winners = contest.seats, payoff_unit(contest), grid.holders
    layer[..., HOLDER], layer[..., OUT] = pool / winners - 1, -1
    if contest.pool.draw_carries:
        # Everyone plays for the pool again, so an equal part of it is still theirs.
        layer[:, 1:, [HOLDER, OUT]] = pool / seats - 1
    layer[0, :, HOLDER], layer[0, :, OUT] = (pool + seats - winners) / winners - 1, -2
    layer[..., [HOLDER, OUT]] /= pool
    return layer


def _best_scores(box: Box, contest: Contest, grid: Grid, after: Floats, seat: int) -> Floats:
    """The chance of each of the seat's own scores, by the grade to beat and its holders."""
    own = grid.grade(box.scores + handicap(contest, seat))[:, None]
    lead, held = np.nonzero(_situations(box, contest, grid, seat))
    drawn = grid.with_holders(after, grid.holders[: held.max() + 1] + 1)[lead, held, HOLDER]
    beaten = after[lead, held, OUT]
    scores = np.zeros((len(grid.floors), min(grid.width(seat), grid.policies), len(box.scores)))
    order = np.argsort(box.rank, kind="stable")
    starts = np.searchsorted(box.rank[order], np.arange(len(box.scores)))
    for part in batches(box, len(lead)):
        not_ahead = np.where(own == lead[part], drawn[part], beaten[part])
        payoffs = np.where(own < lead[part], after[own, 0, HOLDER], not_ahead)
        ends = whole_turn(box, payoffs[box.rank])
        scores[lead[part], held[part]] = np.add.reduceat(ends[order], starts).T
    return scores


def _situations(box: Box, contest: Contest, grid: Grid, seat: int) -> Flags:
    """Which grades and holders this seat can meet. With handicaps, few seats can make any one result."""
    able = np.full(len(grid.floors), seat)
    if contest.handicaps and grid.exact:
        able[:] = 0
        for earlier in contest.handicaps[:seat]:
            able[np.unique(grid.grade(box.scores + earlier))] += 1
    return np.asarray(able[:, None] >= grid.holders[: min(grid.width(seat), grid.policies)])


def _results(box: Box, contest: Contest, grid: Grid, scores: Floats, seat: int) -> tuple[Ints, Floats]:
    """The grades that the seat can make, and the chance of each in every situation."""
    grades, starts = np.unique(grid.grade(box.scores + handicap(contest, seat)), return_index=True)
    return grades, np.add.reduceat(scores, starts, axis=2)


def _before_turn(grid: Grid, after: Floats, results: tuple[Ints, Floats], seat: int, payoffs: bool) -> Floats:
    """The layer before a seat's turn: it takes the lead, draws level, or is beaten."""
    (own, chance), width = results, grid.width(seat)
    lead = np.arange(len(grid.floors))[:, None, None]
    policy = np.minimum(np.arange(width), chance.shape[1] - 1)
    level = (chance * (own == lead)).sum(axis=2, keepdims=True)[:, policy]
    behind = (chance * (own > lead)).sum(axis=2, keepdims=True)[:, policy]
    ahead = (chance * (own < lead)) @ _with_mover(after[own, 0], payoffs, leads=True, holders_lead=False)
    drawn = grid.with_holders(after, grid.holders[:width] + 1)
    return np.asarray(
        ahead[:, policy]
        + level * _with_mover(drawn, payoffs, leads=True, holders_lead=True)
        + behind * _with_mover(after[:, :width], payoffs, leads=False, holders_lead=True)
    )


def _with_mover(after: Floats, payoffs: bool, *, leads: bool, holders_lead: bool) -> Floats:
    """Restate what follows a turn for the seats as they stood before it, with the mover first to play."""
    out, leader = after[..., [OUT]], after[..., [HOLDER_SHARE]]
    loser = out if payoffs else np.zeros_like(out)
    holder = (after[..., [HOLDER]], out, leader) if holders_lead else (out, out, loser)
    return np.concatenate([*holder, leader if leads else loser, after[..., LATER:]], axis=-1)
