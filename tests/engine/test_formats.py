from fractions import Fraction

import pytest

from games.engine.errors import Illegal
from games.engine.settings import Stakes
from tests.support.sitting import Sitting

ADDING_UP = [
    {"kind": "totals", "rounds": 3},
    {"kind": "knockout", "limit": 45},
    {"kind": "race", "limit": 100},
]


def orders(table):
    return ["".join(seat[1:] for seat in dealt.seats) for dealt in table.of_type("round_dealt")]


def test_the_lowest_score_wins():
    table = Sitting(3)
    table.scores(5, 2, 9)
    assert (table.game.winners, table.game.totals) == (("p2",), {"p1": 5, "p2": 2, "p3": 9})


def test_two_seats_on_seven_draw():
    table = Sitting()
    table.scores(7, 7)
    assert table.of_type("round_ended")[0].winners == table.game.winners == ("p1", "p2")


def test_the_lead_moves_on_each_round_and_from_game_to_game():
    table = Sitting(3, rounds=2)
    table.scores(0, 0)
    table.start()
    table.scores(0)
    assert orders(table) == ["123", "231", "312", "123"]


def test_a_round_that_nobody_rolled_in_does_not_use_up_the_lead():
    table = Sitting(3, rounds=None)
    table.scores(0)
    table.end()
    table.start()
    assert table.turn.player == "p2"


def test_a_draw_of_k_counts_one_kth():
    table = Sitting(3, rounds=2)
    table.scores(4, 4, 4, 3, 3, 5)
    assert table.game.wins == {"p1": Fraction(1, 3), "p2": Fraction(5, 6), "p3": Fraction(5, 6)}
    assert table.game.winners == ("p2", "p3")


def test_the_second_of_twelve_shuts_the_box_and_the_round_is_over():
    table = Sitting(12, stakes=Stakes(round=10))
    table.scores(3, 0)
    assert (table.game.winners, len(table.of_type("turn_ended"))) == (("p2",), 2)
    assert table.balances == [-20, 220, *[-20] * 10]


def test_with_equal_turns_all_twelve_play_and_a_later_shut_box_draws():
    table = Sitting(12, equal_turns=True, stakes=Stakes(round=10, tie="carry"))
    table.scores(3, 0, *[4] * 9, 0)
    assert table.game.winners == ("p2", "p12")
    assert table.balances == [-20, 100, *[-20] * 9, 100]


@pytest.mark.parametrize("format_", ADDING_UP)
def test_where_totals_count_a_shut_box_takes_the_pool_at_once_and_the_rest_still_play(format_):
    table = Sitting(12, stakes=Stakes(round=10), **format_)
    table.scores(3, 0)
    assert (table.turn.player, table.table.pool, table.balances[1]) == ("p3", 0, 220)
    table.scores(*[4] * 9, 0)
    assert table.game.previous.winners == ("p2",)
    assert table.balances == [-20, 220, *[-20] * 10]
    assert list(table.game.totals.values()) == [3, 0, *[4] * 9, 0]


def test_totals_go_to_the_lowest_sum_not_the_most_rounds():
    table = Sitting(kind="totals", rounds=3)
    table.scores(1, 2, 2, 1, 10, 2)
    assert (table.game.totals, table.game.winners) == ({"p1": 12, "p2": 6}, ("p2",))


def test_a_knockout_drops_seats_when_the_round_ends():
    table = Sitting(3, kind="knockout", limit=10)
    table.scores(10, 2)
    assert table.game.out == ()
    table.scores(3)
    assert (table.game.out, table.game.round.seats) == (("p1",), ("p2", "p3"))
    table.scores(8, 6)
    assert table.game.winners == ("p3",)


@pytest.mark.parametrize(("scores", "winners"), [((9, 8), ("p2",)), ((8, 8), ("p1", "p2"))])
def test_if_all_go_out_together_the_lowest_total_wins(scores, winners):
    table = Sitting(kind="knockout", limit=8)
    table.scores(*scores)
    assert table.game.winners == winners


def test_a_knockout_alone_lasts_until_the_limit():
    table = Sitting(1, kind="knockout", limit=10)
    table.scores(5)
    assert not table.game.over
    table.scores(5)
    assert table.game.over


def test_a_race_ends_with_the_round_in_which_the_limit_is_reached():
    table = Sitting(3, kind="race", limit=10)
    table.scores(10, 4)
    assert not table.game.over
    table.scores(3)
    assert table.game.winners == ("p3",)


def test_a_latecomer_plays_from_the_next_round():
    table = Sitting(rounds=3)
    table.roll(6, 3)
    table.join("Late")
    assert table.game.round.seats == ("p1", "p2")
    table.shut(9)
    table.flip(8, 7, 6, 5, 4, 3, 2, 1)
    assert table.game.round.seats == ("p2", "p3", "p1")


def test_seats_are_not_fixed_until_the_first_roll():
    table = Sitting(3, stakes=Stakes(round=5))
    table.join("Dan")
    table.move("p1", "sitting_out")
    table.roll(6, 3)
    assert (table.game.round.seats, table.balances) == (("p2", "p3", "p4"), [0, -5, -5, -5])


@pytest.mark.parametrize("format_", ADDING_UP)
def test_where_totals_count_a_latecomer_waits_for_the_next_game(format_):
    table = Sitting(**format_)
    table.scores(3)
    table.join("Late")
    table.scores(4)
    assert table.game.round.seats == ("p2", "p1")
    table.end()
    table.start()
    assert "p3" in table.game.round.seats


def test_a_leaver_scores_the_box_as_it_stands_and_the_ante_stays():
    table = Sitting(3, stakes=Stakes(round=10))
    table.flip(9, 8)
    table.move("p3", "removed")
    table.move("p1", "left")
    table.scores(5)
    assert table.game.totals == {"p1": 28, "p2": 5, "p3": 45}
    assert table.balances == [-10, 20, -10]


def test_missing_a_round_is_no_way_to_keep_a_total_low():
    table = Sitting(3, kind="totals", rounds=3)
    table.scores(1, 5, 6)
    table.move("p1", "sitting_out")
    table.scores(5, 6)
    table.move("p1", "seated")
    table.scores(6, 5)
    assert (table.game.out, table.game.winners) == (("p1",), ("p2",))


def test_a_game_that_everyone_has_left_ends():
    table = Sitting(1, rounds=5)
    table.move("p1", "left")
    assert table.game.end.early


def test_a_tug_needs_two():
    with pytest.raises(Illegal, match="exactly two"):
        Sitting(3, kind="tug")


def test_the_opener_takes_the_box_as_it_stands_and_wins_by_reopening_it():
    table = Sitting(kind="tug", stakes=Stakes(round=7, game=50))
    table.flip(3)
    table.roll(6, 2)
    table.shut(1, 7)
    table.roll(1, 2)
    assert (table.turn.player, table.turn.tiles, table.table.pool) == ("p2", (1, 3, 7), 100)
    table.roll(6, 5)
    table.shut(1, 3, 7)
    assert (table.game.winners, table.balances) == (("p2",), [-50, 50])
    table.start()
    assert (table.turn.player, table.turn.reopening) == ("p2", False)


def test_the_shutter_wins_a_tug_without_a_double_stake():
    table = Sitting(kind="tug", stakes=Stakes(game=50))
    table.scores(0)
    assert (table.game.winners, table.balances) == (("p1",), [50, -50])


def test_a_double_earns_one_spare_at_most_and_an_unpayable_double_spends_it():
    table = Sitting(kind="tug")
    table.flip(3)
    table.roll(1, 1)
    table.shut(2)
    table.roll(4, 4)
    table.shut(8)
    table.roll(1, 2)
    assert (table.turn.player, table.turn.roll, table.turn.spare) == ("p1", None, False)
    table.roll(1, 1)
    assert (table.turn.player, table.turn.spare) == ("p1", False)
    table.roll(1, 2)
    assert table.turn.player == "p2"


def test_one_die_looks_at_what_the_opener_has_to_flip():
    table = Sitting(kind="tug")
    table.roll(1, 2)
    table.shut(1, 2)
    table.flip(3)
    table.roll(1, 2)
    table.roll(3)
    assert set(table.turn.ways(table.game.rules)) == {(3,), (1, 2)}


def test_leaving_a_tug_loses_it():
    table = Sitting(kind="tug", stakes=Stakes(game=5))
    table.flip(9)
    table.move("p2", "left")
    assert (table.game.winners, table.balances) == (("p1",), [5, -5])
