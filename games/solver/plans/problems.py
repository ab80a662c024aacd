"""The solves worth keeping, each named by a hashable value. The server handles these without NumPy."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

from games.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class Pool:
    """A round that is played for its stakes. Amounts are in antes."""

    carried: float = 0.0
    draw_carries: bool = False


@dataclass(frozen=True, slots=True)
class Contest:
    """Seats take one turn each, and the lowest result wins."""

    rules: Rules
    seats: int
    shut_wins: bool = True  # At once, with no chance for later seats to draw.
    pool: Pool | None = None  # Without one, seats play for their share of the win.
    handicaps: tuple[int, ...] | None = None  # Added to the scores, in order of play.


@dataclass(frozen=True, slots=True)
class Match:
    """A `totals` game for two seats."""

    rules: Rules
    rounds: int


@dataclass(frozen=True, slots=True)
class Tug:
    rules: Rules


Problem: TypeAlias = Contest | Match | Tug

Effort: TypeAlias = Literal["light", "brief", "heavy"]

ENTRY_BYTES = 16_384  # A cache allows this for each key and its objects, so small entries are bounded too.

_LIGHT_CELLS = 160_000  # Four seats at the standard box: hundredths of a second.
_BRIEF_CELLS = 2_000_000  # Twelve seats at it: tenths.


class Unsolved(Exception):
    """A question needs a plan that is too slow to make on the spot."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem


def effort(problem: Problem) -> Effort:
    if isinstance(problem, Tug):
        return "brief"
    turns = problem.rounds**2 if isinstance(problem, Match) else problem.seats * (problem.seats - 1) // 2
    cells = turns * _cells_for_each_turn(problem.rules)
    return "light" if cells <= _LIGHT_CELLS else "brief" if cells <= _BRIEF_CELLS else "heavy"


@lru_cache(maxsize=64)
def _cells_for_each_turn(rules: Rules) -> int:
    states = 1 << len(rules.box)
    return states * (states if rules.scoring == "digital" else rules.score(rules.box) + 1)
