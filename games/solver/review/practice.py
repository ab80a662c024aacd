"""A day's practice: positions from play in which the obvious move is not the best one."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement
from random import Random

from games.engine.rules import Rules, Tiles, without
from games.solver import figures
from games.solver.goals.goal import options_for
from games.solver.levels import simple_move
from games.solver.results import Objective
from games.solver.review.answers import puzzle
from games.solver.review.puzzles import Aim, Puzzle
from games.solver.sweep.turn import Spot

# The box, what is played for, and the fewest moves to choose from. The later ones are harder.
DAY: tuple[tuple[Rules, Objective, int], ...] = (
    (Rules(), "shut", 2),
    (Rules(), "mean", 2),
    (Rules(), "round", 2),
    (Rules(), "round", 3),
    (Rules(tiles=10), "mean", 3),
)
SCORES_TO_BEAT = range(2, 17)
LEAST_LOST = {"shut": 0.005, "round": 0.02, "mean": 0.2}  # By the obvious move, to be worth a lesson.
CYCLE_DAYS = 32  # Each position belongs to one day of this cycle, so none comes back within a month.
ROLLS = tuple(combinations_with_replacement(range(1, 7), 2))

Position = tuple[Tiles, int]  # The open tiles, and the total to pay.


def positions(seed: str, day: int) -> tuple[Puzzle, ...]:
    """The puzzles for a day, given as its ordinal. The seed picks among those that belong to that day."""
    random = Random(seed)  # noqa: S311 - Nothing rides on it.
    todays = set(_dealing_order()[day % CYCLE_DAYS :: CYCLE_DAYS])
    pools = []
    for rules, objective, fewest in DAY:
        spots = [spot for spot in _spots(rules) if _position(spot) in todays]
        aims = [Aim(objective, score) for score in (SCORES_TO_BEAT if objective == "round" else [None])]
        pools.append([trap for aim in aims for trap in _traps(rules, aim, fewest, spots)])
    while True:
        chosen = tuple(random.choice(pool) for pool in pools)
        if len({each.open for each in chosen}) == len(chosen):
            return chosen


@cache
def _dealing_order() -> list[Position]:
    """Every position, with traps of one kind side by side, so that dealing gives each day its share.

    Traps for a score to beat are plentiful enough to be left to fall where they may.
    """
    kinds = [
        {_position(trap) for trap in _traps(rules, Aim(objective, None), fewest, _spots(rules))}
        for rules, objective, fewest in DAY
        if objective != "round"
    ]
    ways = {
        _position(spot): len(rules.ways(spot.tiles, spot.roll or ()))
        for rules, _, _ in DAY
        for spot in _spots(rules)
    }
    return sorted(ways, key=lambda position: ([position in kind for kind in kinds], ways[position], position))


def _position(at: Spot | Puzzle) -> Position:
    return at.tiles if isinstance(at, Spot) else at.open, sum(at.roll or ())


def _traps(rules: Rules, aim: Aim, fewest: int, spots: list[Spot]) -> Iterator[Puzzle]:
    """Those of the spots at which the obvious move loses enough to be worth a lesson."""
    if aim.to_beat is not None:
        turn = figures.to_beat(rules, aim.to_beat)
    else:
        turn = figures.to_shut(rules) if aim.objective == "shut" else figures.to_score(rules)
    for spot in spots:
        options = options_for(aim.objective, turn, spot)
        obvious = simple_move("hard", rules, spot.tiles, spot.roll)
        worth = next(option for option in options if option.move == obvious)
        if len(options) >= fewest and abs(options[0].value - worth.value) >= LEAST_LOST[aim.objective]:
            yield puzzle(rules, spot, aim, options, obvious)


@cache
def _spots(rules: Rules) -> list[Spot]:
    """Every roll that can be paid in several ways, at every box that a turn with two dice can come to."""
    boxes, latest = set[Tiles](), {rules.box}
    while latest:
        boxes |= latest
        moves = ((tiles, way) for tiles in latest for roll in ROLLS for way in rules.ways(tiles, roll))
        latest = {without(tiles, way) for tiles, way in moves} - boxes
    return [
        Spot(tiles, roll) for tiles in sorted(boxes) for roll in ROLLS if len(rules.ways(tiles, roll)) > 1
    ]
