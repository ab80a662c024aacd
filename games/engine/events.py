"""What happens in a game. These are stored and published, so a field is never renamed or removed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from games.engine.rules import Throw, Tiles

PlayerId: TypeAlias = str
Seats: TypeAlias = tuple[PlayerId, ...]
PoolKind: TypeAlias = Literal["round", "game"]
Reason: TypeAlias = Literal["shut_box", "reopened", "no_way", "left", "scored"]
EntryKind: TypeAlias = Literal[
    "ante", "double", "win", "refund", "payment", "correction", "merge", "house", "award"
]

KITTY: PlayerId = "kitty"  # The account that takes a share of the pools.
# The version of the rules. A game is always replayed under the version that it started with. Since 2, a
# dropout keeps the place that they had reached, and a real box's skips and first scores can be undone.
RULINGS = 2


@dataclass(frozen=True, slots=True)
class Entry:
    """A line of the book: `amount` is added to the player's balance."""

    kind: EntryKind
    player: PlayerId
    amount: int


def net(entries: Iterable[Entry], before: Mapping[PlayerId, int] | None = None) -> dict[PlayerId, int]:
    """What the entries come to for each player."""
    sums = dict(before or {})
    for entry in entries:
        sums[entry.player] = sums.get(entry.player, 0) + entry.amount
    return sums


@dataclass(frozen=True, slots=True)
class GameStarted:
    number: int
    seats: Seats  # The lead first.
    limit: int | None
    commitment: str
    salts: tuple[str, ...]
    rulings: int = 1
    restored: str | None = None  # The commitment drawn when the table was last restored.
    type: Literal["game_started"] = "game_started"


@dataclass(frozen=True, slots=True)
class Reseeded:
    """The table was restored, so the game goes on under a new seed."""

    commitment: str
    former: str | None  # The seed until now. None if the table was moved here without it.
    type: Literal["reseeded"] = "reseeded"


@dataclass(frozen=True, slots=True)
class RosterChanged:
    seats: Seats
    type: Literal["roster_changed"] = "roster_changed"


@dataclass(frozen=True, slots=True)
class RoundDealt:
    number: int
    seats: Seats
    type: Literal["round_dealt"] = "round_dealt"


@dataclass(frozen=True, slots=True)
class RoundBegan:
    type: Literal["round_began"] = "round_began"


@dataclass(frozen=True, slots=True)
class TurnStarted:
    player: PlayerId
    open: Tiles
    type: Literal["turn_started"] = "turn_started"


@dataclass(frozen=True, slots=True)
class Rolled:
    player: PlayerId
    n: int
    dice: Throw
    type: Literal["rolled"] = "rolled"


@dataclass(frozen=True, slots=True)
class Shut:
    player: PlayerId
    tiles: Tiles
    type: Literal["shut"] = "shut"


@dataclass(frozen=True, slots=True)
class Undone:
    player: PlayerId
    type: Literal["undone"] = "undone"


@dataclass(frozen=True, slots=True)
class Hinted:
    player: PlayerId
    type: Literal["hinted"] = "hinted"


@dataclass(frozen=True, slots=True)
class StoodIn:
    player: PlayerId
    type: Literal["stood_in"] = "stood_in"


@dataclass(frozen=True, slots=True)
class Forfeited:
    player: PlayerId
    type: Literal["forfeited"] = "forfeited"


@dataclass(frozen=True, slots=True)
class ScoreUndone:
    player: PlayerId
    type: Literal["score_undone"] = "score_undone"


@dataclass(frozen=True, slots=True)
class ScoreMended:
    player: PlayerId
    open: Tiles
    score: int
    type: Literal["score_mended"] = "score_mended"


@dataclass(frozen=True, slots=True)
class TurnEnded:
    player: PlayerId
    open: Tiles
    score: int
    reason: Reason
    stand_in: bool = False
    type: Literal["turn_ended"] = "turn_ended"


@dataclass(frozen=True, slots=True)
class Staked:
    pool: PoolKind
    entries: tuple[Entry, ...]
    type: Literal["staked"] = "staked"


@dataclass(frozen=True, slots=True)
class PaidOut:
    """A pool is paid out in full."""

    pool: PoolKind
    entries: tuple[Entry, ...]
    type: Literal["paid_out"] = "paid_out"


@dataclass(frozen=True, slots=True)
class Carried:
    seats: Seats
    type: Literal["carried"] = "carried"


@dataclass(frozen=True, slots=True)
class RoundWon:
    """A shut box has won the round, though other seats have still to play for their totals."""

    winners: Seats
    type: Literal["round_won"] = "round_won"


@dataclass(frozen=True, slots=True)
class RoundEnded:
    winners: Seats
    out: Seats = ()
    type: Literal["round_ended"] = "round_ended"


@dataclass(frozen=True, slots=True)
class RoundReopened:
    """A real box's round waits to be confirmed again. The entries take back all that was booked since."""

    entries: tuple[Entry, ...]
    by: PlayerId
    type: Literal["round_reopened"] = "round_reopened"


@dataclass(frozen=True, slots=True)
class RoundRecalled:
    """A real box's round has had its only score undone, so it has not begun. The entries return its antes."""

    entries: tuple[Entry, ...]
    type: Literal["round_recalled"] = "round_recalled"


@dataclass(frozen=True, slots=True)
class TieBreakCalled:
    seats: Seats
    type: Literal["tie_break_called"] = "tie_break_called"


@dataclass(frozen=True, slots=True)
class GameEnded:
    winners: Seats
    seed: str
    early: bool = False
    type: Literal["game_ended"] = "game_ended"


# Events that change only one seat's turn. Most commits hold just one of these.
WITHIN_A_TURN = frozenset({Rolled, Shut, Undone, Hinted})

GameEvent: TypeAlias = (
    Rolled
    | Shut
    | Undone
    | TurnStarted
    | TurnEnded
    | GameStarted
    | RosterChanged
    | RoundDealt
    | RoundBegan
    | Hinted
    | StoodIn
    | Forfeited
    | ScoreUndone
    | Staked
    | PaidOut
    | Carried
    | RoundWon
    | RoundEnded
    | GameEnded
    | ScoreMended
    | RoundReopened
    | RoundRecalled
    | TieBreakCalled
    | Reseeded
)
