"""The one standing of a game in play."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.points import places_by
from games.engine.settings import Settings
from tests.engine.test_whole_games import interrupt, move, sit
from tests.support import strategies
from tests.support.sitting import Sitting


def standing(table):
    return places_by(table.game.settings.format.referee.marks(table.game))


def turn(table, seat, score):
    table.seat = seat
    table.scores(score)


def test_the_best_score_of_the_last_round_does_not_lead_the_game():
    table = Sitting(3, kind="totals", rounds=2, play="together")
    table.round(p1=1, p2=4, p3=10)
    turn(table, "p3", 1)
    assert standing(table) == {"p1": 1, "p2": 2, "p3": 3}
    assert table.game.referee.to_beat(table.game) == 11


def test_a_round_in_hand_counts_as_an_ordinary_one():
    table = Sitting(2, kind="totals", rounds=3, play="together")
    table.round(p1=4, p2=6)
    turn(table, "p1", 3)
    assert (table.game.referee.par(table.game), standing(table)) == (5, {"p1": 1, "p2": 2})
    assert table.game.referee.to_beat(table.game) is None


def test_in_a_game_of_one_round_the_best_score_leads_and_nobody_is_placed_before_their_turn():
    table = Sitting(3)
    assert standing(table) == {}
    table.scores(5, 2)
    assert standing(table) == {"p2": 1, "p1": 2}


def test_rounds_won_decide_a_game_of_rounds_whatever_the_totals():
    table = Sitting(2, rounds=5, play="together")
    table.round(p1=10, p2=1)
    table.round(p1=1, p2=2)
    assert standing(table) == {"p1": 1, "p2": 1}
    table.round(p1=1, p2=2)
    assert (standing(table), table.game.places_before) == ({"p1": 1, "p2": 2}, {"p1": 1, "p2": 1})


def test_a_seat_that_is_knocked_out_stands_below_any_that_is_still_in():
    table = Sitting(4, kind="knockout", limit=8, play="together")
    table.round(p1=1, p2=8, p3=6, p4=6)
    table.round(p1=1, p3=1, p4=10)
    assert standing(table) == {"p1": 1, "p3": 2, "p4": 3, "p2": 4}


@settings(max_examples=150)
@given(strategies.rules, strategies.formats, st.integers(2, 5), st.integers(0, 2**32))
def test_the_standing_as_a_game_ends_is_its_result(rules, format_, seats, seed):
    table, random = sit(Settings(rules, format_), seats, seed), Random(seed)
    restless = seed % 3 == 0
    for _ in range(200):
        if table.game.over:
            break
        standing(table)
        interrupt(table, random) if restless and random.random() < 0.05 else table.add(move(table, random))
    if (game := table.game).winners:
        shown = standing(table)
        assert {seat for seat, place in shown.items() if place == 1} == set(game.winners) & set(shown)
        if not restless and format_.referee.adds_up:
            assert shown == game.places
