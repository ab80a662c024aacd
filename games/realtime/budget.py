"""The old home of `Budget`, until its last caller has moved."""

from games.limits.budget import Budget

__all__ = ["Budget"]
