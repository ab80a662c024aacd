"""What changed between two states, as an RFC 6902 JSON Patch. Parts that they share are skipped."""

from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal, NotRequired

from pydantic_core import from_json, to_json
from typing_extensions import TypedDict

Operation = TypedDict(
    "Operation",
    {
        "op": Literal["add", "remove", "replace", "move"],
        "path": str,
        "value": NotRequired[Any],
        "from": NotRequired[str],
    },
)

# By event type, a list that grows with the seats and that the state holds too, so a patch repeats it.
CONVEYED = {
    "game_started": "seats",
    "round_dealt": "seats",
    "roster_changed": "seats",
    "reordered": "order",
    "staked": "entries",
    "night_closed": "places",
}
TURN, TURNS = "/turn", "/turns/"  # A move changes most of a turn, so a turn is replaced whole.
OPERATION_BYTES = 50
SHORT_LIST = 12  # A list of this many plain values, such as tiles, is no longer than one operation.


def patch(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[Operation]:
    return _object(old, new, "")


def without_lists(events: str) -> bytes:
    """A commit's events, as JSON, less the lists that its patch conveys."""
    brief = from_json(events)
    for event in brief:
        event.pop(CONVEYED.get(event["type"]), None)
    return to_json(brief)


def _value(old: Any, new: Any, path: str) -> list[Operation]:
    parts = None
    if isinstance(old, dict) and isinstance(new, dict) and path != TURN and not path.startswith(TURNS):
        parts = _object(old, new, path)
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple):
        parts = _list(old, new, path)
    if parts is None or _shorter_whole(new, len(parts)):
        return [{"op": "replace", "path": path, "value": new}]
    return parts


def _shorter_whole(new: Any, operations: int) -> bool:
    # The first test spares encoding a long list of which little has changed.
    return operations > 1 and len(new) < 8 * operations and len(to_json(new)) < OPERATION_BYTES * operations


def _object(old: Mapping[str, Any], new: Mapping[str, Any], path: str) -> list[Operation]:
    operations: list[Operation] = [
        {"op": "remove", "path": _within(path, key)} for key in old if key not in new
    ]
    for key, value in new.items():
        if key not in old:
            operations.append({"op": "add", "path": _within(path, key), "value": value})
        elif value is not old[key] and value != old[key]:
            operations += _value(old[key], value, _within(path, key))
    return operations


@lru_cache(maxsize=4096)
def _within(path: str, key: Hashable) -> str:
    return f"{path}/{str(key).replace('~', '~0').replace('/', '~1')}"


def _list(old: Sequence[Any], new: Sequence[Any], path: str) -> list[Operation] | None:
    """The operations that change a list, or None if it is best sent whole."""
    if not new or (len(new) <= SHORT_LIST and not isinstance(new[0], dict)):
        return None
    before, after = _by_identity(old), _by_identity(new)
    if before is None or after is None:
        return None
    moves = _moves([key for key in before if key in after], [key for key in after if key in before], path)
    if moves is None:
        return None
    gone = [place for place, key in enumerate(before) if key not in after]
    operations: list[Operation] = [{"op": "remove", "path": f"{path}/{place}"} for place in reversed(gone)]
    operations += moves
    for place, (key, value) in enumerate(after.items()):
        if key not in before:
            operations.append({"op": "add", "path": f"{path}/{place}", "value": value})
        elif value is not before[key] and value != before[key]:
            operations += _value(before[key], value, f"{path}/{place}")
    return operations


def _by_identity(items: Sequence[Any]) -> dict[Hashable, Any] | None:
    """A list's items, keyed by their `id` or by themselves. None if they have no distinct keys."""
    try:
        found = {item["id"] if isinstance(item, dict) else item: item for item in items}
    except (KeyError, TypeError):
        return None
    return found if len(found) == len(items) else None


def _moves(old: list[Hashable], new: list[Hashable], path: str) -> list[Operation] | None:
    """The one `move` that reorders a list, as when the lead passes. None if it would take more."""
    if old == new:
        return []
    differing = [place for place, (was, now) in enumerate(zip(old, new, strict=True)) if was != now]
    for source, target in ((differing[0], differing[-1]), (differing[-1], differing[0])):
        moved = old.copy()
        moved.insert(target, moved.pop(source))
        if moved == new:
            return [{"op": "move", "from": f"{path}/{source}", "path": f"{path}/{target}"}]
    return None
