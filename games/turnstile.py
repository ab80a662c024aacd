"""The old name of `FairQueue`, until its last caller has moved."""

from games.limits import FairQueue as Turnstile

__all__ = ["Turnstile"]
