"""A day's practice: positions from play in which the obvious move is not the best one."""

from collections.abc import Iterator
from random import Random

from games.engine.rules import Rules, without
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


def positions(seed: str) -> tuple[Puzzle, ...]:
    random = Random(seed)  # noqa: S311 - Nothing rides on it.
    chosen: list[Puzzle] = []
    for rules, objective, fewest in DAY:
        aim = Aim(objective, random.choice(SCORES_TO_BEAT) if objective == "round" else None)
        traps = _traps(rules, aim, fewest, random)
        chosen.append(next(trap for trap in traps if all(trap.open != each.open for each in chosen)))
    return tuple(chosen)


def _traps(rules: Rules, aim: Aim, fewest: int, random: Random) -> Iterator[Puzzle]:
    if aim.to_beat is not None:
        turn = figures.to_beat(rules, aim.to_beat)
    else:
        turn = figures.to_shut(rules) if aim.objective == "shut" else figures.to_score(rules)
    for spot in _spots(rules, random):
        options = options_for(aim.objective, turn, spot)
        obvious = simple_move("hard", rules, spot.tiles, spot.roll)
        worth = next(option for option in options if option.move == obvious)
        if len(options) >= fewest and abs(options[0].value - worth.value) >= LEAST_LOST[aim.objective]:
            yield puzzle(rules, spot, aim, options, obvious)


def _spots(rules: Rules, random: Random) -> Iterator[Spot]:
    """The rolls that can be paid in several ways, in turn after turn of careless play."""
    tiles = rules.box
    while True:
        roll = (random.randint(1, 6), random.randint(1, 6))
        ways = rules.ways(tiles, roll)
        if len(ways) > 1:
            yield Spot(tiles, roll)
        tiles = without(tiles, random.choice(ways)) if ways else rules.box
