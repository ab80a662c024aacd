"""The league's arithmetic."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

# A person's are halves, which floats hold exactly. A team's are means, which could otherwise miss a tie.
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


def game_points(places: Mapping[str, int]) -> dict[str, float]:
    """One for playing, one for each person placed below, and a half for each who shares the place.

    Any numbers will do for places, so long as lower is better.
    """
    order = sorted(places.values())
    if len(order) < 2:
        return {}
    # Those below are len - right, and those level are right - left - 1.
    return {
        person: len(order) + (1 - bisect_left(order, place) - bisect_right(order, place)) / 2
        for person, place in places.items()
    }


def team_points(night: Mapping[str, float], teams: Mapping[str, str]) -> dict[str, Fraction]:
    """The mean of each team's members who played."""
    members: dict[str, list[float]] = defaultdict(list)
    for person, points in night.items():
        if person in teams:
            members[teams[person]].append(points)
    return {team: Fraction(int(2 * sum(each)), 2 * len(each)) for team, each in members.items()}


def ranking(nights: Sequence[Mapping[str, Points]], best_nights: int | None = None) -> list[Line]:
    """The best first. `nights` has the latest last."""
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
    order = sorted(totals.values())
    return {key: 1 + len(order) - bisect_right(order, total) for key, total in totals.items()}
