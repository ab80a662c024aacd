import pytest

from games.engine import play
from games.engine.errors import Illegal, Invalid
from games.engine.settings import Settings, Stakes
from games.engine.table import book, hosting, seating
from games.protocol.amounts import read_amount
from tests.support.sitting import Sitting


def test_antes_are_paid_at_the_first_roll():
    table = Sitting(3, stakes=Stakes(round=50, game=7))
    assert table.table.pool == 0
    table.roll(6, 3)
    assert (table.table.pool, table.balances) == (171, [-57, -57, -57])


def test_a_shut_box_collects_double_even_from_those_who_had_no_turn():
    table = Sitting(3, stakes=Stakes(round=50))
    table.scores(0)
    assert table.balances == [200, -100, -100]


def test_three_winners_share_a_hundred_and_the_earliest_gets_the_odd_unit():
    table = Sitting(4, rounds=2, stakes=Stakes(round=25))
    table.scores(2, 3, 3, 3)
    table.scores(5, 9, 5, 5)
    assert [(e.player, e.amount) for e in table.of_type("paid_out")[1].entries] == [
        ("p2", 34),
        ("p4", 33),
        ("p1", 33),
    ]


def test_a_carried_pool_goes_to_the_next_winner():
    table = Sitting(3, rounds=2, stakes=Stakes(round=10, tie="carry"))
    table.scores(4, 4, 9)
    assert (table.table.pool, table.game.previous.carried) == (30, 30)
    table.scores(5, 2, 5)
    assert table.balances == [-20, -20, 40]


def test_a_pool_still_carried_at_the_end_goes_to_those_who_last_drew():
    table = Sitting(3, rounds=2, stakes=Stakes(round=10, tie="carry"))
    table.scores(4, 4, 9, 5, 5, 9)
    assert table.balances == [-20, 10, 10]


def test_ending_early_returns_the_unfinished_round_and_the_game_pool():
    table = Sitting(3, rounds=5, stakes=Stakes(round=10, game=100))
    table.scores(2, 4, 9, 3)
    table.end()
    assert (table.balances, table.game.winners, table.game.end.early) == ([20, -10, -10], (), True)
    assert table.game.totals == {"p1": 2, "p2": 4, "p3": 9}


def test_ending_early_still_shares_a_carried_pool():
    table = Sitting(3, rounds=5, stakes=Stakes(round=10, tie="carry"))
    table.scores(4, 4, 9, 3)
    table.end()
    assert table.balances == [5, 5, -10]


def test_an_open_ended_game_has_a_winner_when_the_host_ends_it():
    table = Sitting(rounds=None, stakes=Stakes(round=10, game=100))
    table.scores(2, 4, 3)
    table.end()
    assert (table.balances, table.game.winners, table.game.end.early) == ([110, -110], ("p1",), False)


def test_a_latecomer_pays_into_the_game_pool_that_they_could_win():
    table = Sitting(rounds=2, stakes=Stakes(game=100))
    table.scores(2)
    table.join("Late")
    table.scores(4, 5)
    assert table.table.pool == 300


def after_a_loss():
    table = Sitting(3, stakes=Stakes(round=10))
    table.scores(2, 4, 9)
    return table


def test_a_payment_brings_both_sides_towards_zero_and_cannot_be_recorded_twice():
    table = after_a_loss()
    table.add(book.pay(table.table, "p2", "p1", 10, "p1"))
    assert table.balances == [10, 0, -10]
    with pytest.raises(Illegal, match="more than the payer owes"):
        book.pay(table.table, "p2", "p1", 10, "p1")


def test_paying_the_house_clears_every_computer():
    table = Sitting(1, stakes=Stakes(round=10), start=False)
    for level in ("easy", "hard"):
        table.add(seating.add_computer(table.table, level, table.dice))
    table.start()
    table.scores(5, 9, 2)
    table.add(book.pay(table.table, "p1", "house", 10, "p1"))
    assert table.balances == [0, 0, 0]


@pytest.mark.parametrize(
    ("debit", "credit", "corrects", "says"),
    [
        ("p1", "p1", None, "two different sides"),
        ("p1", "p9", None, "no such player"),
        ("p1", "house", None, "no House"),
        ("p1", "p2", 99, "no entry 99"),
    ],
)
def test_an_impossible_correction_is_refused_with_the_reason(debit, credit, corrects, says):
    with pytest.raises(Illegal, match=says):
        book.correct(after_a_loss().table, debit, credit, 5, by="p1", note="slip", corrects=corrects)


def test_the_unit_cannot_change_under_a_balance():
    with pytest.raises(Illegal, match="Settle up"):
        hosting.configure(after_a_loss().table, Settings(stakes=Stakes(unit="£", decimals=2)))


def test_with_real_dice_nothing_is_paid_until_the_round_is_confirmed():
    table = Sitting(real_dice=True, stakes=Stakes(round=10))
    table.add(play.score(table.game, [], table.dice))
    assert (table.turn, table.table.pool) == (None, 20)
    table.add(play.undo_score(table.game, table.dice))
    for left in ([9, 1], [3]):
        table.add(play.score(table.game, left, table.dice))
    table.add(play.confirm_round(table.game, table.dice))
    assert (table.game.totals, table.balances) == ({"p1": 10, "p2": 3}, [-10, 10])


def test_a_real_tug_is_checked_for_tiles_that_went_the_wrong_way():
    table = Sitting(real_dice=True, kind="tug")
    table.add(play.score(table.game, [1, 2], table.dice))
    with pytest.raises(Illegal, match="only opens"):
        play.score(table.game, [2, 9], table.dice)


@pytest.mark.parametrize(
    ("typed", "pence"),
    [
        *((typed, 50) for typed in ("0.50", "0,50", ".5", "£0.50", " £ 0.5 ", "0.50£", "0.500")),
        ("2", 200),
        ("2.", 200),
        ("1,000.50", 100050),
        ("1.000,50", 100050),
        ("1 000", 100000),
    ],
)
def test_an_amount_is_read_as_people_type_it(typed, pence):
    assert read_amount(typed, "£", 2) == pence


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("1,000", "ambiguous. Type 1 or 1000"),
        ("1.250", "ambiguous. Type 1.25 or 1250"),
        ("0.505", "at most 2 decimals"),
        ("-1", "less than nothing"),
        *((typed, "not an amount") for typed in ("", ".", "$5", "five", "1.2.3", "1e3", "1,00,0")),
    ],
)
def test_an_amount_that_is_unclear_is_not_guessed(typed, says):
    with pytest.raises(Invalid, match=says):
        read_amount(typed, "£", 2)


def test_points_are_whole():
    assert read_amount("5 Points", "points", 0) == 5
    with pytest.raises(Invalid, match="whole points"):
        read_amount("0.5", "points", 0)
