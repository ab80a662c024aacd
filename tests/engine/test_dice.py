from collections import Counter

import pytest

from games.dice import SeededDice, commitment, new_seed

VECTORS = [
    (
        bytes(range(32)).hex(),
        "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd",
        [],
        {1: (4, 4), 2: (5, 1), 3: (4, 5), 4: (6, 1), 5: (4, 3), 6: (5, 5), 10: (2, 3), 91: (1, 1)},
    ),
    (
        "0017dea7770f7ecff7ab3c20506546129e96bdeba2f544bb8e5414eb79786122",
        "ddc219dabe59856a1f72002552726909f1c48732ac82687a20bd83e668dd3b65",
        ["00112233445566778899aabbccddeeff", "0123456789abcdef"],
        {1: (3, 2), 2: (1, 3), 3: (4, 2), 4: (5, 3), 5: (2, 2), 6: (4, 2), 41: (6, 5), 65: (3, 3)},
    ),
]


@pytest.mark.parametrize(("seed", "promised", "salts", "rolls"), VECTORS)
def test_the_dice_match_the_reference_vectors(seed, promised, salts, rolls):
    dice = SeededDice.salted(seed, salts)
    assert commitment(seed) == promised
    assert {n: dice.roll(n, 2) for n in rolls} == rolls
    assert {n: dice.roll(n, 1) for n in rolls} == {n: roll[:1] for n, roll in rolls.items()}


def test_faces_are_even_and_alike_on_odd_and_even_rolls():
    dice = SeededDice.salted(VECTORS[0][0], [])
    odd, even = (Counter(dice.roll(n, 2) for n in range(first, 72_001, 2)) for first in (1, 2))
    both = odd + even
    assert len(both) == 36
    # Chi-squared with 35 degrees of freedom exceeds 66.6 once in a thousand.
    assert sum((seen - 2000) ** 2 / 2000 for seen in both.values()) < 66.6
    assert sum((odd[roll] - even[roll]) ** 2 / both[roll] for roll in both) < 66.6


def test_a_seed_is_32_bytes_and_never_shows_in_a_traceback():
    seed = new_seed()
    assert len(bytes.fromhex(seed)) == 32
    assert seed not in repr(SeededDice.salted(seed, []))


def test_each_seats_own_dice_match_the_reference_vectors():
    seed, _promised, salts, _rolls = VECTORS[1]
    dice = SeededDice.salted(seed, salts)
    assert {seat: [dice.of(seat).roll(n, 2) for n in (1, 2, 3, 10)] for seat in ("p1", "p2", "p11")} == {
        "p1": [(1, 6), (4, 6), (1, 2), (5, 5)],
        "p2": [(5, 3), (3, 5), (1, 3), (1, 4)],
        "p11": [(4, 5), (2, 2), (3, 3), (3, 4)],
    }
