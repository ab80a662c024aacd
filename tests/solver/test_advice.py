"""Hints and live chances in real games."""

from functools import cache
from math import sqrt

import pytest

from games.engine import play
from games.engine.rules import Rules
from games.engine.settings import Format, Settings, Stakes
from games.solver import advice, figures
from games.solver.goals import expert
from games.solver.goals.view import position_of, spot_of
from games.solver.ladder import ladder
from games.solver.results import Move
from tests.solver.tables import PLANS, Table, names

SMALL = Rules(start=(1, 2, 3, 4, 5))


def advise(table):
    return advice.advise(table.game, PLANS)


def chances(table):
    return advice.chances(table.game, PLANS)


def assert_mean(samples, expected):
    mean = sum(samples) / len(samples)
    error = sqrt(sum((sample - mean) ** 2 for sample in samples)) / len(samples)
    assert abs(mean - expected) < 3.5 * error


@pytest.fixture
def remembering(monkeypatch):
    """Expert solves each position once, so that thousands of games are quick."""
    goals = {}

    def goal_for(position, plans):
        if (key := repr(position)) not in goals:
            goals[key] = expert.goal_for(position, plans)
            goals[key].options = cache(goals[key].options)
        return goals[key]

    monkeypatch.setattr(advice, "goal_for", goal_for)


@pytest.mark.slow
@pytest.mark.usefixtures("remembering")
@pytest.mark.parametrize(
    ("settings", "seats"),
    [
        (Settings(), 3),
        (
            Settings(
                Rules(start=(1, 2, 3, 5, 8), pay="jackpot", scoring="digital"), Format(equal_turns=True)
            ),
            3,
        ),
        (Settings(SMALL, Format("totals", 2)), 2),
        (Settings(SMALL, Format("tug")), 2),
        (Settings(SMALL, Format("knockout", limit=8)), 2),
    ],
)
def test_experts_win_as_often_as_the_solver_says(settings, seats):
    game = Table(settings, seats).game
    expected = expert.goal_for(position_of(game), PLANS).chances(spot_of(game))
    winners = [Table(settings, seats, seed).play_out("expert").game.winners for seed in range(1000)]
    for player, chance in expected.items():
        assert_mean([(player in won) / len(won) for won in winners], chance)


@pytest.mark.slow
@pytest.mark.usefixtures("remembering")
def test_experts_win_the_stakes_that_the_solver_says():
    settings = Settings(SMALL, stakes=Stakes(round=60))
    nets = [Table(settings, 3, seed).play_out("expert").game.round.net for seed in range(1500)]
    for player, antes in zip(names(3), figures.seat_odds(SMALL, 3).net_stakes, strict=True):
        assert_mean([net[player] for net in nets], 60 * antes)


@pytest.mark.slow
@pytest.mark.usefixtures("remembering")
@pytest.mark.parametrize(("strong", "weak"), [("expert", "beginner"), ("medium", "easy")])
def test_the_levels_win_as_often_as_the_ladder_says(strong, weak):
    shares = []
    for seed in range(1000):
        levels = (weak, strong) if seed % 2 else (strong, weak)
        won = Table(Settings(), 2, seed).play_out(*levels).game.winners
        shares.append((f"p{seed % 2}" in won) / len(won))
    assert_mean(shares, ladder(Rules())[f"{strong}>{weak}"])


@pytest.mark.parametrize(
    ("settings", "seats", "objective", "exact", "value"),
    [
        (Settings(), 1, "shut", True, 0.0976137162),
        (Settings(solo_goal="mean"), 1, "mean", True, 11.0092085932),
        (Settings(format=Format("knockout", limit=45)), 1, "shut", True, 0.0976137162),
        (Settings(), 3, "round", True, 0.339416869),
        (Settings(stakes=Stakes(round=50)), 3, "stakes", True, 50 * 0.0490555807),
        (Settings(stakes=Stakes(round=50, tie="carry")), 3, "stakes", True, 50 * 0.0490555807),
        (Settings(format=Format("totals", 3), stakes=Stakes(round=5)), 2, "game", True, 0.498373702),
        (Settings(format=Format("tug"), stakes=Stakes(round=5)), 2, "game", True, 0.5615789705),
        (Settings(format=Format("race", limit=45)), 2, "game", True, 0.5000190189),
        (Settings(format=Format("knockout", limit=45)), 2, "game", True, 0.5000190189),
    ],
)
def test_expert_plays_for_what_the_game_is_about(settings, seats, objective, exact, value):
    hint = advise(Table(settings, seats))
    assert (hint.objective, hint.exact, hint.value) == (objective, exact, pytest.approx(value))


def test_a_knockout_is_estimated_until_two_are_left_and_then_exact():
    table = Table(Settings(format=Format("knockout", limit=30)), 3, script=[(1, 1), (1, 1)], seed=1)
    assert (advise(table).objective, advise(table).exact) == ("game", False)
    table.roll().shut(2).roll()
    while table.game.round.number == 1:
        table.move("hard")
    totals = tuple(table.game.totals[seat] for seat in table.game.round.seats)
    hint = advise(table)
    assert (hint.exact, hint.value) == (True, pytest.approx(figures.race_leader_wins(Rules(), 30, totals)))


def test_the_chances_in_a_knockout_are_also_given_for_the_game():
    table = Table(Settings(format=Format("knockout", limit=30)), 3, script=[(1, 1), (1, 1)], seed=1)
    seen = set()
    while not table.game.over:
        found, hint = chances(table).game, advise(table)
        assert found.chances[table.game.turn.player] == pytest.approx(
            hint.value, abs=1e-9 if hint.exact else 0.01
        )
        assert sum(found.chances.values()) == pytest.approx(1)
        seen.add((len(found.chances), found.exact))
        table.move("hard")
    assert seen == {(3, False), (2, True)}
    assert chances(Table(Settings(), 2)).game is None


def test_a_race_too_long_to_plan_is_exact_near_its_end():
    table = Table(Settings(Rules(start=(11, 12), tiles=12), Format("race", limit=900)), 2)
    assert not advise(table).exact
    while min(table.game.totals.values(), default=0) < 820:
        table.move("hard")
    assert advise(table).exact


def test_a_hint_lists_every_legal_way_best_first():
    table = Table(Settings(), 2, script=[(4, 5)]).roll()
    hint = advise(table)
    assert {option.move.tiles for option in hint.options} == set(table.game.turn.ways(Rules()))
    assert [option.value for option in hint.options] == sorted(
        (each.value for each in hint.options), reverse=True
    )
    assert hint.move == hint.options[0].move == Move(tiles=(9,))


def test_in_a_round_that_is_already_won_expert_still_plays_for_a_low_score():
    table = Table(Settings(), 2, script=[(1, 1), (1, 1), (6, 6)]).roll().shut(2).roll().roll()
    hint = advise(table)
    assert [option.value for option in hint.options] == pytest.approx([1] * len(hint.options))
    assert hint.move == figures.to_score(Rules()).options(spot_of(table.game))[0].move


def test_a_leaver_is_not_still_to_play():
    table = Table(Settings(), 3, script=[(4, 5)]).roll().leave("p2")
    pair = Table(Settings(), 2, script=[(4, 5)]).roll()
    assert chances(table).round == pytest.approx(chances(pair).round | {"p2": 0})


def test_a_carried_pool_is_part_of_what_expert_plays_for():
    settings = Settings(format=Format(rounds=2), stakes=Stakes(round=10, tie="carry"))
    table = Table(settings, 2, script=[(1, 1)] * 4).roll().shut(2).roll().roll().shut(2).roll()
    assert position_of(table.game).carried == 20
    assert advise(table).value == pytest.approx(10 + 10 * 0.0141770341, abs=0.05)
    assert position_of(table.roll().game).carried == 20


def test_a_shut_box_has_won_the_round_while_others_play_on_for_their_totals():
    table = Table(Settings(Rules(start=(7,)), Format("totals", 2)), 3, script=[(3, 4)]).roll().shut(7)
    assert chances(table).round == {"p0": 1, "p1": 0, "p2": 0}


@pytest.mark.parametrize(
    ("settings", "seats"),
    [
        (Settings(), 4),
        (Settings(format=Format("tug")), 2),
        (Settings(format=Format("cup", 2, play="together")), 5),
        (Settings(format=Format(play="together"), stakes=Stakes(round=1)), 30),
        (Settings(format=Format("knockout", limit=20, equal_turns=True)), 3),
        pytest.param(
            Settings(Rules(scoring="count"), Format(equal_turns=True), Stakes(round=1)),
            100,
            marks=pytest.mark.slow,
        ),
    ],
)
def test_chances_add_up_to_one_all_game_and_end_with_the_winners(settings, seats):
    table = Table(settings, seats, seed=3)
    while not table.game.over:
        found = chances(table).round
        assert (tuple(found), sum(found.values())) == (table.game.round.seats, pytest.approx(1))
        assert min(found.values()) >= 0
        table.move("hard")
    assert {player for player, share in chances(table).round.items() if share} == set(
        table.game.round.winners
    )


@pytest.mark.slow
def test_the_chances_at_a_huge_table_are_close_and_say_that_they_are_not_exact():
    found = chances(Table(Settings(), 500))
    assert not found.exact
    assert list(found.round.values()) == pytest.approx(figures.win_shares(Rules(), 500)[0], abs=1e-3)


def test_a_game_ended_before_anyone_scored_is_level():
    table = Table(Settings(), 2).roll()
    assert chances(table.add(play.end(table.game, table.dice))).round == {"p0": 0.5, "p1": 0.5}
