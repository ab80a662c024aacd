"""The old names of `database`, until their last callers have moved."""

from games.database import PATIENCE_SECONDS, is_own_fault, outage_as_refusal, run, run_long

__all__ = ["PATIENCE_SECONDS", "Reader", "is_own_fault", "outage_as_refusal"]


class Reader:
    read = staticmethod(run)
    read_at_length = staticmethod(run_long)
