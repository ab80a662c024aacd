"""This process's clients at one table. A frame is encoded once and written to each."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from games import limits
from games.engine.errors import TableFull
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId, Seats
from games.identity.credentials import Caller
from games.realtime.clients.outlets import Outlet


@dataclass(slots=True, eq=False)
class Listener:
    outlet: Outlet
    caller: Caller
    players: Seats  # Empty for a watcher.
    wants_chances: bool = False
    wants_patches: bool = False
    language: str | None = None  # A poll needs none, since it words its own refusal.
    wants_moves: bool = True  # Without them it is a reader, and is sent only notices.


class Hub:
    def __init__(self) -> None:
        self.players: Counter[PlayerId] = Counter()  # How many listeners each has.
        self.watchers = 0
        # By whether they want patches. Ordered, so that clients are served in order of arrival.
        self._listeners: tuple[dict[Listener, None], ...] = ({}, {})
        self._readers: dict[Listener, None] = {}
        self._wanting_chances: set[Listener] = set()

    def __iter__(self) -> Iterator[Listener]:
        return iter([listener for listeners in (*self._listeners, self._readers) for listener in listeners])

    def __len__(self) -> int:
        return sum(map(len, self._listeners)) + self.readers

    @property
    def readers(self) -> int:
        return len(self._readers)

    def _group_of(self, listener: Listener) -> dict[Listener, None]:
        return self._listeners[listener.wants_patches] if listener.wants_moves else self._readers

    @property
    def wants_chances(self) -> bool:
        return bool(self._wanting_chances)

    def add(self, listener: Listener) -> None:
        if not listener.players and self.watchers >= limits.MAX_WATCHERS:
            raise TableFull(
                _("This table has all the %(most)s watchers it can take."), most=limits.MAX_WATCHERS
            )
        if any(self.players[player] >= limits.MAX_SOCKETS_PER_PLAYER for player in listener.players):
            raise TableFull(_("You have this table open too many times. Close some tabs."))
        self._group_of(listener)[listener] = None
        self._count(listener, 1)
        if listener.wants_chances and listener.wants_moves:
            self._wanting_chances.add(listener)

    def discard(self, listener: Listener) -> None:
        listeners = self._group_of(listener)
        if listener in listeners:
            del listeners[listener]
            self._count(listener, -1)
            self._wanting_chances.discard(listener)

    def reseat(self, listener: Listener, players: Seats) -> None:
        self._count(listener, -1)
        listener.players = players
        self._count(listener, 1)

    def _count(self, listener: Listener, change: int) -> None:
        if not listener.players:
            self.watchers += change
        for player in listener.players:
            self.players[player] += change
            if not self.players[player]:
                del self.players[player]

    def tell(self, encode: Callable[[bool], bytes]) -> None:
        """Send each client the frame for its kind, with patches or without."""
        for patches in (True, False):
            if listeners := self._listeners[patches]:
                frame = encode(patches)
                for listener in listeners:
                    listener.outlet.send(frame)

    def broadcast(self, frame: bytes) -> None:
        self.tell(lambda _patches: frame)

    def tell_readers(self, frame: bytes) -> None:
        for listener in self._readers:
            listener.outlet.send(frame)

    def broadcast_chances(self, frame: bytes) -> None:
        for listener in self._wanting_chances:
            listener.outlet.send(frame)
