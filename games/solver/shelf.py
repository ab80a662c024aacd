"""A cache that is bounded by the bytes it holds."""

from collections import OrderedDict
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

_OVERHEAD = 16_384  # Allowed for each key and the objects around its value, so small entries are bounded too.


class Shelf(Generic[Key, Value]):
    """Drops what was used longest ago."""

    def __init__(self, capacity: int) -> None:
        self.capacity, self.held = capacity, 0
        self._entries: OrderedDict[Key, tuple[Value, int]] = OrderedDict()

    def get(self, key: Key) -> Value | None:
        if key not in self._entries:
            return None
        self._entries.move_to_end(key)
        return self._entries[key][0]

    def put(self, key: Key, value: Value, size: int = 0) -> None:
        if key in self._entries:
            self.held -= self._entries.pop(key)[1]
        self._entries[key] = value, size + _OVERHEAD
        self.held += size + _OVERHEAD
        while self.held > self.capacity:
            self.held -= self._entries.popitem(last=False)[1][1]
