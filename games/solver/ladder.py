"""How the five levels fare against one another over one round."""

from collections import defaultdict
from itertools import combinations

import numpy as np

from games.engine.rules import Rules
from games.solver.levels import SIMPLE_LEVELS, SimpleLevel, simple_move
from games.solver.sweep.box import Box, Floats, box_of
from games.solver.sweep.induction import start_values, whole_turn
from games.solver.sweep.turn import throws


def ladder(rules: Rules) -> dict[str, float]:
    """The stronger level's share of the wins in each pair: the mean of playing first and second."""
    box = box_of(rules)
    replies = _best_replies(box)
    scores = {level: _scores(box, level) for level in SIMPLE_LEVELS}
    # Expert leads as if the reply will be perfect, whoever makes it.
    leads: dict[str, Floats] = {level: scores[level] for level in SIMPLE_LEVELS}
    leads["expert"] = box.by_score(whole_turn(box, 1 - replies[box.rank, None])[:, 0])
    answers: dict[str, Floats] = {level: _share_against(scores[level]) for level in SIMPLE_LEVELS}
    answers["expert"] = replies
    return {
        f"{strong}>{weak}": float(1 - leads[strong] @ answers[weak] + leads[weak] @ answers[strong]) / 2
        for weak, strong in combinations(leads, 2)
    }


def _scores(box: Box, level: SimpleLevel) -> Floats:
    """The distribution of a level's score."""
    chance: dict[int, float] = defaultdict(float, {box.full: 1.0})
    ends, rolls = np.zeros(box.size), {dice: throws(dice) for dice in (1, 2)}
    for state in range(box.full, 0, -1):
        if state not in chance:
            continue
        tiles = box.tiles[state]
        for roll, odds in rolls[simple_move(level, box.rules, tiles, None).dice or 2]:
            if box.rules.ways(tiles, roll):
                way = simple_move(level, box.rules, tiles, roll).tiles or ()
                chance[state ^ box.state(way)] += chance[state] * odds
            else:
                ends[state] += chance[state] * odds
    ends[0] = chance[0]
    return box.by_score(ends)


def _share_against(scores: Floats) -> Floats:
    """The second seat's share of the win against each score. A shut box gets no reply."""
    share = np.cumsum(scores) - scores / 2
    share[0] = 0
    return share


def _best_replies(box: Box) -> Floats:
    share = start_values(box, box.scores, lambda lead: (np.sign(lead - box.scores[:, None]) + 1) / 2)
    share[0] = 0
    return share
