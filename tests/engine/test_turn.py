from dataclasses import replace

import pytest

from games.engine import play
from games.engine.errors import Illegal, Invalid, NotYourTurn, Stale
from games.engine.rules import Rules
from games.engine.settings import Format, Settings, Stakes, usual_limit
from games.engine.table import hosting
from tests.support.sitting import Sitting

WHOLE_BOX = tuple(range(1, 10))


def test_the_worked_turn_scores_two():
    table = Sitting(1)
    for roll, tiles in [
        ((6, 3), (9,)),
        ((5, 3), (8,)),
        ((4, 3), (7,)),
        ((6, 4), (6, 4)),
        ((3, 2), (5,)),
        ((4,), (3, 1)),
    ]:
        table.roll(*roll)
        table.shut(*tiles)
    table.roll(5)
    [ended] = table.of_type("turn_ended")
    assert (ended.open, ended.score, ended.reason) == ((2,), 2, "no_way")


@pytest.mark.parametrize(
    ("pay", "roll", "ways"),
    [
        ("any", (4, 4), {(8,), (1, 7), (2, 6), (3, 5), (1, 2, 5), (1, 3, 4)}),
        ("two_at_most", (4, 4), {(8,), (1, 7), (2, 6), (3, 5)}),
        ("jackpot", (3, 5), {(3,), (5,), (8,)}),
        ("jackpot", (6, 6), {(6,)}),
    ],
)
def test_the_ways_to_pay(pay, roll, ways):
    assert set(Rules(pay=pay).ways(WHOLE_BOX, roll)) == ways


@pytest.mark.parametrize(
    ("rules", "tiles", "dice"),
    [
        (Rules(), (4, 5, 6), (1, 2)),
        (Rules(), (7,), (2,)),
        (Rules(one_die="under_six"), (2, 3), (1, 2)),
        (Rules(one_die="under_six"), (2, 4), (2,)),
        (Rules(one_die="six_or_less"), (2, 4), (1, 2)),
        (Rules(one_die="six_or_less"), (3, 4), (2,)),
        (Rules(one_die="never"), (1,), (2,)),
        (Rules(pay="jackpot"), (1,), (2,)),
    ],
)
def test_one_die_is_a_choice_only_where_the_rule_allows(rules, tiles, dice):
    assert rules.dice(tiles) == dice


@pytest.mark.parametrize(
    ("scoring", "tiles", "score"),
    [
        ("sum", (1, 2, 5), 8),
        ("count", (1, 2, 5), 3),
        ("digital", (1, 2, 5), 125),
        ("digital", (1, 10, 12), 11012),
        ("digital", tuple(range(1, 13)), 123456789101112),
        ("digital", (), 0),
    ],
)
def test_scoring(scoring, tiles, score):
    assert Rules(tiles=12, scoring=scoring).score(tiles) == score


@pytest.mark.parametrize(
    ("rules", "tiles", "says"),
    [
        (Rules(), (1, 2), "make 3, but the roll is 8"),
        (Rules(), (), "make 0"),
        (Rules(), (4, 4), "used once"),
        (Rules(start=(4, 5, 6, 7, 8, 9)), (3, 5), "3 is not open"),
        (Rules(pay="two_at_most"), (1, 2, 5), "two tiles at most"),
        (Rules(pay="jackpot"), (1, 7), "exactly one tile"),
    ],
)
def test_an_illegal_choice_is_told_why(rules, tiles, says):
    table = Sitting(rules=rules)
    table.roll(3, 5)
    with pytest.raises(Illegal, match=says):
        table.shut(*tiles)


def test_there_is_no_reroll_and_no_shutting_without_a_roll():
    table = Sitting()
    with pytest.raises(Illegal, match="Roll first"):
        table.shut(9)
    table.roll(3, 5)
    with pytest.raises(Illegal, match="Pay the roll"):
        table.roll(1, 1)


def test_undo_gives_the_same_roll_back_until_the_next_one():
    table = Sitting()
    table.roll(3, 5)
    rolled = table.turn
    table.shut(1, 7)
    table.add(play.undo(table.game))
    assert table.turn == replace(rolled, step=rolled.step + 2)
    table.shut(8)
    table.roll(2, 2)
    with pytest.raises(Illegal, match="never taken back"):
        play.undo(table.game)


def test_a_turn_that_has_ended_cannot_be_undone():
    table = Sitting(equal_turns=True)
    table.scores(0)
    with pytest.raises(Illegal):
        play.undo(table.game)


def test_a_move_needs_the_right_player_and_then_the_right_step():
    table = Sitting().table
    with pytest.raises(NotYourTurn):
        hosting.at_the_box(table, "p2", table.step - 1)
    with pytest.raises(Stale):
        hosting.at_the_box(table, "p1", table.step - 1)


def test_the_step_ignores_people_who_come_and_go():
    table = Sitting(3)
    step = table.table.step
    table.join("Early")
    assert table.table.step == step
    table.roll(3, 5)
    table.join("Late")
    table.move("p3", "left")
    assert table.table.step == step + 1


@pytest.mark.parametrize(
    "make",
    [
        lambda: Rules(tiles=8),
        lambda: Rules(start=()),
        lambda: Rules(start=(1, 1)),
        lambda: Rules(start=(10,)),
        lambda: Format(rounds=0),
        lambda: Settings(format=Format("totals", None)),
        lambda: Format("race", limit=0),
        lambda: Stakes(round=-1),
        lambda: Stakes(game=10**7),
        lambda: Settings(pace_ms=3001),
        lambda: Settings(clock_s=1),
    ],
)
def test_impossible_settings_are_refused(make):
    with pytest.raises(Invalid):
        make()


@pytest.mark.parametrize(
    ("rules", "mean", "limits"),
    [
        (Rules(), 11.0, [45, 100]),
        (Rules(tiles=12), 35.08, [140, 320]),
        (Rules(scoring="count"), 2.15, [9, 19]),
    ],
)
def test_the_usual_limits_are_about_four_and_nine_turns(rules, mean, limits):
    assert [usual_limit(Settings(rules, Format(kind)), mean) for kind in ("knockout", "race")] == limits


def test_hints_and_chances_are_off_by_default_for_stakes():
    staked = Settings(stakes=Stakes(round=1))
    assert (Settings().gives_hints, staked.gives_hints, staked.shows_chances) == (True, False, False)
    assert Settings(stakes=Stakes(round=1), hints=True).gives_hints
