"""The geometry of the chart of balances, on a square of side 100 that the page stretches."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import count

from games.book.money.balances import Course
from games.book.people import Party

MOST_BANDS = 5
MOST_LINES = 8


@dataclass(frozen=True, slots=True)
class Chart:
    course: Course
    ticks: list[tuple[int, str]]  # (amount, y) pairs, evenly spaced from the top down.
    lines: list[tuple[Party, str, int]]  # (party, SVG polyline points, last balance)
    left_out: int


def chart(course: Course, own: Collection[str] = ()) -> Chart:
    """A chart of the reader's `own` lines, filled up with those that have swung furthest."""
    chosen = set(sorted(course.widest, key=lambda ref: ref not in own)[:MOST_LINES])
    shown = [(party, line) for party, line in course.lines if party.ref in chosen]
    values = [value for _, line in shown for value in line]
    low, high = min(values), max(values)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if -(-high // step) - low // step <= MOST_BANDS)
    bottom, top = low // step * step, max(-(-high // step), 1) * step

    def y(value: int) -> str:
        return f"{100 * (top - value) / (top - bottom):.1f}"

    def points(line: list[int]) -> str:
        return " ".join(f"{100 * n / (len(line) - 1):.1f},{y(value)}" for n, value in enumerate(line))

    return Chart(
        course,
        [(amount, y(amount)) for amount in range(top, bottom - 1, -step)],
        [(party, points(line), line[-1]) for party, line in shown],
        len(course.lines) - len(shown),
    )
