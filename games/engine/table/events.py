"""What happens at a table, around its games. Stored and published, like a game's events.

An event that holds something personal of its `player` has `erased`, which gives it without that.
"""

from dataclasses import dataclass, replace
from typing import Literal, Self, TypeAlias

from games.engine.events import Entry, GameEvent, PlayerId, Seats
from games.engine.settings import Settings
from games.engine.table.access import AccessEvent
from games.engine.table.league import LeagueEvent
from games.engine.table.player import Level, Status
from games.engine.table.settling import SettlingEvent


@dataclass(frozen=True, slots=True)
class Opened:
    code: str
    settings: Settings
    type: Literal["opened"] = "opened"


@dataclass(frozen=True, slots=True)
class Joined:
    player: PlayerId
    name: str
    level: Level | None
    seated: bool
    phone: bool
    type: Literal["joined"] = "joined"

    def erased(self, name: str) -> Self:
        return replace(self, name=name)


@dataclass(frozen=True, slots=True)
class Moved:
    """Sat in, sat out, left or was removed."""

    player: PlayerId
    status: Status
    type: Literal["moved"] = "moved"


@dataclass(frozen=True, slots=True)
class Renamed:
    player: PlayerId
    name: str
    type: Literal["renamed"] = "renamed"

    def erased(self, name: str) -> Self:
        return replace(self, name=name)


@dataclass(frozen=True, slots=True)
class Forgotten:
    """`name` replaces every name that the player has had."""

    player: PlayerId
    name: str
    type: Literal["forgotten"] = "forgotten"


@dataclass(frozen=True, slots=True)
class Rekeyed:
    player: PlayerId
    type: Literal["rekeyed"] = "rekeyed"


@dataclass(frozen=True, slots=True)
class Merged:
    player: PlayerId
    into: PlayerId
    type: Literal["merged"] = "merged"


@dataclass(frozen=True, slots=True)
class Reordered:
    order: Seats
    type: Literal["reordered"] = "reordered"


@dataclass(frozen=True, slots=True)
class HostPassed:
    player: PlayerId | None
    away: bool = False  # The former host was only away, and may take the role back.
    owner: PlayerId | None = None  # The first release did not say.
    type: Literal["host_passed"] = "host_passed"


@dataclass(frozen=True, slots=True)
class Configured:
    settings: Settings
    type: Literal["configured"] = "configured"


@dataclass(frozen=True, slots=True)
class Locked:
    on: bool
    type: Literal["locked"] = "locked"


@dataclass(frozen=True, slots=True)
class Paused:
    on: bool
    type: Literal["paused"] = "paused"


@dataclass(frozen=True, slots=True)
class CodeChanged:
    code: str
    type: Literal["code_changed"] = "code_changed"


@dataclass(frozen=True, slots=True)
class Salted:
    player: PlayerId
    value: str
    type: Literal["salted"] = "salted"


@dataclass(frozen=True, slots=True)
class Committed:
    """The next game's seed has been drawn."""

    commitment: str
    type: Literal["committed"] = "committed"


@dataclass(frozen=True, slots=True)
class Transferred:
    """Two entries that add up to nothing: a payment, a correction or a merge."""

    entries: tuple[Entry, Entry]
    by: PlayerId
    note: str = ""
    corrects: int | None = None
    type: Literal["transferred"] = "transferred"


@dataclass(frozen=True, slots=True)
class Named:
    name: str | None
    type: Literal["named"] = "named"


@dataclass(frozen=True, slots=True)
class TakenDown:
    """An acting host has tapped in a score that stakes ride on."""

    by: PlayerId
    player: PlayerId
    game: int
    round: int
    score: int
    type: Literal["taken_down"] = "taken_down"


@dataclass(frozen=True, slots=True)
class ScoresSeen:
    type: Literal["scores_seen"] = "scores_seen"


PlayerEvent: TypeAlias = Joined | Moved | Renamed | Forgotten | Rekeyed | Merged | Reordered | Transferred
HouseEvent: TypeAlias = (
    Opened
    | HostPassed
    | Configured
    | Locked
    | Paused
    | CodeChanged
    | Salted
    | Committed
    | Named
    | TakenDown
    | ScoresSeen
)
Event: TypeAlias = GameEvent | PlayerEvent | HouseEvent | LeagueEvent | SettlingEvent | AccessEvent
