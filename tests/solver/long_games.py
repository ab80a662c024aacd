"""Expert's estimate of a long game, measured against playing seeded games out.

`python -m tests.solver.long_games` prints its figures for docs/performance.md. It takes about four minutes.
"""

from functools import cache
from itertools import count
from math import inf, sqrt

import numpy as np

from games.engine.rules import Rules
from games.engine.settings import Format, Settings
from games.solver.goals.crowd import FieldGoal
from games.solver.goals.view import position_of, spot_of
from games.solver.sweep.box import box_of
from games.solver.sweep.turn import SolvedTurn, Spot, legal_moves
from tests.solver.tables import Table


@cache
def plain_turn(rules, safe_scores):
    """The plain policy: end on one of the lowest so many scores if you can, and then play for a low mean."""
    box = box_of(rules)
    turn = SolvedTurn(box, (box.rank < safe_scores).astype(float))
    return turn, box.by_score(turn.endings(Spot(rules.box)))


def safe_scores(position, totals):
    """In a knockout, the number of scores that keep a seat in."""
    scores = box_of(position.settings.rules).scores
    return scores.searchsorted(position.limit - totals) * (position.settings.format.kind == "knockout")


@cache
def _cumulative(rules):
    """One rising row for all the plain policies, each a step of one above the last."""
    counts = range(len(box_of(rules).scores) + 1)
    return np.concatenate([np.cumsum(plain_turn(rules, safe)[1]).clip(0, 1) + safe for safe in counts])


def play_out(position, own_scores, seed):
    """By future and seat, the share of the win if the mover makes these scores and all then play plainly."""
    rules, kind, random = position.settings.rules, position.settings.format.kind, np.random.default_rng(seed)
    scores, seats = box_of(rules).scores, list(position.totals)
    totals = np.tile(np.array(list(position.totals.values()), float), (len(own_scores), 1))
    totals[:, seats.index(position.mover)] += own_scores
    playing = np.array([seat in position.to_play[1:] for seat in seats])
    wins, futures = np.zeros(totals.shape), np.arange(len(totals))
    for rounds in count():
        draws = random.random(wins.shape)[futures] + safe_scores(position, totals)
        totals += scores[_cumulative(rules).searchsorted(draws) % len(scores)] * (playing | bool(rounds))
        reached = totals >= position.limit
        over = {"race": reached.any(axis=1), "knockout": (~reached).sum(axis=1) <= 1}.get(
            kind, np.full(len(totals), rounds == position.rounds_after)
        )
        best = _through(totals[over]) if kind == "cup" else totals[over] == totals[over].min(1, keepdims=True)
        wins[futures[over]] = best / best.sum(axis=1, keepdims=True)
        totals, futures = np.where(reached, inf, totals)[~over], futures[~over]
        if over.all():
            return wins
    return None


def _through(totals):
    """Those who reach a cup's next stage. They all play alike, so their chances are then equal."""
    ordered = np.sort(totals, axis=1)
    through = (totals <= ordered[:, [(totals.shape[1] - 1) // 2]]) & (totals < ordered[:, [-1]])
    return through | (ordered[:, [0]] == ordered[:, [-1]])


def measure(settings, seats, games, futures=2000):
    """One seat plays by the estimate and the rest plainly. Return what it gains on playing plainly in each
    game, and the error in its estimated chance at each of its turns.

    Wins alone would take a million games to show the gain. So at each turn, the chance that the two policies
    part is multiplied by what parting is worth, with the same dice after both. Those add up to the same mean.
    """
    box, random, gains, errors = box_of(settings.rules), np.random.default_rng(1), np.zeros(games), []
    start = Spot(settings.rules.box)
    for game in range(games):
        table, seat = Table(settings, seats, game), f"p{game % seats}"
        while not table.game.over and seat not in table.game.out:
            position = position_of(table.game)
            turn, plain = plain_turn(
                settings.rules, int(safe_scores(position, position.totals[position.mover]))
            )
            if position.mover == seat and position.problem() is None:
                goal, column, seed = (
                    FieldGoal(position),
                    list(position.totals).index(seat),
                    random.integers(1 << 32),
                )
                turn, estimate = goal._turn, goal.chances(start)[seat]
                chosen = box.by_score(turn.endings(start))

                def worth(chances, position=position, column=column, seed=seed):
                    middles = (np.arange(futures) + 0.5) / futures * chances.sum()
                    scores = box.scores[np.cumsum(chances).searchsorted(middles)]
                    return play_out(position, scores, seed)[:, column].mean()

                more, less = (chosen - plain).clip(0), (plain - chosen).clip(0)
                gains[game] += more.sum() * (worth(more) - worth(less))
                errors.append(abs(estimate - worth(chosen)))
            _finish_turn(table, turn)
    return gains, np.array(errors)


def _finish_turn(table, turn):
    ended = len(table.game.round.turns), table.game.round.number
    while not table.game.over and ended == (len(table.game.round.turns), table.game.round.number):
        spot = spot_of(table.game)
        moves = legal_moves(turn.box, spot)
        table.make(turn.options(spot)[0].move if moves[1:] else moves[0])


GAMES = [
    (Rules(), Format("knockout", limit=45), 4),
    (Rules(), Format("knockout", limit=45), 12),
    (Rules(), Format("race", limit=100), 4),
    (Rules(), Format("race", limit=100), 12),
    (Rules(), Format("race", limit=300), 3),
    (Rules(), Format("totals", 5), 4),
    (Rules(), Format("cup", 1), 8),
    (Rules(), Format("cup", 3), 5),
    (Rules(scoring="count"), Format("knockout", limit=9), 4),
    (Rules(tiles=10), Format("race", limit=160), 4),
    (Rules(scoring="digital"), Format("knockout", limit=59_000), 4),
    (Rules(scoring="digital"), Format("totals", 5), 4),
    (Rules(scoring="digital"), Format("cup", 2), 8),
    (Rules(scoring="digital"), Format("race", limit=10_000), 2),
]

if __name__ == "__main__":
    for rules, format_, seats in GAMES:
        gains, errors = measure(Settings(rules, format_), seats, games=24)
        print(
            f"{rules.key or 'standard'}, {format_.kind} {format_.limit or format_.rounds}, {seats} seats:",
            f"gain {gains.mean():+.4f} ± {gains.std(ddof=1) / sqrt(len(gains)):.4f},",
            f"error {errors.mean():.3f}, worst {errors.max():.3f}",
            flush=True,
        )
