"""Figures that others have published, and those of an independent solver, to ten places."""

import pytest

from games.engine.rules import Rules
from games.solver import figures
from games.solver.ladder import ladder
from games.solver.sweep.box import box_of
from games.solver.sweep.turn import Spot

SOLO = [
    (Rules(), 0.0976137162, 11.0092085932),
    (Rules(one_die="never"), 0.0714316223, 11.1575084442),
    (Rules(one_die="six_or_less"), 0.0976137162, 11.0211205462),
    (Rules(one_die="under_six"), 0.0940113158, 11.0659092033),
    (Rules(tiles=12, one_die="never"), 0.0036221811, 35.0814206529),
    (Rules(tiles=12), 0.0047499093, 35.0754798799),
    (Rules(pay="jackpot"), 0.0799873972, 13.7600772137),
    (Rules(pay="two_at_most", one_die="six_or_less"), 0.0741943474, 11.8393506609),
    (Rules(scoring="digital"), 0.0976137162, 14761.3322366457),
    (Rules(scoring="count"), 0.0976137162, 2.1533857901),
    (Rules(first=2), 0.0473986132, 18.6497080183),
    (Rules(first=3), 0.0485081516, 17.7857464067),
    (Rules(unlucky=7), 0.0324459036, 25.0256643453),
    (Rules(start=(7,)), 0.1666666667, 5.8333333333),
]
SEATS = [
    (Rules(), [0.5014897762, 0.4985102238], [0.0141770341, -0.0141770341]),
    (Rules(), [0.339416869, 0.3324235103, 0.3281596207], [0.0490555807, -0.0029846257, -0.046070955]),
    (
        Rules(),
        [0.2604884334, 0.2523812488, 0.2457952098, 0.241335108],
        [0.0995050014, 0.0273694447, -0.0363909987, -0.0904834474],
    ),
    (
        Rules(),
        [
            0.1508572042,
            0.1416829148,
            0.1334855966,
            0.126166151,
            0.119642187,
            0.1139325274,
            0.1090510829,
            0.1051823363,
        ],
        [
            0.4309525805,
            0.2802434217,
            0.1452333921,
            0.0242137962,
            -0.0844001527,
            -0.1817914784,
            -0.2688882383,
            -0.3455633212,
        ],
    ),
    (Rules(scoring="digital"), [0.4815843462, 0.5184156538], [-0.0244182563, 0.0244182563]),
]
RACES = [
    (45, (0, 0), 0.5000190189),
    (45, (22, 15), 0.3467766747),
    (45, (40, 43), 0.6000806922),
    pytest.param(100, (0, 0), 0.4999998626, marks=pytest.mark.slow),
    (100, (50, 33), 0.2546493866),
    (100, (95, 98), 0.6000806922),
]
LADDER = {
    "easy>beginner": 0.6807385091,
    "medium>beginner": 0.7587461335,
    "hard>beginner": 0.8510974455,
    "expert>beginner": 0.8665752428,
    "medium>easy": 0.5901479591,
    "hard>easy": 0.6918992808,
    "expert>easy": 0.7243930959,
    "hard>medium": 0.598387877,
    "expert>medium": 0.6399848859,
    "expert>hard": 0.5532395822,
}
HINTS = [
    ((1, 2, 4, 5, 7), (4, 5), 4, (4, 5), 0.5177469136),
    ((1, 3, 4, 5, 6), (4, 5), 4, (4, 5), 0.4961419753),
    ((1, 2, 3, 4, 7, 8), (4, 6), 12, (3, 7), 0.9645061728),
    ((1, 2, 3, 5, 8, 9), (5, 6), 12, (3, 8), 0.8225308642),
]


@pytest.mark.parametrize(("rules", "shut_chance", "mean_score"), SOLO)
def test_playing_alone_has_the_known_odds(rules, shut_chance, mean_score):
    odds = figures.odds(rules)
    assert (odds.shut_chance, odds.mean_score) == pytest.approx((shut_chance, mean_score), abs=1e-9)


@pytest.mark.parametrize(("rules", "win_share", "net_stakes"), SEATS)
def test_each_seat_has_the_known_odds(rules, win_share, net_stakes):
    odds = figures.seat_odds(rules, len(win_share))
    assert odds.exact
    assert odds.win_share == pytest.approx(win_share, abs=1e-9)
    assert odds.net_stakes == pytest.approx(net_stakes, abs=1e-7)


@pytest.mark.parametrize(("rounds", "wins"), [(2, 0.5019706744), (3, 0.498373702)])
def test_the_opening_seat_of_a_totals_game_has_the_known_chance(rounds, wins):
    assert figures.opening_seat_wins(Rules(), rounds) == (pytest.approx(wins, abs=1e-9), True)


@pytest.mark.parametrize(
    ("rules", "win_share"),
    [
        (Rules(first=2), [0.5002108133, 0.4997891867]),
        (Rules(unlucky=7), [0.3325938996, 0.3331221394, 0.3342839609]),
    ],
)
def test_a_first_tile_and_an_unlucky_number_give_the_known_shares(rules, win_share):
    assert figures.win_shares(rules, len(win_share)) == (pytest.approx(win_share, abs=1e-9), True)


@pytest.mark.parametrize(("limit", "totals", "wins"), RACES)
def test_the_leading_seat_of_a_race_has_the_known_chance(limit, totals, wins):
    assert figures.race_leader_wins(Rules(), limit, totals) == pytest.approx(wins, abs=1e-9)


def test_the_shutter_of_a_tug_has_the_known_chance():
    assert figures.shutter_wins(Rules()) == (pytest.approx(0.5615789705, abs=1e-9), True)


def test_the_levels_beat_one_another_as_often_as_is_known():
    assert ladder(Rules()) == pytest.approx(LADDER, abs=1e-9)


@pytest.mark.parametrize(("tiles", "roll", "to_beat", "best", "value"), HINTS)
def test_the_last_seat_plays_the_known_best_move(tiles, roll, to_beat, best, value):
    option = figures.to_beat(Rules(), to_beat).options(Spot(tiles, roll))[0]
    assert (option.move.tiles, option.value) == (best, pytest.approx(value, abs=1e-9))


def test_one_die_is_best_for_shutting_exactly_when_the_tiles_total_six_or_less():
    turn = figures.to_shut(Rules())
    for tiles in box_of(Rules()).tiles[1:]:
        assert (turn.options(Spot(tiles))[0].move.dice == 1) == (sum(tiles) <= 6), tiles


def test_a_lone_one_goes_down_one_time_in_six():
    assert figures.to_shut(Rules()).value(Spot((1,))) == pytest.approx(1 / 6)


def test_a_box_that_no_roll_can_pay_is_never_shut():
    rules = Rules(start=(1,), one_die="never")
    assert figures.odds(rules) == figures.Odds(0, pytest.approx(1))
    assert figures.seat_odds(rules, 3).win_share == pytest.approx([1 / 3] * 3)
    assert figures.shutter_wins(rules) == (pytest.approx(0), True)


def test_the_best_openings_average_out_to_the_odds():
    openings = figures.openings(Rules())
    chance = {opening.total: (6 - abs(opening.total - 7)) / 36 for opening in openings}
    assert sum(chance[each.total] * each.shut_chance for each in openings) == pytest.approx(0.0976137162)
    assert sum(chance[each.total] * each.mean_score for each in openings) == pytest.approx(11.0092085932)


def test_jackpot_has_an_opening_for_each_pair_of_faces():
    assert len({opening.dice for opening in figures.openings(Rules(pay="jackpot"))}) == 21
