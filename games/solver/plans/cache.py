"""Solved plans, made when they are first needed and kept within a bound."""

from typing import TypeAlias, overload

from games.solver.plans.contest import ContestPlan, solve_contest
from games.solver.plans.match import MatchPlan, solve_match
from games.solver.plans.problems import Contest, Match, Problem, Tug, Unsolved, effort
from games.solver.plans.tug import TugPlan, solve_tug
from games.solver.shelf import Shelf

Plan: TypeAlias = ContestPlan | MatchPlan | TugPlan

CAPACITY = 64 << 20


def solve(problem: Problem) -> Plan:
    match problem:
        case Contest():
            return solve_contest(problem)
        case Match():
            return solve_match(problem)
        case Tug():
            return solve_tug(problem)


class Library:
    def __init__(self) -> None:
        self._shelf: Shelf[Problem, Plan] = Shelf(CAPACITY)

    @overload
    def plan(self, problem: Contest) -> ContestPlan: ...
    @overload
    def plan(self, problem: Match) -> MatchPlan: ...
    @overload
    def plan(self, problem: Tug) -> TugPlan: ...
    def plan(self, problem: Problem) -> Plan:
        return self._shelf.get(problem) or self.add(problem, self._make(problem))

    def add(self, problem: Problem, plan: Plan) -> Plan:
        self._shelf.put(problem, plan, plan.nbytes)
        return plan

    def _make(self, problem: Problem) -> Plan:
        return solve(problem)


class QuickLibrary(Library):
    """For a worker that many tables wait on: all but the lightest plans must be brought to it."""

    def _make(self, problem: Problem) -> Plan:
        if effort(problem) != "light":
            raise Unsolved(problem)
        return solve(problem)


class ThriftyLibrary(Library):
    """For a review, which may need a new plan for every round. Past an allowance, plans are rough."""

    def __init__(self, heavy_plans: int = 4) -> None:
        super().__init__()
        self._allowance = heavy_plans

    def _make(self, problem: Problem) -> Plan:
        if isinstance(problem, Contest) and effort(problem) == "heavy":
            self._allowance -= 1
            if self._allowance < 0:
                return solve_contest(problem, budget=0)
        return solve(problem)
