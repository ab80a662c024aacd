import pytest

from games.engine.rules import Rules
from games.solver.levels import SIMPLE_LEVELS, simple_move
from games.solver.sweep.box import box_of
from games.solver.sweep.turn import throws

FULL = Rules().box


@pytest.mark.parametrize(
    ("level", "tiles", "roll", "way"),
    [
        ("beginner", FULL, (4, 6), (1, 2, 3, 4)),
        ("beginner", FULL, (4, 5), (2, 3, 4)),
        ("beginner", (1, 2, 3, 4, 5, 7), (5, 5), (1, 2, 3, 4)),
        ("beginner", (1, 2, 3, 4, 6, 7), (6, 5), (2, 3, 6)),
        ("easy", FULL, (5, 3), (3, 5)),
        ("easy", FULL, (4, 4), (8,)),
        ("easy", (1, 2, 5, 6, 7), (5, 3), (1, 7)),
        ("medium", FULL, (5, 3), (8,)),
        ("medium", (1, 3, 5, 7), (5, 3), (3, 5)),
        ("medium", FULL, (2, 4), (2, 4)),
        ("hard", FULL, (2, 4), (6,)),
        ("hard", FULL, (6, 6), (3, 9)),
        ("hard", (1, 2, 5, 6, 8), (5, 6), (5, 6)),
    ],
)
def test_each_level_follows_its_rule_of_thumb(level, tiles, roll, way):
    assert simple_move(level, Rules(), tiles, roll).tiles == way


def test_only_hard_throws_one_die_and_as_soon_as_it_may():
    assert [simple_move(level, Rules(), (1, 6), None).dice for level in SIMPLE_LEVELS] == [2, 2, 2, 1]
    assert simple_move("hard", Rules(), (1, 7), None).dice == 2


@pytest.mark.parametrize("level", SIMPLE_LEVELS)
@pytest.mark.parametrize("pay", ["any", "two_at_most", "jackpot"])
def test_every_level_moves_legally_whatever_the_rules(level, pay):
    rules = Rules(tiles=12, start=(1, 2, 3, 4, 6, 8, 12), pay=pay)
    for tiles in box_of(rules).tiles[1:]:
        dice = simple_move(level, rules, tiles, None).dice
        assert dice in rules.dice(tiles)
        for roll, _ in throws(dice):
            if ways := rules.ways(tiles, roll):
                assert simple_move(level, rules, tiles, roll).tiles in ways
