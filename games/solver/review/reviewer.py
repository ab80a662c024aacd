"""A finished game, move by move, with each result split into luck and choices.

Each player's chance, with everyone playing as Expert, changes at every event. The changes that their own
mistakes made are their choices, and all the other changes are their luck.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import frexp, ldexp

from games.engine.events import GameEvent, TurnEnded
from games.engine.settings import Settings
from games.solver.goals.expert import goal_for
from games.solver.goals.goal import Goal
from games.solver.goals.position import Position
from games.solver.goals.view import equal_shares
from games.solver.plans.cache import Plan, PlanCache
from games.solver.plans.contest import solve_contest
from games.solver.plans.problems import Contest, Problem, effort
from games.solver.results import Account, Measure, Mistake, Move, Objective, Option, Review, Step
from games.solver.review.history import Act, History, PlayedRound, history
from games.solver.sweep.box import box_of
from games.solver.sweep.induction import NOISE
from games.solver.sweep.turn import Spot, legal_moves, mean_score

_SAME_UNITS = {("round", "rounds"), ("round", "game"), ("game", "game"), ("shut", "boxes"), ("mean", "score")}
_shared_plans = PlanCache()  # A race's plan takes far longer than its review.

MOST_HEAVY_PLANS = 4
MOST_STEPS = 3000
MOST_CHANCES = 100_000  # Steps times seats.


@dataclass(slots=True)
class Tally:
    start: float = 0
    result: float = 0
    cost: float = 0
    decisions: int = 0
    mistakes: int = 0
    hints: int = 0


def review(settings: Settings, events: Sequence[GameEvent]) -> Review:
    return Reviewer(settings, history(settings, events)).review()


class Reviewer:
    def __init__(self, settings: Settings, played: History) -> None:
        self._settings, self._played, self._plans = settings, played, PlanCache(self._solve)
        self._heavy_plans = 0
        self.weighed: list[tuple[Act, Objective, list[Option]]] = []  # Every choice, and each move's worth.
        self._measure = _measure(settings, played)
        self._tallies: dict[str, Tally] = defaultdict(Tally)
        self._latest: tuple[Position, Goal] | None = None
        self._exact = True
        seats = max((len(each.acts[0].position.seats) for each in played.rounds), default=1)
        acts = sum(len(each.acts) for each in played.rounds)
        self._left_out = self._to_skip = max(acts - min(MOST_STEPS, MOST_CHANCES // seats), 0)

    def review(self) -> Review:
        rounds, steps = self._played.rounds, []
        for played, following in zip(rounds, [*rounds[1:], None], strict=False):
            steps += self._round(played, following)
        return Review(
            measure=self._measure,
            exact=self._exact,
            first_round=rounds[0].number if rounds else 1,
            steps=tuple(steps),
            steps_left_out=self._left_out,
            accounts=tuple(self._account(player, tally) for player, tally in self._tallies.items()),
        )

    def _round(self, played: PlayedRound, following: PlayedRound | None) -> list[Step]:
        first, whole_game = played.acts[0], self._measure == "game"
        start = chances = self._chances(first.position, first.before)
        upcoming = [*played.acts[1:], following.acts[0] if following and whole_game else None]
        steps = []
        for act, next_act in zip(played.acts, upcoming, strict=True):
            mistake = self._judge(act, counts=whole_game or played.counts)
            if next_act is None and (result := self._result(played)):
                chances = dict.fromkeys(act.position.seats, 0.0) | result
            elif self._to_skip <= 1:
                chances = self._chances_after(act, next_act) or chances
            if self._to_skip:
                self._to_skip -= 1
            else:
                steps.append(act.step(played.number, chances, mistake))
        self._enter(played, start, chances)
        return steps

    def _chances_after(self, act: Act, next_act: Act | None) -> dict[str, float] | None:
        """The chances after an act.

        None if nobody takes the box next, as when several seats leave together.
        """
        if not isinstance(act.event, TurnEnded):
            return self._chances(act.position, act.after)
        if next_act and not isinstance(next_act.event, TurnEnded):
            return self._chances(next_act.position, next_act.before)
        return None

    def _result(self, played: PlayedRound) -> dict[str, float]:
        if self._measure in ("boxes", "score"):
            return {player: float(not played.acts[-1].open) for player in played.winners}
        return equal_shares(self._played.winners if self._measure == "game" else played.winners)

    def _enter(self, played: PlayedRound, start: dict[str, float], end: dict[str, float]) -> None:
        """Put a round into the accounts."""
        if self._measure == "game":
            for player, chance in start.items():
                self._tallies.setdefault(player, Tally())
                if played is self._played.rounds[0]:
                    self._tallies[player].start = chance
            for player, tally in self._tallies.items():
                tally.result = end.get(player, 0)
        elif played.counts:
            if self._measure == "score":
                rules, last = self._settings.rules, played.acts[-1]
                start = {last.event.player: mean_score(box_of(rules), Spot(rules.box))}
                end = {last.event.player: rules.score(last.open)}
            for player, chance in start.items():
                self._tallies[player].start += chance
                self._tallies[player].result += end[player]

    def _judge(self, act: Act, *, counts: bool) -> Mistake | None:
        """Weigh a choice and, if it `counts` and was the player's own, put it into their account."""
        box, player = box_of(self._settings.rules), act.event.player
        if counts and act.hinted:
            self._tallies[player].hints += 1
        if act.move is None or len(legal_moves(box, act.before)) < 2:
            return None
        mistake = self._mistake(act, act.move)
        if counts and not (act.stand_in or act.undone):
            tally = self._tallies[player]
            tally.decisions += 1
            tally.mistakes += mistake is not None
            tally.cost += mistake.cost if mistake else 0
        return mistake

    def _mistake(self, act: Act, move: Move) -> Mistake | None:
        goal = self._goal(act.position)
        options = goal.options(act.before)
        self.weighed.append((act, goal.objective, options))
        values = {option.move: option.value for option in options}
        best = next(iter(values))
        lost = cost = abs(values[best] - values[move])
        if lost <= 10 * NOISE * max(abs(values[best]), self._pool(act.position)):
            return None
        if (goal.objective, self._measure) not in _SAME_UNITS:
            better, worse = (self._chances(act.position, act.before.after(each)) for each in (best, move))
            cost = max(better[act.event.player] - worse[act.event.player], 0.0)
        return Mistake(best, cost, goal.objective, lost)

    def _pool(self, position: Position) -> int:
        """The scale of the values that Expert compares, which sets the tolerance for rounding."""
        staked = self._measure == "rounds" and self._settings.ante
        return position.pool if staked else 1

    def _chances(self, position: Position, spot: Spot) -> dict[str, float]:
        if position.alone and self._measure in ("rounds", "game"):  # The others have left, or not yet come.
            return {position.mover: 1.0}
        return self._goal(position).chances(spot)

    def _goal(self, position: Position) -> Goal:
        if self._latest is None or self._latest[0] is not position:
            self._latest = position, goal_for(position, self._plans)
            self._exact &= self._latest[1].exact
        return self._latest[1]

    def _solve(self, problem: Problem) -> Plan:
        """Solve a plan.

        Every round may need its own, so heavy ones past `MOST_HEAVY_PLANS` are approximate.
        """
        if isinstance(problem, Contest) and effort(problem) == "heavy":
            self._heavy_plans += 1
            return solve_contest(problem, budget=int(self._heavy_plans <= MOST_HEAVY_PLANS))
        return _shared_plans.plan(problem)

    def _account(self, player: str, tally: Tally) -> Account:
        choices = tally.cost if self._measure == "score" else -tally.cost
        # Round to a common binary grid, a little coarser than a float's, so that the parts add up exactly.
        scale = 50 - frexp(max(tally.start, tally.result, tally.cost, 1))[1]
        start, choices, result = (
            ldexp(round(ldexp(part, scale)), -scale) for part in (tally.start, choices, tally.result)
        )
        luck = result - start - choices
        return Account(player, start, luck, choices, result, tally.decisions, tally.mistakes, tally.hints)


def _measure(settings: Settings, played: History) -> Measure:
    if all(each.acts[0].position.alone for each in played.rounds):
        return "boxes" if settings.solo_goal == "shut" else "score"
    return "game" if settings.format.adds_up or not settings.format.referee.scored else "rounds"
