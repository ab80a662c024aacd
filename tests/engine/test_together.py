import pytest

from games.engine.errors import Invalid, NotYourTurn, Stale
from games.engine.rules import Rules
from games.engine.settings import Format, Settings, Stakes
from games.engine.table import hosting
from tests.support.sitting import Sitting


def test_everyone_has_a_box_and_the_round_ends_with_the_last():
    table = Sitting(3, play="together")
    assert (table.turn, list(table.game.turns)) == (None, ["p1", "p2", "p3"])
    table.round(p3=4, p1=6)
    assert (list(table.game.turns), table.game.round.to_beat) == (["p2"], 4)
    table.round(p2=5)
    assert table.game.places == {"p1": 3, "p2": 2, "p3": 1}


def test_another_seats_move_leaves_a_step_good():
    table = Sitting(play="together")
    step, other = (turn.step for turn in table.game.turns.values())
    table.round(p2=3)
    assert hosting.at_the_box(table.table, "p1", step) is table.game
    with pytest.raises(Stale):
        hosting.at_the_box(table.table, "p1", other)
    with pytest.raises(NotYourTurn):
        hosting.at_the_box(table.table, "p2", other)


def test_shut_boxes_share_the_pool_and_odd_units_follow_the_seats_not_the_finish():
    table = Sitting(5, play="together", stakes=Stakes(round=1))
    table.round(p5=0, p4=0, p3=0, p2=4, p1=5)
    assert table.balances == [-2, -2, 2, 1, 1]


def test_people_come_and_go_for_free_until_anyone_rolls():
    table = Sitting(3, play="together", stakes=Stakes(round=5))
    step = table.game.turns["p3"].step
    table.move("p1", "left")
    table.join("Dan")
    assert (list(table.game.turns), table.game.turns["p3"].step) == (["p2", "p3", "p4"], step)
    table.round(p4=2)
    table.join("Eve")
    table.move("p2", "left")
    assert (list(table.game.turns), table.game.round.scores) == (["p3"], {"p4": 2, "p2": 45})
    assert table.balances == [0, -5, -5, -5, 0]


@pytest.mark.parametrize(
    ("rules", "format_", "reason"),
    [
        (Rules(), Format("tug", play="together"), "share one box"),
        (Rules(first=2), Format("tug"), "first tile"),
        (Rules(unlucky=7), Format("tug"), "unlucky number"),
        (Rules(), Format("cup", None), "number of rounds"),
    ],
)
def test_settings_that_cannot_go_together_are_refused_with_the_reason(rules, format_, reason):
    with pytest.raises(Invalid, match=reason):
        Settings(rules, format_)
