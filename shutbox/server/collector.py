"""When Python's collector runs. Every table waits while it does, so it should walk little, and seldom."""

import gc
import sys

NEVER = 2**31 - 1
ANSWERS_TO_A_SWEEP = 24
RISING = 1.03  # In allocated blocks, since the last look.
WORTH_A_WALK, TOO_MUCH, TOO_MUCH_IN_A_RUSH = 1.1, 2, 3  # Growth since the last full collection.
RUSH = 20  # Requests waiting for their answers.


class Collector:
    """Takes over full collections, once all that lives for ever has been loaded."""

    def __init__(self) -> None:
        gc.freeze()
        # A table's state is replaced by its next move, so a collector that comes less often finds it gone.
        gc.set_threshold(2500, 3, NEVER)
        self._answers = 0
        self._live = self._last_seen = sys.getallocatedblocks()

    def request_answered(self) -> None:
        """Python counts growth, so it misses polls that replace each other, then walks hundreds at once."""
        self._answers += 1
        if self._answers % ANSWERS_TO_A_SWEEP == 0:
            gc.collect(1)

    def look(self, requests_waiting: int = 0) -> None:
        """A full collection walks every socket and request, so it waits until a crowd has been served."""
        blocks = sys.getallocatedblocks()
        growth = TOO_MUCH if blocks > self._last_seen * RISING else WORTH_A_WALK
        if blocks > self._live * (TOO_MUCH_IN_A_RUSH if requests_waiting >= RUSH else growth):
            gc.collect()
            self._live = blocks = sys.getallocatedblocks()
        self._live, self._last_seen = min(self._live, blocks), blocks
