import json

import pytest

from shutbox.cli import main


@pytest.fixture
def shutbox(capsys):
    def run(line):
        try:
            status = main(line.split())
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def answer(shutbox, line):
    status, out, err = shutbox(f"{line} --json")
    assert (status, err) == (0, "")
    return json.loads(out)


def test_odds_adds_the_figures_that_are_asked_for(shutbox):
    assert answer(shutbox, "odds").keys() == {"rules", "shut_chance", "mean_score", "exact"}
    found = answer(shutbox, "odds --seats 2 --rounds 2 --tug")
    assert found["win_share"] == pytest.approx([0.5014897762, 0.4985102238])
    assert found["net_stakes"] == pytest.approx([0.0141770341, -0.0141770341])
    assert (found["opening_seat_wins"], found["shutter_wins"]) == pytest.approx((0.5019706744, 0.5615789705))
    assert found["exact"]


def test_every_house_rule_has_a_flag(shutbox):
    found = answer(
        shutbox, "odds --tiles 12 --start 12,1 --pay two_at_most --one-die never --scoring digital"
    )
    assert (found["shut_chance"], found["mean_score"]) == pytest.approx((0, (35 * 112 + 1) / 36))


def test_a_first_tile_and_an_unlucky_number_have_flags(shutbox):
    assert answer(shutbox, "odds --first 2")["shut_chance"] == pytest.approx(0.0473986132)
    assert answer(shutbox, "hint --open 3,4 --roll 3,4 --unlucky 7")["tiles"] == []
    assert answer(shutbox, "ladder --first 3 --unlucky 7")["wins"]["expert>hard"] > 0.5


def test_a_race_is_for_the_seat_whose_total_is_named_first(shutbox):
    found = answer(shutbox, "odds --race 45 --totals 22,15")
    assert (found["opening_seat_wins"], found["exact"]) == (pytest.approx(0.3467766747), True)


def test_a_race_too_long_to_solve_is_estimated(shutbox):
    found = answer(shutbox, "odds --race 10000 --totals 300,0")
    # About 880 rounds are left, so the gap of 300 is 0.84 of the spread of what is to come.
    assert (found["opening_seat_wins"], found["exact"]) == (pytest.approx(0.2, abs=0.02), False)


def test_one_seat_wins_every_round_and_no_stakes(shutbox):
    found = answer(shutbox, "odds --seats 1")
    assert found["win_share"] + found["net_stakes"] == pytest.approx([1, 0])


def test_odds_says_when_it_is_not_exact(shutbox):
    found = answer(shutbox, "odds --seats 500 --start 1,2,3")
    assert (found["exact"], len(found["win_share"]), sum(found["win_share"])) == (
        False,
        500,
        pytest.approx(1),
    )
    assert "estimates" in shutbox("odds --seats 500 --start 1,2,3")[1]


def test_the_ladder_has_all_ten_pairs(shutbox):
    wins = answer(shutbox, "ladder")["wins"]
    assert (len(wins), wins["expert>hard"]) == (10, pytest.approx(0.5532395822))


def test_a_hint_gives_tiles_for_a_roll_and_dice_without_one(shutbox):
    found = answer(shutbox, "hint --open 1,2,4,5,7 --roll 4,5 --to-beat 4")
    assert (found["tiles"], found["value"]) == ([4, 5], pytest.approx(0.5177469136))
    found = answer(shutbox, "hint --open 1")
    assert (found["dice"], found["value"]) == (1, pytest.approx(1 / 6))


def test_a_roll_that_cannot_be_paid_is_worth_the_score_as_it_stands(shutbox):
    found = answer(shutbox, "hint --open 1,3 --roll 6,6 --to-beat 4")
    assert (found["tiles"], found["value"]) == ([], 0.5)


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("odds --seats 2 --rounds 2 --tug", ["9.7614 %", "11.0092", "50.1490 %", "+0.0142", "56.1579 %"]),
        ("odds --race 45 --totals 40,43", ["race to 45 from 40 and 43", "60.0081 %"]),
        ("ladder", ["v beginner", "86.6575 %"]),
        ("hint --open 1,2,4,5,7 --roll 4,5 --to-beat 4", ["Best: shut 4 + 5", "shut 2 + 7", "51.7747 %"]),
        ("hint --open 1 --roll 6,6", ["cannot be paid"]),
    ],
)
def test_without_json_the_answer_is_for_people(shutbox, line, shown):
    status, out, _ = shutbox(line)
    assert status == 0
    assert [text for text in shown if text not in out] == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds --tiles 8", "9, 10, 11 or 12 tiles"),
        ("odds --start 1,x", "not a list of whole numbers"),
        ("odds --start 1,1", "twice"),
        ("odds --start 10", "between 1 and 9"),
        ("odds --start ,", "At least one tile"),
        ("odds --seats 0", "from 1 to 500"),
        ("odds --seats 501", "from 1 to 500"),
        ("odds --rounds 1.5", "from 1 to 10000"),
        ("odds --first 10", "starts open"),
        ("odds --unlucky 1", "from 2 to 12"),
        ("odds --tug --first 2", "A tug cannot"),
        ("odds --race 0", "--race"),
        ("odds --race 45 --rounds 2", "not allowed with"),
        ("odds --totals 1,2", "needs --race"),
        ("odds --race 45 --totals 1", "two totals"),
        ("odds --race 45 --totals 45,1", "below the limit"),
        ("ladder --pay all", "--pay"),
        ("hint", "--open"),
        ("hint --open ,", "at least one tile"),
        ("hint --open 2,2", "twice"),
        ("hint --open 1,10", "Tile 10 is not in this box"),
        ("hint --open 1 --start 4,5", "Tile 1 is not in this box"),
        ("hint --open 1,2 --roll 7,1", "from 1 to 6"),
        ("hint --open 1,2 --roll 1,1,1", "one or two dice"),
        ("hint --open 1,9 --roll 1", "do not allow one die"),
        ("hint --open 1 --to-beat -1", "--to-beat"),
    ],
)
def test_bad_input_is_refused_with_its_cause(shutbox, line, cause):
    status, out, err = shutbox(line)
    assert (status != 0, out) == (True, "")
    assert cause in err
