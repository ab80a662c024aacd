"""Accuracy: the share of the value at stake in a person's choices that they did not give away."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from typing import Any, Literal

from django.db.models import Sum

from games.solver.review.puzzles import Effort

ENOUGH = 20  # The fewest decisions worth a figure: about seven turns on nine tiles.
RECENT = 100
STANDARD_ERRORS = 1.5  # A smaller change is treated as noise.

# Annotations for a query of seats. `effort_in` reads them back from a row.
SUMS = {name: Sum(f"appraisal__{name}") for name in ("decisions", "at_stake", "given_up")}


@dataclass(frozen=True, slots=True)
class Accuracy:
    share: float
    decisions: int
    trend: Literal["up", "down", "steady"] | None  # None until there is enough to compare.
    before: float | None


def effort_in(sums: dict[str, Any]) -> Effort:
    return Effort(**{name: sums.get(name) or 0 for name in SUMS})


def overall(earlier: Effort, latest: Effort) -> Accuracy | None:
    """The accuracy of both efforts together, with the trend from the earlier to the latest."""
    return _accuracy(earlier + latest, earlier, latest)


def lately(games: Iterable[Effort]) -> Accuracy | None:
    """Recent accuracy, with its trend. `games` is newest first; a short history is split in half."""
    games = list(games)
    total = sum(games, Effort())
    wanted = min(RECENT, total.decisions / 2) if total.decisions >= 2 * ENOUGH else total.decisions
    latest = earlier = Effort()
    for game in games:
        if latest.decisions < wanted:
            latest += game
        elif earlier.decisions < RECENT:
            earlier += game
    return _accuracy(latest, earlier, latest)


def _accuracy(shown: Effort, earlier: Effort, latest: Effort) -> Accuracy | None:
    if shown.decisions < ENOUGH:
        return None
    if min(earlier.decisions, latest.decisions) < ENOUGH:
        return Accuracy(shown.accuracy, shown.decisions, None, None)
    both, change = (earlier + latest).accuracy, latest.accuracy - earlier.accuracy
    error = sqrt(max(both * (1 - both), 0) * (1 / earlier.decisions + 1 / latest.decisions))
    if abs(change) <= STANDARD_ERRORS * error:
        return Accuracy(shown.accuracy, shown.decisions, "steady", earlier.accuracy)
    return Accuracy(shown.accuracy, shown.decisions, "up" if change > 0 else "down", earlier.accuracy)
