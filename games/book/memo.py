"""A per-process cache of sums. Past nights never change, so a page need add up only the latest."""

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
    """The cached value, whatever inputs it was computed from, or None."""
    with _lock:
        return _kept.get((table_id, subject), (None, None, 0))[1]


def remember(table_id: str, subject: str, inputs: object, work_out: Callable[[], T]) -> T:
    """The cached value, recomputed whenever `inputs` differ. It is shared, so do not mutate it."""
    with _lock:
        entry = _kept.get((table_id, subject))
    if entry is None or entry[0] != inputs:
        value = work_out()
        entry = inputs, value, min(len(pickle.dumps((inputs, value))), MOST_BYTES)
        with _lock:
            _kept[table_id, subject] = entry
    result: T = entry[1]
    return result
