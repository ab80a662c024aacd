"""A game as the solver sees it when a seat is at the box, and the plan that it needs there."""

from dataclasses import dataclass

from games.engine.settings import Settings
from games.solver.plans.problems import Contest, Match, Pool, Problem, Tug


@dataclass(frozen=True, slots=True)
class Position:
    settings: Settings
    seats: tuple[str, ...]  # Of this round, in order of play.
    to_play: tuple[str, ...]  # The mover first.
    scores: dict[str, int]  # Made in this round.
    totals: dict[str, int]  # Of the seats that can still win the game, with this round's scores.
    rounds_after: int = 0  # One, if that is not known.
    limit: int = 0  # In a knockout or race.
    carried: int = 0

    @property
    def mover(self) -> str:
        return self.to_play[0]

    @property
    def alone(self) -> bool:
        return len(self.seats) == 1

    def final_results(self) -> dict[str, int]:
        """In a last round, the totals that are complete, on the scale of `_handicaps`."""
        least = min(self._before_round().values())
        return {player: total - least for player, total in self.totals.items() if player in self.scores}

    def problem(self) -> Problem | None:
        """What Expert needs solved, unless it plays for its own turn alone."""
        if self.settings.format.kind == "totals" and len(self.totals) > 2 and not self.rounds_after:
            handicaps = self._handicaps()
            return Contest(self.settings.rules, len(handicaps), shut_wins=False, handicaps=handicaps)
        seats = len(self.totals if self.settings.format.adds_up else self.seats)
        return game_problem(self.settings, seats, self.carried, last=not self.rounds_after)

    def _handicaps(self) -> tuple[int, ...]:
        before = self._before_round()
        least = min(before.values())
        played = [player for player in self.seats if player in before and player in self.scores]
        return tuple(before[player] - least for player in (*played, *self.to_play))

    def _before_round(self) -> dict[str, int]:
        return {player: total - self.scores.get(player, 0) for player, total in self.totals.items()}


def game_problem(settings: Settings, seats: int, carried: int, *, last: bool) -> Problem | None:
    """The part of `Position.problem` that can be known before a round begins."""
    rules, format_ = settings.rules, settings.format
    if seats < 2:
        return None
    if format_.kind == "tug":
        return Tug(rules)
    if format_.adds_up:
        return Match(rules, format_.rounds or 1) if format_.kind == "totals" and seats == 2 else None
    # After the last round there is nowhere to carry a pool, so a draw splits it.
    carries = settings.stakes.tie == "carry" and not last
    return round_problem(settings, seats, Pool(carried / settings.ante, carries) if settings.ante else None)


def round_problem(settings: Settings, seats: int, pool: Pool | None = None) -> Contest:
    return Contest(settings.rules, seats, shut_wins=not settings.format.equal_turns, pool=pool)
