"""A game as the solver sees it when a seat is at a box, and the plan that it needs there."""

from dataclasses import dataclass, replace
from typing import Self

from games.engine.settings import Settings
from games.solver.plans.problems import Contest, Problem, Race, game_problem, one_round
from games.solver.sweep.turn import Spot


@dataclass(frozen=True, slots=True)
class Position:
    settings: Settings
    seats: tuple[str, ...]  # This round's seats, in order of play.
    to_play: tuple[str, ...]  # Those with no score yet. Taking turns, the mover is first.
    scores: dict[str, int]  # Made in this round.
    totals: dict[str, int]  # Of the seats that can still win the game, with this round's scores.
    rounds_after: int = 0  # Rounds left in the game or the cup's stage. One, if not known.
    limit: int = 0  # In a knockout or race.
    carried: int = 0
    boxes: tuple[Spot, ...] = ()  # When all play at once: each spot of `to_play`.
    at: int = 0  # The mover's index in `to_play`.

    @property
    def mover(self) -> str:
        return self.to_play[self.at]

    @property
    def alone(self) -> bool:
        return len(self.seats) == 1

    @property
    def pool(self) -> int:
        return self.settings.ante * len(self.seats) + self.carried

    @property
    def draw_stands(self) -> bool:
        """Whether a drawn game is shared equally, as plans assume.

        If it is played off, they are approximate.
        """
        return not (self.settings.format.tie_break or self.settings.format.referee.in_stages)

    def as_round(self) -> Self:
        """The position as if nothing but this round's win counted."""
        return replace(self, settings=one_round(self.settings), carried=0)

    def final_results(self) -> dict[str, int]:
        """In a last round, the totals that are complete, on the scale of `_handicaps`."""
        least = min(self._before_round().values())
        return {player: total - least for player, total in self.totals.items() if player in self.scores}

    def problem(self) -> Problem | None:
        """What Expert needs solved, if a plan can cover this position."""
        format_, last = self.settings.format, not self.rounds_after
        if format_.kind == "totals" and last and len(self.totals) > 2 and not format_.together:
            handicaps = self._handicaps()
            return Contest(self.settings.rules, len(handicaps), shut_wins=False, handicaps=handicaps)
        seats = len(self.totals if format_.adds_up else self.seats)
        problem = game_problem(self.settings, seats, self.limit, self.carried, last=last)
        too_far = isinstance(problem, Race) and self.limit - min(self.totals.values()) > problem.room
        return None if too_far else problem

    def _handicaps(self) -> tuple[int, ...]:
        before = self._before_round()
        least = min(before.values())
        played = [player for player in self.seats if player in before and player in self.scores]
        return tuple(before[player] - least for player in (*played, *self.to_play))

    def _before_round(self) -> dict[str, int]:
        return {player: total - self.scores.get(player, 0) for player, total in self.totals.items()}
