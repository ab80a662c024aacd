"""League points, which also decide the places of a night."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import Any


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


def places_by(ranks: Mapping[str, Any]) -> dict[str, int]:
    """Each key's place: 1 plus the number whose rank is lower."""
    best_first = sorted(ranks.values())
    return {key: 1 + bisect_left(best_first, rank) for key, rank in ranks.items()}
