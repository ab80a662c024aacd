"""Setting a position as a puzzle: each move graded, with what it leaves for the next roll."""

from functools import lru_cache

from games.engine.rules import Rules, Tiles, without
from games.solver.results import Move, Objective, Option
from games.solver.review.puzzles import Aim, Answer, Grade, Outlook, Puzzle
from games.solver.sweep.induction import NOISE
from games.solver.sweep.turn import Spot, throws

CLOSE = 0.03  # A move is close if it loses at most this fraction of the best move's value.


def puzzle(rules: Rules, spot: Spot, aim: Aim, options: list[Option], tempting: Move) -> Puzzle:
    target = 1 if aim.to_beat is None or aim.others_to_play else aim.to_beat
    answers = tuple(
        Answer(
            option.move,
            option.value,
            _grade(option.value, options[0].value, aim.objective),
            _outlook(rules, spot.after(option.move), max(target, 1)),
        )
        for option in options
    )
    standing = without(rules.box, spot.tiles) if aim.reopening else spot.tiles
    return Puzzle(rules, standing, spot.roll, aim, answers, tempting)


def _grade(value: float, best: float, objective: Objective) -> Grade:
    lost = abs(best - value)
    if lost <= 10 * NOISE * max(abs(best), 1):
        return "best"
    # When a win is nearly certain, measure against the remaining chance of losing.
    scale = abs(best) if objective in ("mean", "stakes") else min(best, 1 - best)
    return "close" if lost <= CLOSE * scale else "costly"


def _outlook(rules: Rules, spot: Spot, target: int) -> Outlook:
    tiles, choices = spot.tiles, (spot.dice,) if spot.dice else rules.dice(spot.tiles)
    dice = max(choices, key=lambda count: _survival(rules, tiles, count, 1))
    totals = sorted({sum(roll) for roll, _ in throws(dice) if rules.ways(tiles, roll)})
    return Outlook(
        tiles=tiles,
        score=rules.score(tiles),
        dice=dice,
        payable=None if rules.pay == "jackpot" else tuple(totals),
        safe=_survival(rules, tiles, dice, 1),
        safe_twice=max(_survival(rules, tiles, count, 2) for count in choices),
        finish=max(_finish(rules, tiles, count, target) for count in choices),
    )


@lru_cache(maxsize=8192)
def _survival(rules: Rules, tiles: Tiles, dice: int, rolls: int) -> float:
    """The chance of paying so many more rolls, or of shutting the box first."""
    if not tiles or not rolls:
        return 1.0

    def after(way: Tiles) -> float:
        rest = without(tiles, way)
        return max(_survival(rules, rest, count, rolls - 1) for count in rules.dice(rest))

    return sum(chance * max(map(after, rules.ways(tiles, roll)), default=0) for roll, chance in throws(dice))


def _finish(rules: Rules, tiles: Tiles, dice: int, target: int) -> float:
    """The chance that the score is below `target` once the next roll is dealt with."""
    return sum(
        chance
        for roll, chance in throws(dice)
        if any(rules.score(without(tiles, way)) < target for way in rules.ways(tiles, roll) or [()])
    )
