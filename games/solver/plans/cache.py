"""Solved plans, made when they are first needed and kept within a bound."""

from collections.abc import Callable
from typing import TypeAlias, overload

from cachetools import LRUCache

from games.solver.plans.contest import ContestPlan, solve_contest
from games.solver.plans.match import MatchPlan, solve_match
from games.solver.plans.problems import ENTRY_BYTES, Contest, Match, Problem, Race, Tug
from games.solver.plans.race import RacePlan, solve_race
from games.solver.plans.tug import TugPlan, solve_tug

Plan: TypeAlias = ContestPlan | MatchPlan | RacePlan | TugPlan

CAPACITY = 64 << 20


def solve(problem: Problem) -> Plan:
    match problem:
        case Contest():
            return solve_contest(problem)
        case Match():
            return solve_match(problem)
        case Race():
            return solve_race(problem)
        case Tug():
            return solve_tug(problem)


class PlanCache:
    def __init__(self, make: Callable[[Problem], Plan] = solve) -> None:
        self._make = make
        self.kept: LRUCache[Problem, Plan] = LRUCache(CAPACITY, lambda plan: plan.nbytes + ENTRY_BYTES)

    @overload
    def plan(self, problem: Contest) -> ContestPlan: ...
    @overload
    def plan(self, problem: Match) -> MatchPlan: ...
    @overload
    def plan(self, problem: Race) -> RacePlan: ...
    @overload
    def plan(self, problem: Tug) -> TugPlan: ...
    def plan(self, problem: Problem) -> Plan:
        if problem not in self.kept:
            self.kept[problem] = self._make(problem)
        return self.kept[problem]
