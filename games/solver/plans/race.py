"""A race or knockout for two. They are the same game: the round in which a total reaches the limit is last.

The state is each seat's room, its distance from the limit. Rooms only shrink, so they are solved from the
smallest sum up. Two shut boxes change nothing but the lead, so each sum is iterated until it converges.
"""

from dataclasses import dataclass

import numpy as np

from games.solver.plans.problems import Race
from games.solver.sweep.box import Box, Floats, Ints, box_of
from games.solver.sweep.induction import start_values

_SETTLED = 1e-11


@dataclass(frozen=True, slots=True)
class RacePlan:
    """Each table is the mover's share of the win before their turn, by their room and then the other's."""

    leads: Floats
    replies: Floats
    scores: Ints
    # For when the leader has no room left, indexed by where the gap falls among the scores.
    last_replies: Floats

    @property
    def nbytes(self) -> int:
        return self.leads.nbytes + self.replies.nbytes + self.scores.nbytes + self.last_replies.nbytes

    def after_lead(self, own: Ints, other: Ints) -> Floats:
        """The leader's share if their turn ends with these rooms."""
        gap = other - own
        last = self.last_replies[
            self.scores.searchsorted(gap, "left") + self.scores.searchsorted(gap, "right")
        ]
        return np.asarray(1 - np.where(own > 0, self.replies[other, own.clip(0)], last))

    def after_reply(self, own: Ints, other: Ints) -> Floats:
        """The second seat's share if the round ends with these rooms. It leads the next."""
        ended = (np.sign(own - other) + 1) / 2
        return np.asarray(np.where(np.minimum(own, other) > 0, self.leads[own.clip(0), other.clip(0)], ended))


def solve_race(race: Race) -> RacePlan:
    box, shape = box_of(race.rules), (race.room + 1, race.room + 1)
    places = np.arange(2 * len(box.scores) + 1)  # Below the first score, on it, below the second, and so on.
    own = 2 * np.arange(len(box.scores)) + 1
    last_replies = start_values(box, places, lambda place: (np.sign(place - own[:, None]) + 1) / 2)
    plan = RacePlan(np.full(shape, 0.5), np.zeros(shape), box.scores, last_replies)
    two_shut = float(last_replies[1] * 2) ** 2  # Against a gap of nothing, only a shut box draws.
    for both in range(2, 2 * race.room + 1):
        _solve_sum(
            box, plan, two_shut, both, np.arange(max(1, both - race.room), min(both - 1, race.room) + 1)
        )
    return plan


def _solve_sum(box: Box, plan: RacePlan, two_shut: float, both: int, rooms: Ints) -> None:
    """Solve for each of the leader's `rooms`, the other seat having the rest of `both`."""
    scores = box.scores[:, None]
    near, far = (plan.leads[(rooms - step).clip(1), (both - rooms - step).clip(1)] for step in (1, 2))
    # A first guess, extrapolated from the same gap nearer the limit.
    plan.leads[rooms, both - rooms] = 2 * near - far
    while len(rooms):
        replies = start_values(box, rooms, lambda room: plan.after_reply(both - room - scores, room))
        plan.replies[both - rooms, rooms] = replies
        leads = start_values(box, rooms, lambda room: plan.after_lead(room - scores, both - room))
        moved = np.abs(leads - plan.leads[rooms, both - rooms]) * two_shut > _SETTLED
        plan.leads[rooms, both - rooms] = leads
        # At this sum, only the swapped rooms depend on a value that moved (via two shut boxes).
        rooms = both - rooms[moved]
