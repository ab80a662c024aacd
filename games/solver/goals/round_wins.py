"""Each seat's chance of winning the most rounds, by Monte Carlo.

A drawn round gives each winner a fraction, and in a crowd most rounds are drawn, so the seats' wins are
neither whole nor independent. Every seat is taken to play for a low mean score.
"""

from collections import defaultdict
from functools import lru_cache
from math import sqrt

import numpy as np

from games.engine.events import PlayerId
from games.engine.game import Game
from games.engine.rules import Rules
from games.solver.goals.field import low_mean_scores
from games.solver.goals.view import spot_of
from games.solver.sweep.box import Floats, Ints, box_of
from games.solver.sweep.turn import Spot

HORIZON = 32  # Rounds. A longer game is scaled down to this.
_MOST_SAMPLES, _MOST_CELLS = 20_000, 250_000
_LEVEL = 1e-9  # Sums of fractions that are this close are equal.


def most_wins(game: Game) -> dict[PlayerId, float]:
    """Each seat's chance of the most wins. An open-ended game is taken to end with this round."""
    now, format_ = game.round, game.settings.format
    # Someone who has sat out keeps their wins, and a latecomer may yet earn some.
    seats = tuple(dict.fromkeys((*now.seats, *game.roster, *game.wins)))
    column = {seat: place for place, seat in enumerate(seats)}
    samples = min(_MOST_SAMPLES, _MOST_CELLS // len(seats))
    wins = np.tile([float(game.wins.get(seat, 0)) for seat in seats], (samples, 1))
    wins[:, : len(now.seats)] += _shares(_this_round(game, samples), first_shut_wins=not format_.all_play)

    if rounds_after := (format_.rounds or now.number) - now.number:
        # The standard deviation of future wins grows as the square root of the rounds, so scale the gaps.
        played = min(rounds_after, HORIZON)
        wins *= sqrt(played / rounds_after)
        to_come = _rounds(game.rules, len(game.roster), played, samples, first_shut_wins=not format_.all_play)
        wins[:, [column[seat] for seat in game.roster]] += to_come

    best = wins > wins.max(axis=1, keepdims=True) - _LEVEL
    shares = (best / best.sum(axis=1, keepdims=True)).mean(axis=0)
    chances = dict(zip(seats, shares.tolist(), strict=True))
    return _evened_out(game, chances) if format_.all_play else chances


def _this_round(game: Game, samples: int) -> Ints:
    """Each seat's score in each sample, in order of play."""
    rules, scored = game.rules, game.round.scores
    scores = np.empty((len(game.round.seats), samples), np.int64)
    for row, luck, seat in zip(scores, _luck(len(scores), samples), game.round.seats, strict=True):
        row[:] = scored[seat] if seat in scored else _scores(rules, _box(game, seat), luck)
    return scores.T


@lru_cache(maxsize=4)
def _rounds(rules: Rules, seats: int, rounds: int, samples: int, *, first_shut_wins: bool) -> Floats:
    """The wins from so many whole rounds. One round is sampled, and its samples are shuffled for each."""
    random = np.random.default_rng(1)
    scores = _scores(rules, Spot(rules.box), random.random((samples, seats)))
    # Shuffle the seats, since the lead rotates.
    one = random.permuted(_shares(scores, first_shut_wins=first_shut_wins), axis=1)
    return sum((one[random.permutation(samples)] for _ in range(rounds)), np.zeros_like(one))


@lru_cache(maxsize=4)
def _luck(seats: int, samples: int) -> Floats:
    """Common random numbers: the same for every position, so that a chance moves only when the game does."""
    return np.random.default_rng(0).random((seats, samples))


def _scores(rules: Rules, spot: Spot, luck: Floats) -> Ints:
    bounds = np.cumsum(low_mean_scores(rules, spot))[:-1]
    return np.asarray(box_of(rules).scores[np.searchsorted(bounds, luck, side="right")])


def _shares(scores: Ints, *, first_shut_wins: bool) -> Floats:
    lowest = scores == scores.min(axis=1, keepdims=True)
    if first_shut_wins:
        lowest &= (scores > 0) | (lowest.cumsum(axis=1) == 1)
    return np.asarray(lowest / lowest.sum(axis=1, keepdims=True))


def _box(game: Game, seat: PlayerId) -> Spot:
    return spot_of(game, seat) if seat in game.turns else Spot(game.rules.box)


def _evened_out(game: Game, chances: dict[PlayerId, float]) -> dict[PlayerId, float]:
    """Average the chances of seats in identical positions, so that sampling error never tells them apart."""
    scores, playing, staying = game.round.scores, set(game.round.waiting), set(game.roster)
    groups = defaultdict(list)
    for seat in chances:
        turn = _box(game, seat) if seat in playing else scores.get(seat)
        groups[game.wins.get(seat, 0), turn, seat in staying].append(seat)
    means = ((group, sum(chances[seat] for seat in group) / len(group)) for group in groups.values())
    return chances | {seat: mean for group, mean in means for seat in group}
