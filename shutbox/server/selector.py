"""Waiting on any number of sockets where `select` is all there is, as on Windows."""

import selectors
from typing import Any

SOCKETS_AT_ONCE = 500  # Past 512, Windows' `select` raises an error that ends the event loop.
GLANCE_SECONDS = 0.01


class BatchedSelector(selectors.SelectSelector):
    def _select(self, readers: set[int], writers: set[int], _errors: Any, timeout: float | None) -> Any:
        """One call can wait on only one batch, so with several the wait is short and the rest are polled."""
        sockets = sorted(readers | writers)
        if len(sockets) > SOCKETS_AT_ONCE:
            timeout = GLANCE_SECONDS if timeout is None else min(timeout, GLANCE_SECONDS)
        readable: list[int] = []
        writable: list[int] = []
        for start in reversed(range(0, len(sockets), SOCKETS_AT_ONCE)):
            batch = set(sockets[start : start + SOCKETS_AT_ONCE])
            wait = 0 if start or readable or writable else timeout
            found = super()._select(readers & batch, writers & batch, [], wait)  # type: ignore[misc]
            readable += found[0]
            writable += found[1]
        return readable, writable, []
