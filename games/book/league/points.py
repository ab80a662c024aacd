"""Ranking people or teams by their nights' points."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from games.engine.points import places_by

# A person's points are halves, exact as floats. A team's are means, where rounding could hide a tie.
Points: TypeAlias = float | Fraction


@dataclass(frozen=True, slots=True)
class Line:
    """A person's or a team's season."""

    key: str
    place: int
    points: float
    nights: int
    before: int | None  # The place before the latest night.
    latest: float | None  # The points of the latest night.

    @property
    def climbed(self) -> int:
        return self.before - self.place if self.before else 0


def ranking(nights: Sequence[Mapping[str, Points]], best_nights: int | None = None) -> list[Line]:
    """The league's lines, best first. `nights` is oldest first."""
    played: dict[str, list[Points]] = defaultdict(list)
    for night in nights:
        for key, points in night.items():
            played[key].append(points)

    def total(points: list[Points]) -> Points:
        return sum(sorted(points, reverse=True)[:best_nights] if best_nights else points)

    latest = nights[-1] if nights else {}
    totals = {key: total(each) for key, each in played.items()}
    earlier = {key: each[:-1] if key in latest else each for key, each in played.items()}
    places, before = _places(totals), _places({key: total(each) for key, each in earlier.items() if each})
    return [
        Line(
            key,
            places[key],
            float(totals[key]),
            len(played[key]),
            before.get(key),
            float(latest[key]) if key in latest else None,
        )
        for key in sorted(places, key=places.__getitem__)
    ]


def _places(totals: Mapping[str, Points]) -> dict[str, int]:
    return places_by({key: -total for key, total in totals.items()})
