"""The state spells out what follows from the rules, so that no screen works it out."""

import pytest

from games.engine.settings import Stakes
from games.engine.table.timing import Timing
from games.protocol import state
from tests.support.sitting import Sitting


def shown(sitting):
    return state.whole(sitting.table, Timing())


def test_the_most_that_a_round_can_cost_is_what_a_shut_box_takes():
    sitting = Sitting(stakes=Stakes(round=50))
    warned = shown(sitting)["offers"]["most_lost"]
    sitting.scores(0)
    assert warned == -min(sitting.balances) == 100


@pytest.mark.parametrize(("kind", "scored"), [("rounds", True), ("tug", False)])
def test_a_format_says_whether_it_keeps_scores(kind, scored):
    assert shown(Sitting(kind=kind))["offers"]["scored"] is scored


def test_tiles_are_marked_only_where_the_dice_are_real():
    assert shown(Sitting())["round"]["markable"] == ()
    assert shown(Sitting(real_dice=True))["round"]["markable"] == tuple(range(1, 10))


def test_in_a_tug_the_opener_marks_among_the_tiles_that_were_shut():
    sitting = Sitting(kind="tug", real_dice=True)
    sitting.tap_in(p1=(1, 2))
    assert shown(sitting)["round"]["markable"] == tuple(range(3, 10))
