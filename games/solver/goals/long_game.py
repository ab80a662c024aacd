"""Long games that are too large to solve: a knockout, a race, or `totals` for many before its last round.

Expert plays for the nearest objective. For the review, the chances of winning are estimated: the game is
taken to last its expected number of rounds, with everyone playing for a low score, and the lowest total wins.
"""

from functools import cached_property, lru_cache
from math import ceil, sqrt

import numpy as np

from games.engine.rules import Rules
from games.solver import figures
from games.solver.goals.goal import Goal, as_chances, as_mean_scores, shared_out
from games.solver.goals.position import Position
from games.solver.results import Objective, Option
from games.solver.sweep.box import Floats, box_of
from games.solver.sweep.turn import SolvedTurn, Spot

_POINTS = 64  # Equally likely values that stand for a distribution.
_SUMMED_TURNS = 32
_CONTENDERS = 16  # Of a larger field, only the best placed are given a chance.
_SCORES = 80


class LongGoal(Goal):
    exact = False

    def __init__(self, position: Position) -> None:
        self._position, self._box = position, box_of(position.settings.rules)
        safe = np.ones(self._box.size)
        if position.settings.format.kind == "knockout":
            safe = (self._box.score < position.limit - position.totals[position.mover]).astype(np.float64)
        self._safe, self._turn = safe, SolvedTurn(self._box, safe)

    def objective(self, spot: Spot) -> Objective:
        return "mean" if self._safe[self._box.state(spot.tiles)] else "survive"

    def options(self, spot: Spot) -> list[Option]:
        if self.objective(spot) == "mean":
            return as_mean_scores(self._turn, spot)
        return as_chances(self._turn.options(spot))

    def chances(self, spot: Spot) -> dict[str, float]:
        if len(self._position.totals) == 1:  # All the others have left.
            return shared_out(self._position.seats, {self._position.mover: 1})
        players, by_score = self._by_score
        shares = self._box.by_score(self._turn.endings(spot)) @ by_score
        return shared_out(self._position.seats, dict(zip(players, shares.tolist(), strict=True)))

    @cached_property
    def _by_score(self) -> tuple[list[str], Floats]:
        """The contenders, the mover first, and their chances after each score that the mover can make."""
        position, box = self._position, self._box
        waiting = set(position.to_play[1:])
        expected = {
            player: total + float(box.mean[box.full]) * (player in waiting)
            for player, total in position.totals.items()
            if player != position.mover
        }
        rivals = sorted(expected, key=expected.__getitem__)[:_CONTENDERS]
        scores = box.scores[np.unique(np.linspace(0, len(box.scores) - 1, _SCORES).astype(int))]
        totals = scores + float(position.totals[position.mover])
        ordered = sorted(expected.values())
        horizons = np.array([self._rounds_after(ordered, total) for total in totals])
        table = np.empty((len(scores), 1 + len(rivals)))
        for rounds in set(horizons.tolist()):
            finals = [self._finals(position.totals[rival], rounds, rival in waiting) for rival in rivals]
            own = [self._finals(total, rounds, to_play=False) for total in totals[horizons == rounds]]
            table[horizons == rounds] = _lowest_wins(np.array(own), np.array(finals))
        by_score = np.array([np.interp(box.scores, scores, column) for column in table.T]).T
        return [position.mover, *rivals], by_score

    def _rounds_after(self, rivals: list[float], own: float) -> int:
        """How many rounds should follow this one, given the rivals' totals in ascending order."""
        position = self._position
        if position.settings.format.kind == "totals":
            return position.rounds_after
        # A race ends when the highest total reaches the limit; a knockout, when all but the lowest have.
        race = position.settings.format.kind == "race"
        deciding = max(rivals[-1], own) if race else sorted([*rivals[:2], own])[1]
        rounds = max(ceil((position.limit - deciding) / self._box.mean[self._box.full]), 0)
        return rounds if rounds < 8 else 1 << rounds.bit_length() - 1  # Far off, few horizons will do.

    def _finals(self, total: float, rounds: int, to_play: bool) -> Floats:
        if rounds and self._position.settings.format.kind == "knockout" and total >= self._position.limit:
            return np.full(_POINTS, np.inf)
        return total + _sum_of_turns(self._box.rules, rounds + to_play)


def _lowest_wins(own: Floats, rivals: Floats) -> Floats:
    """Each row is a distribution. For each of the mover's, everyone's chance of drawing the lowest value."""
    own_chance = np.prod([_above(rival, own) for rival in rivals], axis=0).mean(axis=1)
    beats = np.array([_above(rival, rivals) for rival in rivals])
    beats[np.diag_indices(len(rivals))] = 1
    rival_chances = (np.array([_above(row, rivals) for row in own]) * beats.prod(axis=0)).mean(axis=2)
    chances = np.column_stack([own_chance, rival_chances])
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))


def _above(points: Floats, values: Floats) -> Floats:
    """The chance that a draw from the sorted points is above each value, a tie counting half."""
    return 1 - (points.searchsorted(values, "left") + points.searchsorted(values, "right")) / (
        2 * len(points)
    )


def _sum_of_turns(rules: Rules, turns: int) -> Floats:
    sums = _sums_of_turns(rules)
    if turns < len(sums):
        return np.asarray(sums[turns])
    mean = sums[-1].mean()
    return np.asarray((sums[-1] - mean) * sqrt(turns / _SUMMED_TURNS) + mean * turns / _SUMMED_TURNS)


@lru_cache(maxsize=8)
def _sums_of_turns(rules: Rules) -> Floats:
    """By number of turns, evenly spaced quantiles of their total. Seeded, so a review never changes."""
    box, ends = box_of(rules), figures.to_score(rules).endings(Spot(rules.box))
    scores = np.random.default_rng(0).choice(box.score, (_SUMMED_TURNS, 256 * _POINTS), p=ends / ends.sum())
    totals = np.sort(np.cumsum(scores, axis=0), axis=1)[:, 128::256]
    return np.vstack([np.zeros(_POINTS), totals])
