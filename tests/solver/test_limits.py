"""Where the solver is exact, and how it behaves past that."""

import pytest

from games.engine.rules import Rules
from games.engine.settings import Format
from games.solver.plans import cache
from games.solver.plans.contest import solve_contest
from games.solver.plans.grid import grid_for
from games.solver.plans.match import solve_match
from games.solver.plans.problems import Contest, Match, Pool
from tests.solver.approximation import contest_error, estimate_errors, match_error


@pytest.mark.parametrize("handicaps", [False, True])
@pytest.mark.parametrize(
    ("rules", "seats"),
    [(Rules(tiles=12), 12), (Rules(tiles=12, scoring="count"), 12), (Rules(scoring="digital"), 4)],
)
def test_the_promised_tables_are_solved_exactly(rules, seats, handicaps):
    spread = tuple(7 * seat**3 for seat in range(seats)) if handicaps else None
    assert grid_for(Contest(rules, seats, handicaps=spread)).exact


def test_the_largest_round_has_a_small_plan_that_admits_to_being_rough():
    plan = solve_contest(Contest(Rules(tiles=12, scoring="digital"), 500, shut_wins=False, pool=Pool()))
    assert not plan.grid.exact
    assert plan.nbytes < 13 << 20


def test_the_longest_totals_game_has_a_small_plan_that_is_exact_near_its_end():
    plan = solve_match(Match(Rules(), 10_000), budget=0.01)
    assert (plan.is_exact(4), plan.is_exact(20_000), len(plan.curves) < 100) == (True, False, True)


@pytest.mark.parametrize(
    "contest",
    [Contest(Rules(), 10), Contest(Rules(), 10, shut_wins=False), Contest(Rules(scoring="digital"), 3)],
)
def test_even_the_roughest_plan_of_a_round_is_close(contest):
    error, lost = contest_error(contest, budget=0, rounds=5)
    assert 0 < error < 0.02
    assert lost < 0.001


def test_a_sampled_totals_game_is_close():
    assert 0 < match_error(Match(Rules(), 20), budget=0) < 0.01


@pytest.mark.parametrize(
    "format_", [Format("knockout", limit=45), Format("race", limit=60), Format("totals", 4)]
)
def test_the_estimated_chances_of_a_long_game_are_close_to_playing_it_out(format_):
    assert estimate_errors(format_, seats=3, games=2, futures=5000).mean() < 0.03


def test_a_full_cache_drops_the_plan_that_was_used_longest_ago(monkeypatch):
    monkeypatch.setattr(cache, "CAPACITY", 40_000)
    plans = cache.PlanCache()
    first, second, third = (Contest(Rules(start=(tile,)), 2) for tile in (3, 4, 5))
    for problem in (first, second, first, third):
        plans.plan(problem)
    assert set(plans.kept) == {first, third}
