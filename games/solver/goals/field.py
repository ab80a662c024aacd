"""The mover against a field of rivals, all assumed to play for a low mean score.

That makes the seats' scores independent, so any number of them can be followed on one grid of totals.
"""

from collections import defaultdict
from functools import cached_property, lru_cache
from itertools import count
from math import ceil, inf, sqrt

import numpy as np
from cachetools import LRUCache, cached

from games.engine.rules import Rules
from games.solver import figures
from games.solver.goals.endings import ENDINGS, Lowest
from games.solver.goals.position import Position
from games.solver.sweep.box import Floats, Ints, box_of
from games.solver.sweep.turn import Spot

HORIZON = 10  # Rounds. A longer game is scaled down to this.
_FINE_POINTS, _COARSE_POINTS = 512, 256
_MOST_CELLS = 200_000  # The most array cells in one pass over the groups.
_EXACT_NODES = 64  # Enough quadrature nodes to share a draw among 500 seats to float precision.


class Field:
    def __init__(self, position: Position) -> None:
        self._box, self._mover = box_of(position.settings.rules), position.mover
        totals, ending = _contenders(position)
        self._least = min(totals.values())
        rounds, limit, self._scale = _horizon(position, sorted(totals.values()), ending)
        self._own = totals[self._mover]
        self._groups = _groups(position, totals)
        self.counts = np.array([1, *map(len, self._groups.values())], np.float64)
        self.last_round = not rounds and limit == inf

        playing = {self._own, *(total for total, spot in self._groups if spot.tiles)}
        cells = (len(playing) - 1) * len(self._box.scores) * len(self.counts)
        if self.last_round and cells <= _MOST_CELLS:  # Every result has a point of its own.
            results = np.append(np.add.outer(list(playing), self._box.scores), list(totals.values()))
            hopeless = self._box.scores[-1] + 1
            self._points = np.unique(np.minimum(results - self._least, hopeless if ending is Lowest else inf))
        else:
            highest = (max(totals.values()) - self._least) * self._scale
            self._points, self._turn = _grid(self._box.rules, highest, rounds, limit)
        nodes = min(self._nodes(position), ceil(len(totals) / 2))
        self._ending = ending(self.counts, self._points < limit, rounds, nodes)
        self._rivals = self._mass(
            [total for total, _ in self._groups],
            np.array([low_mean_scores(self._box.rules, spot) for _, spot in self._groups]),
        )
        self._totals = totals
        self._spot = position.boxes[position.at] if position.boxes else Spot(self._box.rules.box)
        self._row = {
            seat: row for row, seats in enumerate([[self._mover], *self._groups.values()]) for seat in seats
        }

    def payoffs(self, seat: str) -> Floats:
        """A seat's share of the win, by the score that its turn ends on. It may be any seat in play."""
        results = (self._totals[seat] - self._least + self._box.scores) * self._scale
        return np.asarray(np.interp(results, self._points, self._everyones_worth[self._row[seat]]))

    def rivals_of(self, seat: str) -> tuple[Floats, Floats]:
        """For each group of the other seats: the chance of each point, and how many seats it has."""
        counts = self.counts - (np.arange(len(self.counts)) == self._row[seat])
        return self._everyone[counts > 0], counts[counts > 0]

    @cached_property
    def _everyone(self) -> Floats:
        return np.vstack(
            [self._mass([self._own], low_mean_scores(self._box.rules, self._spot)), self._rivals]
        )

    @cached_property
    def _everyones_worth(self) -> Floats:
        return self._worth(self._everyone)

    def shares(self, scores: Floats) -> dict[str, float]:
        """Every contender's share of the win, given the distribution of the mover's score."""
        mass = np.vstack([self._mass([self._own], scores), self._rivals])
        own, *others = (mass * self._worth(mass)).sum(axis=1).tolist()
        groups = zip(self._groups.values(), others, strict=True)
        return {self._mover: own} | {seat: share for seats, share in groups for seat in seats}

    def _nodes(self, position: Position) -> int:
        """The number of quadrature nodes. Large draws need more, but are rare while rounds remain."""
        if not self.last_round:
            return 2
        if len(position.to_play) == 1:
            return _EXACT_NODES
        affordable = _MOST_CELLS // (len(self.counts) * len(self._points))
        return max(min(affordable, ceil(sqrt(len(position.seats)))), 2)

    def _mass(self, totals: list[int], scores: Floats) -> Floats:
        results = np.add.outer(np.array(totals, np.int64) - self._least, self._box.scores) * self._scale
        return _spread(self._points, results, scores)

    def _worth(self, mass: Floats) -> Floats:
        """Each row's share of the win if it ends this round at each point."""
        settled, below_limit = [], self._ending.below_limit
        for played in count():
            wins, over = self._ending.judge(mass, played)
            if over:
                break
            settled.append(wins)
            mass = (mass * below_limit) @ self._turn
        for earlier in reversed(settled):
            wins = earlier + below_limit * (wins @ self._turn.T)
        return np.asarray(wins)


def _contenders(position: Position) -> tuple[dict[str, int], type[Lowest]]:
    """Each contender's total so far, and the ending that will decide among them."""
    format_ = position.settings.format
    totals = position.totals if format_.adds_up else dict.fromkeys(position.to_play, 0) | position.scores
    ending = ENDINGS.get(format_.kind, Lowest) if len(totals) > 1 else Lowest
    if ending is Lowest and not (format_.adds_up and position.rounds_after):
        best = min((total for seat, total in totals.items() if seat in position.scores), default=0)
        totals = {
            seat: total for seat, total in totals.items() if seat not in position.scores or total == best
        }
    return totals, ending


def _groups(position: Position, totals: dict[str, int]) -> dict[tuple[int, Spot], list[str]]:
    """The rivals, by total and box. One who has finished has nothing left to add."""
    groups, finished, whole = defaultdict(list), Spot(()), Spot(position.settings.rules.box)
    boxes = dict(zip(position.to_play, position.boxes, strict=False))
    for seat, total in totals.items():
        if seat != position.mover:
            groups[total, finished if seat in position.scores else boxes.get(seat, whole)].append(seat)
    return groups


def _horizon(position: Position, totals: list[int], ending: type[Lowest]) -> tuple[int, float, float]:
    """The fixed rounds left, the limit measured from the lowest total, and the scale for totals.

    Far from the end, gaps count for less, since the standard deviation of the scores still to come grows as
    the square root of the rounds.
    """
    format_, box = position.settings.format, box_of(position.settings.rules)
    if not format_.adds_up or len(totals) == 1:
        return 0, inf, 1
    if not format_.has_limit:
        return min(position.rounds_after, HORIZON), inf, sqrt(HORIZON / max(position.rounds_after, HORIZON))
    deciding, reach = totals[ending.deciding], HORIZON * float(box.mean[box.full])
    if position.limit - deciding <= reach:
        return 0, position.limit - totals[0], 1
    scale = sqrt(reach / (position.limit - deciding))
    return 0, ceil((deciding - totals[0]) * scale + reach), scale


def _grid(rules: Rules, highest: float, rounds: int, limit: float) -> tuple[Floats, Floats]:
    """A grid of the likely totals, and one turn's transition matrix on it."""
    box = box_of(rules)
    top = (limit if limit < inf else highest + 2 * (rounds + 1) * box.mean[box.full]) + box.scores[-1]
    if top < _FINE_POINTS:
        return _fine_grid(rules, 16 * ceil((top + 1) / 16))
    spaced = 64 * np.sinh(np.linspace(0, np.arcsinh(top / 64), _COARSE_POINTS))  # Closest at the low end.
    points = np.unique(np.round(np.append(spaced, np.clip([limit - 1, limit], 0, top))))
    scores = _spread(points, box.scores[None], low_mean_scores(rules, Spot(rules.box)))[0]
    return points, _spread(points, np.add.outer(points, points[scores > 0]), scores[scores > 0])


@lru_cache(maxsize=16)
def _fine_grid(rules: Rules, size: int) -> tuple[Floats, Floats]:
    points = np.arange(size, dtype=np.float64)
    results = np.add.outer(points, box_of(rules).scores)
    return points, _spread(points, results, low_mean_scores(rules, Spot(rules.box)))


def _spread(points: Floats, results: Floats | Ints, chances: Floats) -> Floats:
    """Bin each row of results on to the points, splitting a result between two so that its mean is kept."""
    rows, size = len(results), len(points)
    place = np.interp(results, points, np.arange(size))
    below = np.minimum(place.astype(np.int64), size - 2)
    chances = chances.reshape(-1, place.shape[1])
    upper = (place - below) * chances
    cells = (below + size * np.arange(rows)[:, None]).ravel()
    mass = np.bincount(cells, (chances - upper).ravel(), rows * size)
    mass = mass + np.bincount(cells + 1, upper.ravel(), rows * size)
    return np.asarray(mass, np.float64).reshape(rows, size)


@cached(LRUCache(16 << 20, lambda scores: scores.nbytes + 512))
def low_mean_scores(rules: Rules, spot: Spot) -> Floats:
    """The distribution of the final score from this spot, when playing for a low mean."""
    turn = figures.to_score(rules)
    if spot.roll and (options := turn.options(spot)):
        return low_mean_scores(rules, spot.after(options[0].move))
    return turn.box.by_score(turn.endings(spot))
