"""The solver's answers, with no server or database."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.engine.rules import Rules, Tiles
from games.engine.settings import MAX_LIMIT
from games.solver import figures
from games.solver.results import MOST_SEATS
from games.solver.sweep.turn import Spot
from shutbox.toolkit import checks

_STANDARD = Rules()


@dataclass(frozen=True, slots=True)
class Odds:
    """Each figure is for perfect play that aims at it."""

    shut_chance: float
    mean_score: float
    win_share: tuple[float, ...]  # Of one round, by order of play.
    exact: bool  # If not, there are too many seats, and `win_share` is a close estimate.


@dataclass(frozen=True, slots=True)
class Option:
    """Either the tiles to shut or the number of dice to throw, and the chance that it leaves."""

    tiles: Tiles | None
    dice: int | None
    value: float


@dataclass(frozen=True, slots=True)
class BestMove(Option):
    options: tuple[Option, ...]  # Every legal move, best first.


def odds(rules: Rules = _STANDARD, seats: int = 1) -> Odds:
    """What a box is worth alone, and each seat's share of a round."""
    rules, seats = checks.house_rules(rules), checks.whole_number("seats", seats, 1, MOST_SEATS)
    alone = figures.odds(rules)
    return Odds(alone.shut_chance, alone.mean_score, *figures.win_shares(rules, seats))


def best_move(
    open: Iterable[int],  # noqa: A002 - The game's own word.
    roll: Iterable[int] | None = None,
    rules: Rules = _STANDARD,
    to_beat: int | None = None,
) -> BestMove:
    """The best tiles for a roll, or with no roll the best number of dice.

    It plays to shut the box, or as the last seat against one leader on the score `to_beat`.
    A roll that cannot be paid gives no options, `tiles == ()` and the value of the score as it stands.
    """
    tiles = checks.open_tiles(checks.house_rules(rules), open)
    spot = Spot(tiles, None if roll is None else checks.roll_for(rules, tiles, roll))
    if to_beat is None:
        turn = figures.to_shut(rules)
    else:
        turn = figures.to_beat(rules, checks.whole_number("to_beat", to_beat, 0, MAX_LIMIT))
    options = tuple(Option(each.move.tiles, each.move.dice, each.value) for each in turn.options(spot))
    best = options[0] if options else Option((), None, turn.value(spot))
    return BestMove(best.tiles, best.dice, best.value, options)
