"""A table's frames: the whole state for a newcomer, and what changed for everyone else."""

import time
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from pydantic import TypeAdapter
from pydantic_core import to_json

from games.engine import events as ev
from games.engine.events import Seats
from games.engine.table.timing import WITHIN_A_ROUND
from games.protocol import events as codec
from games.protocol import patches, state
from games.protocol.game_state import game_state, round_state, turn_state
from games.protocol.state import State
from games.storage.changes import now_ms
from games.storage.store import Commit, Stored

KEPT_FOR_POLLS = 256
MAX_MISSED_BYTES = 128 * 1024  # A poll that is further behind is sent the whole state instead.

# Fields that are too large to broadcast, and what is sent in their place.
_FOR_THE_LOG_ALONE: dict[str, dict[str, Any]] = {"results_imported": {"games": (), "choices": {}}}

# A typed serialiser is twice as fast as inferring each value's type.
_state_json = TypeAdapter(State).serializer.to_json


class Update:
    """One commit's frame. Each of its two forms is encoded when first wanted, and only once."""

    __slots__ = ("_before", "_changes", "_commit", "_encoded", "made_at")

    def __init__(self, commit: Commit, before: State, changes: State) -> None:
        self.made_at = time.monotonic()
        self._commit, self._before, self._changes = commit, before, changes
        self._encoded = [b"", b""]

    def encoded(self, patched: bool) -> bytes:
        if not self._encoded[patched]:
            self._encoded[patched] = self._encode(patched)
        return self._encoded[patched]

    def _encode(self, patched: bool) -> bytes:
        commit, events = self._commit, self._commit.text
        types = {event.type for event in commit.events}
        if not types.isdisjoint(_FOR_THE_LOG_ALONE):
            events = codec.encode(replace(e, **_FOR_THE_LOG_ALONE.get(e.type, {})) for e in commit.events)
        if not patched:
            rest = events.encode(), b"state", _state_json(self._changes)
        else:
            brief = events.encode() if types.isdisjoint(patches.CONVEYED) else patches.without_lists(events)
            rest = brief, b"patch", to_json(patches.patch(self._before, self._before | self._changes))
        return b'{"type":"update","version":%d,"events":%b,"%b":%b}' % (commit.version, *rest)


class Updates:
    def __init__(self, stored: Stored) -> None:
        self.moved_at = 0.0
        self._version = stored.version
        self._state = state.whole(stored.table, stored.timing)
        self._encoded_state: bytes | None = None
        self._recent: deque[Update] | None = None  # Kept only while someone polls.
        self._recent_from = 0.0  # When the version just before `_recent` was reached.

    def whole(self, you: Seats) -> bytes:
        if self._encoded_state is None:
            self._encoded_state = _state_json(self._state)
        fields = self._version, self._encoded_state, to_json(you), now_ms()
        return b'{"type":"state","version":%d,"state":%b,"you":%b,"now":%d}' % fields

    def follow(self, stored: Stored, commit: Commit, kinds: set[type]) -> Update:
        changes = self._parts_touched(stored, commit, kinds)
        if not kinds <= ev.WITHIN_A_TURN:
            old = cast(dict[str, object], self._state)
            changes = cast(State, {key: value for key, value in changes.items() if value != old[key]})
        update = Update(commit, self._state, changes)
        self._version, self._state, self._encoded_state = commit.version, self._state | changes, None
        self.moved_at = update.made_at
        if self._recent is not None:
            self._recent.append(update)
            if len(self._recent) > KEPT_FOR_POLLS:
                self._recent_from = self._recent.popleft().made_at
        return update

    def _parts_touched(self, stored: Stored, commit: Commit, kinds: set[type]) -> State:
        table, game = stored.table, stored.table.game
        # Only events within a round leave most of the state unchanged.
        if game is None or not kinds <= WITHIN_A_ROUND:
            return state.whole(table, stored.timing)
        parts: State = {}
        if not kinds <= ev.WITHIN_A_TURN:
            parts = {"game": game_state(table, game), "round": round_state(game)}
        if not game.settings.format.together:
            return parts | state.in_play(table, stored.timing)
        turns = parts["turns"] = self._state["turns"].copy()
        # Each of these events names a seat. The end of a turn moves the clocks of those on the same phone.
        seats = {event.player for event in cast(Sequence[ev.Rolled], commit.events)}
        if ev.TurnEnded in kinds:
            seats.update(*(stored.timing.phones.get(seat, ()) for seat in tuple(seats)))
        for seat in seats:
            if seat in game.turns:
                turns[seat] = turn_state(game, seat, stored.deadline(seat))
            else:
                turns.pop(seat, None)
        return parts

    def follows_from(self, version: int | None) -> bool:
        """Whether every update since this version is at hand."""
        return (
            version is not None
            and self._recent is not None
            and 0 <= self._version - version <= len(self._recent)
        )

    def since(self, version: int | None, you: Seats, *, patched: bool) -> tuple[list[bytes], float | None]:
        """What a polling client has missed, and the earliest time at which it can have had its version."""
        if self._recent is None:
            self._recent, self._recent_from = deque(), self.moved_at
        if version is None or not self.follows_from(version):
            return [self.whole(you)], None
        first, missed, size = len(self._recent) - (self._version - version), [], 0
        for place in range(first, len(self._recent)):
            missed.append(self._recent[place].encoded(patched))
            if (size := size + len(missed[-1])) > MAX_MISSED_BYTES:
                return [self.whole(you)], None
        return missed, self._recent[first - 1].made_at if first else self._recent_from

    def stop_keeping(self) -> None:
        self._recent = None
