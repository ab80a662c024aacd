"""Where the solver is exact, and how it behaves past that."""

import pytest

from games.engine.rules import Rules
from games.engine.settings import Format, Settings, usual_limit
from games.solver import advice, figures
from games.solver.plans import cache
from games.solver.plans.contest import solve_contest
from games.solver.plans.grid import grid_for
from games.solver.plans.match import solve_match
from games.solver.plans.problems import Contest, Match, Pool, game_problem
from tests.solver.approximation import contest_error, match_error
from tests.solver.long_games import measure
from tests.solver.tables import PLANS, Table


@pytest.mark.parametrize("handicaps", [False, True])
@pytest.mark.parametrize(
    ("rules", "seats"),
    [(Rules(tiles=12), 12), (Rules(tiles=12, scoring="count"), 12), (Rules(scoring="digital"), 4)],
)
def test_the_promised_tables_are_solved_exactly(rules, seats, handicaps):
    spread = tuple(7 * seat**3 for seat in range(seats)) if handicaps else None
    assert grid_for(Contest(rules, seats, handicaps=spread)).exact


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize(
    "format_", [Format("knockout", limit=45), Format("race", limit=60), Format("totals", 4), Format("cup", 2)]
)
def test_the_estimate_of_a_long_game_is_close_and_gains_on_playing_for_a_low_score(format_):
    gains, errors = measure(Settings(format=format_), seats=4, games=12)
    assert errors.mean() < 0.02
    assert gains.mean() > 0


@pytest.mark.parametrize("kind", ["race", "knockout"])
@pytest.mark.parametrize(
    "rules", [Rules(), Rules(scoring="count"), Rules(unlucky=7), Rules(first=1, unlucky=7, pay="two_at_most")]
)
def test_the_whole_of_a_usual_race_on_nine_tiles_is_planned(rules, kind):
    settings = Settings(rules, Format(kind))
    limit = usual_limit(settings, figures.odds(rules).mean_score)
    assert game_problem(settings, 2, limit, 0, last=False).room == limit


@pytest.mark.parametrize(("limit", "room"), [(233, 233), (400, 100)])
def test_expert_does_not_keep_a_table_waiting_for_all_of_a_long_race(limit, room):
    assert game_problem(Settings(format=Format("race", limit=limit)), 2, limit, 0, last=False).room == room


@pytest.mark.parametrize(
    ("rules", "format_"),
    [
        (Rules(), Format("race", limit=10**15)),
        (Rules(), Format("totals", 10_000, play="together")),
        (Rules(tiles=12, scoring="digital"), Format("knockout", limit=10**15)),
        (Rules(tiles=12, scoring="digital"), Format("cup", 10_000)),
    ],
)
def test_the_longest_games_start_about_level(rules, format_):
    hint = advice.advise(Table(Settings(rules, format_), 3).game, PLANS, "p0")
    assert (hint.exact, hint.value) == (False, pytest.approx(1 / 3, abs=0.05))


def test_a_full_cache_drops_the_plan_that_was_used_longest_ago(monkeypatch):
    monkeypatch.setattr(cache, "CAPACITY", 40_000)
    plans = cache.PlanCache()
    first, second, third = (Contest(Rules(start=(tile,)), 2) for tile in (3, 4, 5))
    for problem in (first, second, first, third):
        plans.plan(problem)
    assert set(plans.kept) == {first, third}
