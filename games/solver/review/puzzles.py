"""Positions to learn from, with every answer worked out. Plain values that need no NumPy to be read."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from games.engine.rules import Rules, Throw, Tiles
from games.solver.results import Account, Move, Objective

Grade: TypeAlias = Literal["best", "close", "costly"]


@dataclass(frozen=True, slots=True)
class Outlook:
    """What a move leaves for the next roll."""

    tiles: Tiles  # Still to flip.
    score: int
    dice: int  # The number of dice likeliest to give a payable roll, unless the move chose it.
    payable: tuple[int, ...] | None  # Totals. None where the faces matter, as in Jackpot.
    safe: float  # The chance that the next roll can be paid.
    safe_twice: float  # The chance that the next two can.
    finish: float  # The chance that the next roll shuts the box, or beats the score to beat.


@dataclass(frozen=True, slots=True)
class Answer:
    move: Move
    value: float
    grade: Grade
    outlook: Outlook


@dataclass(frozen=True, slots=True)
class Aim:
    objective: Objective
    to_beat: int | None = None  # The round's lowest score so far, where the round is what counts.
    others_to_play: int = 0
    totals: tuple[int, int] | None = None  # Where they add up: the player's, and the lowest of the rest.
    reopening: bool = False  # In a tug.
    unit: str = ""  # Of the stakes, where they are the objective.
    decimals: int = 0


@dataclass(frozen=True, slots=True)
class Puzzle:
    rules: Rules
    open: Tiles
    roll: Throw | None  # None: the choice is how many dice to throw.
    aim: Aim
    answers: tuple[Answer, ...]  # Every legal move, the best first.
    tempting: Move  # What was played, or in practice the obvious move.


@dataclass(frozen=True, slots=True)
class Lesson:
    """What one player can take from a game. `luck` and `cost` are in the review's measure."""

    luck: float = 0  # Above zero is good luck, whatever the measure.
    cost: float = 0
    choices: int = 0
    mistake: Puzzle | None = None  # Their costliest.
    round: int | None = None  # The round of that mistake.


@dataclass(slots=True)
class Effort:
    """Unaided choices that mattered. The sums are in wins, or as near to that as their objective allows."""

    decisions: int = 0
    at_stake: float = 0  # The gaps between the best moves and the worst.
    given_up: float = 0  # The gaps between the best moves and those that were played.

    def __add__(self, other: "Effort") -> "Effort":
        return Effort(
            self.decisions + other.decisions, self.at_stake + other.at_stake, self.given_up + other.given_up
        )

    @property
    def accuracy(self) -> float:
        return 1 - self.given_up / self.at_stake


@dataclass(frozen=True, slots=True)
class SeatReview:
    account: Account | None  # None unless it is measured in wins.
    effort: Effort
    lesson: dict[str, Any]  # A `Lesson`, ready to be stored as JSON.


@dataclass(frozen=True, slots=True)
class Appraised:
    review: bytes  # A `Review`, as gzipped JSON.
    seats: dict[str, SeatReview]
