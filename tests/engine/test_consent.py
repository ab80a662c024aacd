"""Nobody is staked for more than they agreed to, and nobody else can give up their place."""

from dataclasses import replace

import pytest

from games.engine.errors import Illegal, Stale
from games.engine.settings import Format, Stakes
from games.engine.table import hosting, seating
from games.engine.table.player import Benched
from tests.support.sitting import Sitting

POUNDS = Stakes(5, 7, unit="£", kitty=10)


def configure(table, agreed=("p1",), **changes):
    table.add(hosting.configure(table.table, replace(table.table.settings, **changes), agreed))


def bench(table, player, status):
    table.add(seating.bench(table.table, player, status, table.dice, "p1"))


@pytest.mark.parametrize(
    ("change", "asks"),
    [
        *(({name: value}, True) for name, value in {"round": 6, "game": 8, "night": 1, "unit": "$"}.items()),
        *(({name: value}, True) for name, value in {"decimals": 2, "kitty": 0}.items()),
        ({"round": 0, "game": 8}, True),
        ({"round": 4}, False),
        ({"tie": "carry"}, False),
        ({"round": 0, "game": 0, "unit": "$", "kitty": 50}, False),
    ],
)
def test_a_raise_sits_out_everyone_with_a_phone_but_the_phone_that_made_it(change, asks):
    table = Sitting(3, stakes=POUNDS, start=False)
    table.add(seating.add_computer(table.table, "easy", table.dice))
    configure(table, agreed=("p1", "p2"), stakes=replace(POUNDS, **change))
    assert table.table.roster == (("p1", "p2", "p4") if asks else ("p1", "p2", "p3", "p4"))
    assert table.table.players["p3"].benched == (Benched("stakes", None) if asks else None)


def test_an_ante_that_a_tug_ignored_is_a_raise_once_the_format_takes_it():
    table = Sitting(kind="tug", stakes=Stakes(round=5), start=False)
    configure(table, format=Format())
    assert table.table.roster == ("p1",)
    table.move("p2", "seated")
    for kind in ("tug", "rounds"):
        configure(table, format=Format(kind))
    assert table.table.roster == ("p1", "p2"), "Someone who has agreed to it is not asked twice."


def test_a_yes_to_one_amount_is_no_yes_to_a_higher_one_that_was_set_meanwhile():
    table = Sitting(start=False)
    configure(table, stakes=Stakes(round=1))
    seen = table.table.terms
    configure(table, stakes=Stakes(round=1000))
    with pytest.raises(Stale, match="stakes have just gone up"):
        seating.sit_in(table.table, "p2", table.dice, seen)
    table.add(seating.join(table.table, "Cy", table.dice, seated=True, terms=seen))
    assert (table.table.roster, table.table.players["p3"].benched.why) == (("p1",), "stakes")
    table.add(seating.sit_in(table.table, "p2", table.dice, table.table.terms))
    assert table.table.roster == ("p1", "p2")


def test_neither_a_merge_nor_a_detour_by_a_real_box_seats_someone_who_has_not_agreed():
    table = Sitting(3, real_dice=True, start=False)
    configure(table, stakes=POUNDS)
    table.add(seating.sit_in(table.table, "p2", table.dice, by="p1"))
    table.add(seating.sit_in(table.table, "p3", table.dice, by="p3"))
    configure(table, real_dice=False)
    table.join("Dummy")
    table.add(seating.merge(table.table, "p4", "p2", "p1", table.dice))
    assert table.table.roster == ("p1", "p3")


@pytest.mark.parametrize("status", ["sitting_out", "removed"])
@pytest.mark.parametrize("kind", ["knockout", "totals", "race", "cup", "rounds"])
def test_whoever_sits_both_rivals_out_does_not_take_the_pool(kind, status):
    table = Sitting(3, kind=kind, rounds=3, limit=45, stakes=Stakes(game=500))
    table.round(p1=3, p2=1, p3=2)
    for rival in ("p2", "p3"):
        bench(table, rival, status)
    assert (table.game.over, table.table.pool, set(table.game.round.seats)) == (
        False,
        1500,
        {"p1", "p2", "p3"},
    )
    assert list(table.table.absence.covered) == ["p2", "p3"]
    assert [(each.by, each.player) for each in table.table.absence.interventions] == [
        ("p1", "p2"),
        ("p1", "p3"),
    ]
    table.end()
    assert (table.table.roster, table.balances) == (("p1",), [0, 0, 0])


def test_a_covered_seat_is_its_holders_to_take_back_or_to_give_up():
    table = Sitting(3, kind="knockout", limit=45, stakes=Stakes(game=500))
    table.round(p1=3, p2=1, p3=2)
    bench(table, "p2", "removed")
    table.add(seating.restore(table.table, "p2", table.dice))
    bench(table, "p3", "sitting_out")
    assert list(table.table.absence.covered) == ["p2", "p3"]
    table.move("p2", "seated")
    table.move("p3", "left")
    assert (table.table.absence.covered, set(table.game.round.seats)) == ({}, {"p1", "p2"})


def test_someone_removed_with_an_ante_down_has_the_round_played_for_them_and_antes_no_more():
    table = Sitting(3, rounds=None, stakes=Stakes(round=5))
    table.scores(3)
    bench(table, "p2", "removed")
    table.scores(1, 2)
    assert (table.game.previous.winners, table.table.absence.covered) == (("p2",), {})
    assert set(table.game.round.seats) == {"p1", "p3"}


def test_with_no_stakes_a_host_can_still_take_someone_out_of_a_game():
    table = Sitting(3, kind="knockout", limit=45)
    table.round(p1=3, p2=1, p3=2)
    bench(table, "p2", "sitting_out")
    assert set(table.game.round.seats) == {"p1", "p3"}


def test_a_change_of_unit_asks_even_while_a_tug_ignores_the_ante():
    table = Sitting(stakes=Stakes(round=5), start=False)
    configure(table, format=Format("tug"))
    configure(table, stakes=Stakes(round=5, unit="£"))
    assert table.table.roster == ("p1",)


def test_in_an_open_ended_game_a_rival_with_a_stake_is_played_for_or_else_stays_in():
    table = Sitting(rounds=None, stakes=Stakes(game=500))
    table.round(p1=3, p2=1)
    bench(table, "p2", "sitting_out")
    assert set(table.game.round.seats) == {"p1", "p2"}
    table = Sitting(rounds=None, stakes=Stakes(5, 500))
    table.round(p1=3, p2=1)
    with pytest.raises(Illegal, match="End the game first"):
        bench(table, "p2", "removed")


def test_a_missed_last_turn_does_not_give_up_the_tie_break():
    table = Sitting(tie_break=True, stakes=Stakes(game=500))
    table.add(hosting.time_out(table.table, "p1"))
    table.scores(5)
    table.add(hosting.after_missed_turn(table.table, "p1", table.dice))
    table.scores(5)
    assert (table.game.over, table.game.tied) == (False, ("p1", "p2"))


def test_someone_who_walks_out_of_the_last_round_wins_no_prize():
    table = Sitting(stakes=Stakes(game=500, prizes=(70, 30)))
    table.scores(5)
    table.move("p2", "left")
    assert table.balances == [500, -500]
