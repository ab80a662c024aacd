"""Keeps a table's open sockets and polls to what `games.identity.permissions` allows as the table changes."""

import asyncio
from collections.abc import Callable
from functools import cache

from django.utils import translation
from pydantic_core import from_json, to_json

from games.engine.errors import Refusal
from games.engine.events import Seats
from games.engine.table import events as tev
from games.engine.table.access import ScreenAnswered
from games.engine.table.ownership import CohostSet, HostPassed
from games.engine.table.settling import LinkShown
from games.engine.table.state import Table
from games.identity import permissions
from games.identity.credentials import Caller
from games.protocol import frames
from games.protocol.errors import UnknownTable
from games.realtime.clients.hub import Hub, Listener
from games.realtime.clients.outlets import Close
from games.refusals import error_frame
from games.tables import actions
from games.tables.live import LiveTable

_CHANGES_ACCESS = frozenset(
    {tev.Moved, tev.Rekeyed, tev.Merged, tev.CodeChanged, tev.Locked, HostPassed, CohostSet, ScreenAnswered}
)


class AccessGuard:
    def __init__(
        self, live: LiveTable, hub: Hub, whole: Callable[[Seats], bytes], changed: Callable[[], None]
    ) -> None:
        """`whole` builds the state frame for given players. `changed` is called when the listeners change."""
        self._live, self._hub, self._whole, self._changed = live, hub, whole, changed

    def tell(self, encoded: Callable[[bool], bytes], kinds: set[type]) -> None:
        """Send a commit's update to those who may still have it."""
        if changes_access := not kinds.isdisjoint(_CHANGES_ACCESS):
            self._shut_out(new_code=tev.CodeChanged in kinds)
        if LinkShown in kinds:
            self._tell_of_link(encoded)
        else:
            self._hub.tell(encoded)
        if changes_access:
            self._reseat()

    def close_all(self) -> None:
        """Disconnect everyone, as when the table is deleted."""
        for listener in self._hub:
            self._turn_away(listener, Close.UNKNOWN_TABLE)

    def _shut_out(self, *, new_code: bool) -> None:
        """Disconnect whoever has lost access.

        Call it before broadcasting an update, which may hold a new code.
        """
        table = self._live.table
        for listener in self._hub:
            if listener.caller.players(table):
                continue
            if listener.players:
                self._turn_away(listener, Close.UNAUTHORIZED)
            elif (new_code or table.locked) and not permissions.belongs(table, listener.caller):
                self._turn_away(listener, Close.UNKNOWN_TABLE if new_code else Close.LOCKED)

    def _tell_of_link(self, encoded: Callable[[bool], bytes]) -> None:
        for_watchers = cache(lambda patched: without_links(encoded(patched)))
        for listener in (each for each in self._hub if each.wants_moves):
            listener.outlet.send((encoded if listener.players else for_watchers)(listener.wants_patches))

    def _reseat(self) -> None:
        """Refresh each listener's players, which a merge, a restore or a removal can change."""
        for listener in self._hub:
            if (players := listener.caller.players(self._live.table)) != listener.players:
                self._hub.reseat(listener, players)
                if listener.wants_moves:
                    listener.outlet.send(self._whole(players))
                self._changed()

    def _turn_away(self, listener: Listener, code: Close) -> None:
        with translation.override(listener.language):
            frame = frames.encode(error_frame(refusal_for(code, self._live.table, listener.caller)))

        def close() -> None:
            listener.outlet.send(frame)
            listener.outlet.close(code)
            self._changed()

        self._hub.discard(listener)
        # On the loop's next pass, so that the ack of the command that caused it goes out first.
        asyncio.get_running_loop().call_soon(close)


def refusal_for(code: int, table: Table, caller: Caller) -> Refusal:
    """Why a socket or a poll was closed with this code."""
    if code == Close.LOCKED:
        return permissions.locked_out(table, caller)
    return actions.no_place() if code == Close.UNAUTHORIZED else UnknownTable()


def without_links(frame: bytes) -> bytes:
    """A frame for someone who is not a player, with a null in place of any payment link."""
    if b'"link_shown"' not in frame:
        return frame
    update = from_json(frame)
    for event in update.get("events", ()):
        if event["type"] == "link_shown":
            event["link"] = None
    return to_json(update)
