"""Only until the home page imports `games.reviews.backlog`."""

from games.reviews.backlog import ask_for

__all__ = ["ask_for"]
