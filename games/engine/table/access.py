"""Access to a table: recovery keys, requests for a seat, approved screens, and whether it is closed."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, Self, TypeAlias

from games.engine.errors import Stale
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId

if TYPE_CHECKING:
    from games.engine.table.events import Event
    from games.engine.table.state import Table

# Past these the oldest request goes, so that a prankster cannot fill the list and shut others out.
MOST_ASKS = 100
MOST_ASKS_A_SEAT = 2
# Approved and waiting screens have separate caps, so that requests cannot evict an approved one.
MOST_APPROVED, MOST_WAITING = 20, 3


@dataclass(frozen=True, slots=True)
class Closed:
    type: Literal["closed"] = "closed"


@dataclass(frozen=True, slots=True)
class Reopened:
    type: Literal["reopened"] = "reopened"


@dataclass(frozen=True, slots=True)
class KeyMade:
    """The owner has a new recovery key. Events are public, so its hash is stored elsewhere."""

    type: Literal["key_made"] = "key_made"


@dataclass(frozen=True, slots=True)
class SeatAsked:
    """A phone that the table does not know says that it is this player's."""

    player: PlayerId
    type: Literal["seat_asked"] = "seat_asked"


@dataclass(frozen=True, slots=True)
class AskAnswered:
    ask: int
    approved: bool
    type: Literal["ask_answered"] = "ask_answered"


@dataclass(frozen=True, slots=True)
class PhoneAdded:
    """A player has gained a phone. Unlike `Rekeyed`, it leaves their other phones working."""

    player: PlayerId
    ask: int | None = None
    type: Literal["phone_added"] = "phone_added"


@dataclass(frozen=True, slots=True)
class ScreenAsked:
    """A browser asks to be one of the table's screens. Its fingerprint is a hash, not a credential."""

    fingerprint: str
    type: Literal["screen_asked"] = "screen_asked"


@dataclass(frozen=True, slots=True)
class ScreenAnswered:
    """A screen is approved or refused. A refusal also disconnects one that was approved earlier."""

    screen: int
    approved: bool
    type: Literal["screen_answered"] = "screen_answered"


ScreenEvent: TypeAlias = ScreenAsked | ScreenAnswered
AccessEvent: TypeAlias = Closed | Reopened | KeyMade | SeatAsked | AskAnswered | PhoneAdded | ScreenEvent


@dataclass(frozen=True, slots=True)
class Ask:
    number: int
    player: PlayerId
    approved: bool = False


@dataclass(frozen=True, slots=True)
class Screen:
    number: int  # Shown on the screen and to the hosts, so that they can tell which one is asking.
    fingerprint: str
    approved: bool = False


@dataclass(frozen=True, slots=True)
class Screens:
    """The table's own big screens, which may show it while it is locked and follow a change of its code."""

    known: tuple[Screen, ...] = ()
    asked: int = 0

    def of(self, fingerprint: str | None) -> Screen | None:
        return next((screen for screen in self.known if screen.fingerprint == fingerprint), None)

    def ask(self, fingerprint: str, *, approved: bool) -> list[ScreenEvent]:
        """The events that register a screen. Idempotent: a screen that is already known keeps its number."""
        screen = self.of(fingerprint)
        events: list[ScreenEvent] = [] if screen else [ScreenAsked(fingerprint)]
        if approved and not (screen and screen.approved):
            events.append(ScreenAnswered(screen.number if screen else self.asked + 1, approved=True))
        return events

    def answer(self, number: int, *, approve: bool) -> list[ScreenEvent]:
        if all(screen.number != number for screen in self.known):
            raise Stale(_("That screen is no longer waiting."))
        return [ScreenAnswered(number, approve)]

    def after(self, event: ScreenEvent) -> Self:
        if event.type == "screen_asked":
            newcomer = Screen(self.asked + 1, event.fingerprint)
            return replace(self, known=_latest([*self.known, newcomer]), asked=newcomer.number)
        others = [screen for screen in self.known if screen.number != event.screen]
        approved = [replace(s, approved=True) for s in self.known if s not in others and event.approved]
        return replace(self, known=_latest(others + approved))

    def unapproved(self) -> Self:
        """The screens with all approvals withdrawn, so that a new owner is asked about each."""
        return replace(self, known=_latest([replace(screen, approved=False) for screen in self.known]))


def _latest(screens: list[Screen]) -> tuple[Screen, ...]:
    approved = [screen for screen in screens if screen.approved][-MOST_APPROVED:]
    waiting = [screen for screen in screens if not screen.approved][-MOST_WAITING:]
    return (*approved, *waiting)


@dataclass(frozen=True, slots=True)
class Access:
    closed: bool = False
    owners: int = 1  # How many owners there have been. Access that one granted ends under the next.
    keys_made: int = 0
    key: int | None = None  # The number of the recovery key that works.
    screens: Screens = Screens()
    asks_made: int = 0
    asks: tuple[Ask, ...] = ()

    def after(self, event: Event, table: Table) -> Self:
        """`table` is as it was before the event."""
        match event.type:
            case "closed" | "reopened":
                return replace(self, closed=event.type == "closed")
            case "screen_asked" | "screen_answered":
                return replace(self, screens=self.screens.after(event))
            case "key_made":
                return replace(self, keys_made=self.keys_made + 1, key=self.keys_made + 1)
            case "seat_asked":
                return self._asked(event.player)
        return replace(self, asks=self._asks_after(event)) if self.asks else self

    def under_new_owner(self) -> Self:
        return replace(self, owners=self.owners + 1, key=None, screens=self.screens.unapproved(), asks=())

    def ask(self, number: int) -> Ask | None:
        return next((ask for ask in self.asks if ask.number == number), None)

    def _asked(self, player: PlayerId) -> Self:
        asks = (*self.asks, Ask(self.asks_made + 1, player))
        spare = [ask for ask in asks if ask.player == player and not ask.approved][:-MOST_ASKS_A_SEAT]
        kept = tuple(ask for ask in asks if ask not in spare)
        return replace(self, asks_made=self.asks_made + 1, asks=kept[-MOST_ASKS:])

    def _asks_after(self, event: Event) -> tuple[Ask, ...]:
        if event.type == "ask_answered" and event.approved:
            return tuple(replace(ask, approved=True) if ask.number == event.ask else ask for ask in self.asks)
        if event.type == "ask_answered" or event.type == "phone_added":
            return tuple(ask for ask in self.asks if ask.number != event.ask)
        if event.type == "rekeyed" or (event.type == "moved" and event.status == "removed"):
            return tuple(ask for ask in self.asks if ask.player != event.player)
        return self.asks
