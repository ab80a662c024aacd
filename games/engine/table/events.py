"""What happens at a table, around its games. Stored and published, like a game's events.

An event that holds personal data of its `player` has an `erased` method, which returns it without that.
"""

from dataclasses import dataclass, replace
from typing import Literal, Self, TypeAlias

from games.engine.events import Entry, GameEvent, PlayerId, Seats
from games.engine.settings import Settings
from games.engine.table.absence import AbsenceEvent
from games.engine.table.access import AccessEvent
from games.engine.table.evening import EveningBegan
from games.engine.table.league import LeagueEvent
from games.engine.table.night import NightEvent
from games.engine.table.ownership import CohostSet, HostPassed
from games.engine.table.player import Level, Status, Why
from games.engine.table.settling import SettlingEvent
from games.engine.table.timing import TimingEvent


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
    why: Why | None = None  # None: by their own choice.
    by: PlayerId | None = None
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
    restored: bool = False  # True if it replaces a seed that a backup may have exposed.
    type: Literal["committed"] = "committed"


@dataclass(frozen=True, slots=True)
class Transferred:
    """Two ledger entries that sum to zero: a payment, an award, a correction or a merge."""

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
class KittyNamed:
    name: str
    type: Literal["kitty_named"] = "kitty_named"


@dataclass(frozen=True, slots=True)
class Note:
    text: str
    link: str | None


@dataclass(frozen=True, slots=True)
class NoteSet:
    note: Note | None
    type: Literal["note_set"] = "note_set"


@dataclass(frozen=True, slots=True)
class TakenDown:
    """A co-host has tapped in a score that stakes ride on."""

    by: PlayerId
    player: PlayerId
    game: int
    round: int
    score: int
    type: Literal["taken_down"] = "taken_down"


@dataclass(frozen=True, slots=True)
class ScoresSeen:
    type: Literal["scores_seen"] = "scores_seen"


PlayerEvent: TypeAlias = (
    Joined | Moved | Renamed | Forgotten | Rekeyed | Merged | Reordered | Transferred | KittyNamed
)
HouseEvent: TypeAlias = (
    Opened
    | Configured
    | Locked
    | Paused
    | CodeChanged
    | Salted
    | Committed
    | Named
    | NoteSet
    | TakenDown
    | ScoresSeen
)
Event: TypeAlias = (
    GameEvent
    | PlayerEvent
    | HouseEvent
    | LeagueEvent
    | SettlingEvent
    | AccessEvent
    | HostPassed
    | CohostSet
    | AbsenceEvent
    | NightEvent
    | EveningBegan
    | TimingEvent
)
