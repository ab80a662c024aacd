"""A table's frames: the whole state for a newcomer, and what changed for everyone else."""

from collections import deque
from typing import Any, cast

from games.engine import events as ev
from games.engine.events import Seats
from games.protocol import frames, state
from games.protocol.frames import StateFrame
from games.protocol.state import State
from games.storage.changes import now_ms
from games.storage.store import Commit, Stored

KEPT_FOR_POLLS = 64

# A commit of these alone changes only `turn`, so the parts that grow with the seats are skipped.
_WITHIN_A_TURN = frozenset({ev.Rolled, ev.Shut, ev.Undone, ev.Hinted, ev.StoodIn})


class Updates:
    def __init__(self, stored: Stored) -> None:
        self._version = stored.version
        self._state = state.whole(stored.table, stored.deadline)
        self._recent: deque[bytes] | None = None

    def whole(self, you: Seats) -> StateFrame:
        return {"type": "state", "version": self._version, "state": self._state, "you": you, "now": now_ms()}

    def follow(self, stored: Stored, commit: Commit) -> bytes:
        changes: State
        if _WITHIN_A_TURN.issuperset(map(type, commit.events)):
            changes = state.in_play(stored.table, stored.deadline)
        else:
            old: dict[str, Any] = dict(self._state)
            new = state.whole(stored.table, stored.deadline)
            changes = cast(State, {key: value for key, value in new.items() if value != old[key]})
        self._version, self._state = commit.version, self._state | changes
        frame = frames.encode_update(commit.version, commit.text, changes)
        if self._recent is not None:
            self._recent.append(frame)
        return frame

    def since(self, version: int | None, you: Seats) -> list[bytes]:
        """What a polling client has missed. Updates are kept only once someone polls."""
        if self._recent is None:
            self._recent = deque(maxlen=KEPT_FOR_POLLS)
        if version is None or not 0 <= self._version - version <= len(self._recent):
            return [frames.encode(self.whole(you))]
        return list(self._recent)[len(self._recent) - (self._version - version) :]

    def stop_keeping(self) -> None:
        self._recent = None
