"""When Python's collector runs. Every table waits while it does, so it should walk little, and seldom."""

import gc
import sys

NEVER = 2**31 - 1
ANSWERS_TO_A_SWEEP = 24
RISING = 1.03  # In allocated blocks, since the last look.
WORTH_A_WALK, TOO_MUCH = 1.1, 2  # Since the last full collection.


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

    def look(self) -> None:
        """A full collection walks every socket, so it waits for a crowd to finish arriving."""
        blocks = sys.getallocatedblocks()
        if blocks > self._live * (TOO_MUCH if blocks > self._last_seen * RISING else WORTH_A_WALK):
            gc.collect()
            self._live = blocks = sys.getallocatedblocks()
        self._live, self._last_seen = min(self._live, blocks), blocks
