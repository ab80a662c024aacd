"""The solves worth keeping, each named by a hashable value. The server handles these without NumPy."""

from dataclasses import dataclass
from functools import lru_cache
from math import isqrt
from typing import Literal, TypeAlias

from games.engine.rules import Rules
from games.engine.settings import Format, Settings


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
class Race:
    """A race or knockout for two, once both totals are within `room` of the limit."""

    rules: Rules
    room: int


@dataclass(frozen=True, slots=True)
class Tug:
    rules: Rules


Problem: TypeAlias = Contest | Match | Race | Tug

Effort: TypeAlias = Literal["light", "brief", "heavy"]

ENTRY_BYTES = 16_384  # A cache's overhead for each entry, so that many small entries are bounded too.

_LIGHT_CELLS = 160_000  # Four seats at the standard box: hundredths of a second.
_BRIEF_CELLS = 2_000_000  # Twelve seats at the standard box: tenths of a second.

# A race costs states times pairs of rooms, and Expert's first move waits for it.
_WHOLE_RACE = 165**2 << 10  # About ten seconds.
_USUAL_RACE = 410**2 << 9  # Enough for the highest usual limit of any nine-tile rules that score by sum.
_END_OF_RACE = 100**2 << 9  # With a higher limit, only this much of the endgame is solved.
_MOST_ROOM = 800  # A plan of 10 MB.


class Unsolved(Exception):
    """A question needs a plan that is too slow to make on the spot."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem


def game_problem(settings: Settings, seats: int, limit: int, carried: int, *, last: bool) -> Problem | None:
    """The plan for each format, as far as that can be known before a round begins."""
    rules, format_ = settings.rules, settings.format
    if seats < 2 or format_.together:
        return None
    match format_.kind:
        case "tug":
            return Tug(rules)
        case "totals" | "cup" if seats == 2:
            return Match(rules, format_.rounds or 1)
        case "race" | "knockout" if seats == 2:
            usual = format_.limit is None and len(rules.box) <= 9
            whole = most_room(rules, _USUAL_RACE if usual else _WHOLE_RACE)
            return Race(rules, limit if limit <= whole else most_room(rules, _END_OF_RACE))
    if format_.adds_up:
        return None
    # After the last round there is nowhere to carry a pool, so a draw splits it.
    pool = (
        Pool(carried / settings.ante, settings.stakes.tie == "carry" and not last) if settings.ante else None
    )
    return Contest(rules, seats, shut_wins=not format_.equal_turns, pool=pool)


def problems_ahead(settings: Settings, seats: int, limit: int) -> dict[str, Problem | None]:
    """What a game will need, by purpose."""
    format_ = settings.format
    finalists = min(seats, 2) if format_.kind in ("knockout", "cup") else seats
    needs = {"moves": game_problem(settings, finalists, limit, 0, last=format_.rounds == 1)}
    if format_.adds_up and settings.shows_chances:
        needs["chances"] = game_problem(one_round(settings), seats, limit, 0, last=True)
    return needs


def one_round(settings: Settings) -> Settings:
    """Settings with the same box and way of playing, for one round and no stakes."""
    return Settings(
        settings.rules, Format(equal_turns=settings.format.equal_turns, play=settings.format.play)
    )


def most_room(rules: Rules, cells: int) -> int:
    return min(isqrt(cells >> len(rules.box)), _MOST_ROOM)


def effort(problem: Problem) -> Effort:
    if isinstance(problem, Tug):
        return "brief"
    cells = _cells_for_each_turn(problem.rules)
    if isinstance(problem, Race):  # Each pair of rooms takes about four sweeps, and each sum some overhead.
        cells += problem.room * (4 * problem.room * 2 ** len(problem.rules.box) + 20_000)
    else:
        cells *= problem.rounds**2 if isinstance(problem, Match) else problem.seats * (problem.seats - 1) // 2
    return "light" if cells <= _LIGHT_CELLS else "brief" if cells <= _BRIEF_CELLS else "heavy"


@lru_cache(maxsize=64)
def _cells_for_each_turn(rules: Rules) -> int:
    states = 1 << len(rules.box)
    return states * (states if rules.scoring == "digital" else rules.score(rules.box) + 1)
