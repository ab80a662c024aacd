"""What this process has already added up. Earlier nights never change, so a page adds up only the latest."""

import pickle
from collections.abc import Callable
from threading import Lock
from typing import Any, TypeVar

from cachetools import LRUCache

T = TypeVar("T")

MOST_BYTES = 8_000_000  # As pickled.

_kept: LRUCache[tuple[str, str], tuple[object, Any, int]] = LRUCache(MOST_BYTES, lambda entry: entry[2])
_lock = Lock()


def recall(table_id: str, subject: str) -> Any:
    """The value that was last kept, whatever its inputs, or None."""
    with _lock:
        return _kept.get((table_id, subject), (None, None, 0))[1]


def remember(table_id: str, subject: str, inputs: object, work_out: Callable[[], T]) -> T:
    """Worked out again whenever the `inputs` differ. The value is shared, so it must not be changed."""
    with _lock:
        entry = _kept.get((table_id, subject))
    if entry is None or entry[0] != inputs:
        value = work_out()
        entry = inputs, value, min(len(pickle.dumps((inputs, value))), MOST_BYTES)
        with _lock:
            _kept[table_id, subject] = entry
    result: T = entry[1]
    return result
