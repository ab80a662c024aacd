"""This process's clients at one table. A frame is encoded once and written to each."""

from collections.abc import Iterator
from dataclasses import dataclass

from games import limits
from games.engine.errors import TableFull
from games.engine.errors import gettext_noop as _
from games.engine.events import Seats
from games.identity.credentials import Caller
from games.realtime.outlets import Outlet


@dataclass(slots=True, eq=False)
class Listener:
    outlet: Outlet
    caller: Caller
    players: Seats  # Empty for a watcher.
    wants_chances: bool = False


class Hub:
    def __init__(self) -> None:
        self._listeners: dict[Listener, None] = {}  # Ordered, so that clients are served in order of arrival.
        self._wanting_chances: set[Listener] = set()
        self._watchers: set[Listener] = set()

    def __iter__(self) -> Iterator[Listener]:
        return iter(tuple(self._listeners))

    def __len__(self) -> int:
        return len(self._listeners)

    @property
    def watchers(self) -> int:
        return len(self._watchers)

    @property
    def wants_chances(self) -> bool:
        return bool(self._wanting_chances)

    def add(self, listener: Listener) -> None:
        if not listener.players:
            if self.watchers >= limits.MAX_WATCHERS:
                raise TableFull(
                    _("This table has all the %(most)s watchers it can take."), most=limits.MAX_WATCHERS
                )
            self._watchers.add(listener)
        elif (
            sum(other.players == listener.players for other in self._listeners)
            >= limits.MAX_SOCKETS_PER_PLAYER
        ):
            raise TableFull(_("You have this table open too many times. Close some tabs."))
        self._listeners[listener] = None
        if listener.wants_chances:
            self._wanting_chances.add(listener)

    def discard(self, listener: Listener) -> None:
        self._listeners.pop(listener, None)
        self._watchers.discard(listener)
        self._wanting_chances.discard(listener)

    def broadcast(self, frame: bytes) -> None:
        for listener in self._listeners:
            listener.outlet.send(frame)

    def broadcast_chances(self, frame: bytes) -> None:
        for listener in self._wanting_chances:
            listener.outlet.send(frame)
