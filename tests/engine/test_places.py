"""Tie-breaks, cups and places."""

from dataclasses import replace

import pytest

from games.engine.settings import Stakes
from games.engine.table.state import Table
from tests.support.sitting import Sitting

BOTH_WAYS = pytest.mark.parametrize("play", ["turns", "together"])


@BOTH_WAYS
def test_a_tie_break_decides_the_game_and_its_pool_and_nothing_else(play):
    table = Sitting(4, kind="totals", play=play, tie_break=True, stakes=Stakes(round=3, game=10))
    table.round(p1=4, p2=4, p3=4, p4=9)
    assert table.balances == [-9, -9, -9, -13]
    table.round(p1=2, p2=6, p3=2)
    assert set(table.game.round.seats) == {"p1", "p3"}
    table.round(p3=5, p1=0)
    assert table.balances == [31, -9, -9, -13]
    assert table.game.totals == {"p1": 4, "p2": 4, "p3": 4, "p4": 9}
    assert table.game.places == {"p1": 1, "p2": 2, "p3": 2, "p4": 4}


def test_a_carried_pool_is_split_among_those_who_drew_whoever_breaks_the_tie():
    table = Sitting(3, tie_break=True, stakes=Stakes(round=2, tie="carry"))
    table.round(p1=4, p2=4, p3=9)
    table.round(p1=5, p2=2)
    assert (table.game.winners, table.balances) == (("p2",), [1, 1, -2])


def test_ending_the_game_in_a_tie_break_leaves_the_draw():
    table = Sitting(3, tie_break=True, stakes=Stakes(round=1, game=2))
    table.round(p1=4, p2=4, p3=9)
    table.scores(1)
    table.end()
    assert (table.game.winners, table.game.end.early, table.balances) == (("p1", "p2"), False, [2, 1, -3])


def test_a_game_ended_early_has_no_tie_break_but_an_open_ended_one_does():
    for rounds, over in [(5, True), (None, False)]:
        table = Sitting(rounds=rounds, tie_break=True, stakes=Stakes(round=5))
        table.round(p1=4, p2=4)
        table.scores(3)
        table.end()
        assert (table.game.over, table.balances) == (over, [0, 0])
    table.round(p1=6, p2=2)
    assert table.game.winners == ("p2",)


def test_whoever_stays_for_the_tie_break_wins_it():
    table = Sitting(tie_break=True)
    table.round(p1=4, p2=4)
    table.move("p1", "left")
    assert table.game.places == {"p1": 2, "p2": 1}


@pytest.mark.parametrize("kind", ["rounds", "cup"])
def test_twenty_replays_that_part_nobody_make_a_draw(kind):
    table = Sitting(kind=kind, tie_break=True)
    for _ in range(1 + 20):
        assert not table.game.over
        table.round(p1=4, p2=4)
    assert table.game.winners == ("p1", "p2")


@BOTH_WAYS
def test_a_cup_halves_the_field_and_counts_each_stage_afresh(play):
    table = Sitting(5, kind="cup", rounds=2, play=play)
    table.round(p1=1, p2=5, p3=5, p4=9, p5=6)
    assert table.game.out == ()
    table.round(p1=1, p2=5, p3=5, p4=9, p5=6)
    assert set(table.game.out) == {"p4", "p5"}
    table.round(p1=6, p2=5, p3=4)
    table.round(p1=5, p2=5, p3=4)
    table.round(p2=1, p3=2)
    table.round(p2=1, p3=2)
    assert table.game.places == {"p2": 1, "p3": 2, "p1": 3, "p5": 4, "p4": 5}


@pytest.mark.parametrize(
    ("scores", "out"),
    [((1, 2, 2, 3), ["p4"]), ((1, 3, 3, 3), ["p2", "p3", "p4"]), ((2, 2, 2, 3), ["p4"]), ((3, 3, 3, 3), [])],
)
def test_those_level_with_the_last_to_go_through_go_too_unless_that_is_everyone(scores, out):
    table = Sitting(4, kind="cup")
    table.scores(*scores)
    assert list(table.game.out) == out


def test_a_cup_alone_is_one_stage():
    table = Sitting(1, kind="cup")
    table.scores(4)
    assert table.game.winners == ("p1",)


def test_rounds_are_placed_by_wins_and_then_by_mean_score():
    table = Sitting(3, rounds=3)
    table.round(p1=1, p2=6, p3=4)
    table.round(p1=1, p2=6, p3=4)
    table.round(p1=9, p2=2, p3=4)
    assert table.game.places == {"p1": 1, "p2": 2, "p3": 3}
    table = Sitting(3, rounds=2)
    table.scores(1)
    table.join("Dan")
    table.scores(3, 5)
    table.round(p1=1, p2=3, p3=5, p4=4)
    assert table.game.places == {"p1": 1, "p2": 2, "p4": 3, "p3": 4}


def test_those_who_never_had_a_turn_share_the_last_place():
    table = Sitting(4)
    table.scores(9, 0)
    assert table.game.places == {"p2": 1, "p1": 2, "p3": 3, "p4": 3}


def test_a_knockout_is_placed_by_how_long_a_seat_lasted_and_a_dropout_is_last_of_those_then_in():
    table = Sitting(5, kind="knockout", limit=8)
    table.round(p1=1, p2=4, p3=10, p4=8, p5=1)
    table.move("p5", "left")
    table.round(p1=1, p2=9)
    assert table.game.places == {"p1": 1, "p2": 2, "p5": 3, "p4": 4, "p3": 5}


@pytest.mark.parametrize("status", ["sitting_out", "left"])
def test_a_cups_finalist_who_drops_out_is_second(status):
    table = Sitting(4, kind="cup", play="together")
    table.round(p1=1, p2=2, p3=5, p4=6)
    table.move("p2", status)
    assert table.game.places == {"p1": 1, "p2": 2, "p3": 3, "p4": 4}


def test_of_two_dropouts_the_later_is_placed_higher():
    table = Sitting(4, kind="knockout", limit=8, play="together")
    table.round(p1=1, p2=1, p3=1, p4=1)
    table.seat = "p1"
    table.scores(1)
    table.move("p2", "left")
    table.move("p3", "left")
    table.round(p4=9)
    assert table.game.places == {"p1": 1, "p4": 2, "p3": 3, "p2": 4}


def test_a_game_that_a_release_stored_keeps_its_dropout_last():
    table = Sitting(4, kind="cup", play="together")
    table.round(p1=1, p2=2, p3=5, p4=6)
    table.move("p2", "left")
    stored = [replace(event, rulings=1) if event.type == "game_started" else event for event in table.events]
    assert Table().after(stored).game.places == {"p1": 1, "p3": 2, "p4": 3, "p2": 4}
