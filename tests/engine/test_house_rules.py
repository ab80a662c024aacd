import pytest

from games.engine.errors import Illegal, Invalid
from games.engine.rules import Rules
from tests.support.sitting import Sitting


def test_the_first_payment_must_include_the_named_tile_and_later_ones_need_not():
    table = Sitting(rules=Rules(first=2))
    table.roll(3, 4)
    assert table.turn.ways(table.game.rules) == ((2, 5), (1, 2, 4))
    with pytest.raises(Illegal, match="the 2 must be"):
        table.shut(7)
    table.shut(2, 5)
    table.roll(3, 4)
    table.shut(7)
    assert table.turn.tiles == (1, 3, 4, 6, 8, 9)


@pytest.mark.parametrize(("rules", "roll"), [(Rules(first=2), (1, 3)), (Rules(unlucky=7), (3, 4))])
def test_a_roll_that_the_house_forbids_ends_the_turn_with_the_whole_box(rules, roll):
    table = Sitting(rules=rules)
    table.roll(*roll)
    assert table.game.round.scores == {"p1": 45}


def test_the_unlucky_total_cannot_be_paid_with_one_die_or_in_jackpot():
    assert Rules(unlucky=4).ways((1, 3, 4), (4,)) == ()
    assert Rules(unlucky=7, pay="jackpot").ways((3, 4, 7), (3, 4)) == ()


@pytest.mark.parametrize(
    "rules", [{"first": 10}, {"first": 2, "start": (4, 5)}, {"unlucky": 1}, {"unlucky": 13}]
)
def test_an_impossible_house_rule_is_refused(rules):
    with pytest.raises(Invalid):
        Rules(**rules)


def test_a_rule_sets_key_names_only_what_differs_from_the_usual():
    assert Rules().key == ""
    assert Rules(tiles=12, unlucky=7).key == "tiles=12;unlucky=7"
