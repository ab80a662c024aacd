"""What the solver answers with: plain values that need no NumPy to be read."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from games.engine.rules import Throw, Tiles

MOST_SEATS = 500

# What a move's value means:
#   shut     the chance of shutting the box
#   mean     the turn's mean score; the only one where lower is better
#   round    the share of the round's win
#   stakes   the round's expected net stakes, in the table's smallest unit
#   game     the share of the game's win
Objective: TypeAlias = Literal["shut", "mean", "round", "stakes", "game"]

# What a review's accounts count: rounds won, the game's win, boxes shut alone, or points scored alone.
# The first three are all wins and can be added up across games.
Measure: TypeAlias = Literal["rounds", "game", "boxes", "score"]


@dataclass(frozen=True, slots=True)
class Move:
    """Either the tiles to flip or the number of dice to throw."""

    tiles: Tiles | None = None
    dice: int | None = None


@dataclass(frozen=True, slots=True)
class Option:
    move: Move
    value: float


@dataclass(frozen=True, slots=True)
class Advice:
    """Expert's move, and every legal move with its value, best first."""

    move: Move
    value: float
    exact: bool
    objective: Objective
    options: tuple[Option, ...]


@dataclass(frozen=True, slots=True)
class GameChances:
    """Each seat's share of the game's win."""

    chances: dict[str, float]
    exact: bool


@dataclass(frozen=True, slots=True)
class Chances:
    """Each seat's share of the round's win. In a tug, of the game's; alone, the chance of a shut box."""

    round: dict[str, float]
    exact: bool
    game: GameChances | None = None  # Wherever the game is more than this round.


@dataclass(frozen=True, slots=True)
class Odds:
    shut_chance: float
    mean_score: float


@dataclass(frozen=True, slots=True)
class SeatOdds:
    """By order of play, for perfect players. `net_stakes` is in antes, when all play for the stakes."""

    win_share: tuple[float, ...]
    net_stakes: tuple[float, ...]
    exact: bool


@dataclass(frozen=True, slots=True)
class Opening:
    """The best answers to a first roll. `dice` is None unless the faces matter, as in Jackpot."""

    total: int
    dice: Throw | None
    to_shut: Tiles
    shut_chance: float
    to_score: Tiles
    mean_score: float


@dataclass(frozen=True, slots=True)
class Strategy:
    odds: Odds
    seats: tuple[SeatOdds, ...]  # One for each size of table.
    ladder: dict[str, float]  # "easy>beginner": the first level's share of the wins.
    openings: tuple[Opening, ...]


@dataclass(frozen=True, slots=True)
class Mistake:
    """A choice that lost something. Neither cost is ever negative."""

    best: Move
    cost: float  # In the review's measure.
    objective: Objective
    objective_cost: float  # In what Expert would have played for.


@dataclass(frozen=True, slots=True)
class Step:
    index: int  # The event's index in the game's record.
    kind: Literal["rolled", "shut", "undone", "turn_ended"]
    round: int
    player: str
    open: Tiles  # After the event.
    roll: Throw | None  # The roll that was thrown, paid, undone or not payable.
    move: Move | None
    score: int | None  # When the turn ended.
    chances: dict[str, float]  # After the event: of the game if that is the measure, else of the round.
    mistake: Mistake | None = None
    hinted: bool = False
    stand_in: bool = False
    undone: bool = False


@dataclass(frozen=True, slots=True)
class Account:
    """One player's game. `start + luck + choices == result`, to the last bit."""

    player: str
    start: float
    luck: float
    choices: float
    result: float
    decisions: int  # Their own choices between two or more legal moves.
    mistakes: int
    hints: int


@dataclass(frozen=True, slots=True)
class Review:
    measure: Measure
    exact: bool
    first_round: int  # Above 1 when a huge game is reviewed from a later round on.
    steps: tuple[Step, ...]
    steps_left_out: int  # Earlier steps that count in the accounts but are not listed.
    accounts: tuple[Account, ...]
