"""Mending what was tapped in from a wooden box."""

from dataclasses import replace

import pytest

from games.engine import play
from games.engine.errors import Illegal
from games.engine.events import GameEvent
from games.engine.replay import first_fault
from games.engine.settings import Stakes
from games.engine.table import hosting, seating
from tests.support.sitting import Sitting


def reopen(table):
    table.add(hosting.reopen_round(table.table, "p1", table.dice))


def mend(table, seat, left_open):
    table.add(play.mend_score(table.game, seat, left_open, table.dice))


def test_at_several_boxes_scores_come_in_any_order():
    table = Sitting(3, real_dice=True, play="together")
    table.tap_in(p3=[2], p1=[9])
    table.add(play.undo_score(table.game, table.dice))
    table.tap_in(p2=[5], p1=[1])
    table.confirm()
    assert table.game.places == {"p1": 1, "p3": 2, "p2": 3}


def test_the_first_score_is_mended_without_touching_the_rest():
    table = Sitting(4, real_dice=True)
    table.tap_in(p1=[9], p2=[5], p3=[4])
    mend(table, "p1", [1])
    assert (table.game.round.scores, table.turn.player) == ({"p1": 1, "p2": 5, "p3": 4}, "p4")
    mend(table, "p2", [])
    assert table.turn is None


def test_someone_who_is_skipped_before_the_round_begins_pays_nothing():
    table = Sitting(3, real_dice=True, stakes=Stakes(round=5))
    table.add(seating.skip(table.table, "p1", table.dice))
    table.tap_in(p2=[5])
    table.add(seating.skip(table.table, "p3", table.dice))
    assert (table.game.round.scores, table.balances, table.table.roster) == (
        {"p2": 5, "p3": 45},
        [0, -5, -5],
        ("p2",),
    )


@pytest.mark.parametrize("rounds", [1, 2])
@pytest.mark.parametrize(("wrong", "right"), [([], [9]), ([4], [1]), ([9], [4]), ([9], [])])
def test_a_reopened_round_comes_out_as_if_it_had_been_right_the_first_time(rounds, wrong, right):
    def played(first):
        table = Sitting(3, real_dice=True, rounds=rounds, stakes=Stakes(5, 7, "carry"))
        table.tap_in(p1=[4], p2=[6], p3=first)
        table.confirm()
        return table

    table, clean = played(wrong), played(right)
    reopen(table)
    assert table.balances == [-12] * 3
    mend(table, "p3", right)
    table.confirm()
    assert table.balances == clean.balances
    assert (table.game.totals, table.game.wins, table.game.places) == (
        clean.game.totals,
        clean.game.wins,
        clean.game.places,
    )
    if not table.game.over:
        table.end()
    events = [event for event in table.events if isinstance(event, GameEvent)]
    assert first_fault(table.table.settings, events, table.dice) is None


def test_a_round_stays_shut_once_the_next_has_begun_or_the_unit_has_changed():
    table = Sitting(real_dice=True, rounds=2)
    table.tap_in(p1=[4], p2=[6])
    table.confirm()
    table.tap_in(p2=[1])
    with pytest.raises(Illegal, match="until the next one begins"):
        reopen(table)
    table.tap_in(p1=[2])
    table.confirm()
    table.add(hosting.configure(table.table, replace(table.table.settings, stakes=Stakes(unit="£"))))
    with pytest.raises(Illegal, match="have changed"):
        reopen(table)


def test_turning_real_dice_off_sits_out_those_with_no_phone():
    table = Sitting(real_dice=True, start=False)
    table.add(seating.add_players(table.table, ["Cy", "Di"], table.dice))
    assert table.table.roster == ("p1", "p2", "p3", "p4")
    table.add(hosting.configure(table.table, replace(table.table.settings, real_dice=False)))
    assert table.table.roster == ("p1", "p2")


def replays(table):
    if not table.game.over:
        table.end()
    events = [event for event in table.events if isinstance(event, GameEvent)]
    return first_fault(table.table.settings, events, table.dice) is None


@pytest.mark.parametrize("kind", ["rounds", "totals"])
def test_a_skip_is_undone_or_mended_like_any_score(kind):
    table = Sitting(3, real_dice=True, kind=kind, rounds=2)
    table.tap_in(p1=[5])
    table.add(seating.skip(table.table, "p2", table.dice, "p1"))
    table.add(play.undo_score(table.game, table.dice))
    table.add(seating.unskip(table.table, "p2", table.dice))
    assert (table.game.round.scores, table.turn.player, table.game.out) == ({"p1": 5}, "p2", ())
    table.add(seating.skip(table.table, "p2", table.dice, "p1"))
    table.tap_in(p3=[6])
    mend(table, "p2", [1])
    table.add(seating.unskip(table.table, "p2", table.dice))
    table.confirm()
    assert (table.game.previous.winners, set(table.game.round.seats)) == (("p2",), {"p1", "p2", "p3"})
    assert replays(table)


def test_undoing_a_rounds_only_score_returns_its_antes_and_lets_the_round_before_be_reopened():
    table = Sitting(real_dice=True, rounds=3, stakes=Stakes(5, 7))
    table.tap_in(p1=[4], p2=[6])
    table.confirm()
    between = table.balances
    table.tap_in(p2=[1])
    table.add(play.undo_score(table.game, table.dice))
    assert (table.balances, table.game.round.begun) == (between, False)
    reopen(table)
    assert (table.game.round.scores, table.balances) == ({"p1": 4, "p2": 6}, [-12, -12])
    table.confirm()
    assert replays(table)


def test_a_game_that_the_host_ended_stays_ended_when_its_reopened_round_is_confirmed():
    table = Sitting(real_dice=True, rounds=None, stakes=Stakes(game=7))
    table.tap_in(p1=[4], p2=[6])
    table.confirm()
    table.end()
    reopen(table)
    mend(table, "p2", [1])
    table.confirm()
    assert (table.game.winners, table.balances) == (("p2",), [-7, 7])
    assert replays(table)


def test_a_knockout_that_a_wrong_score_ended_goes_on_once_it_is_mended():
    table = Sitting(real_dice=True, kind="knockout", limit=8)
    table.tap_in(p1=[4], p2=[9])
    table.confirm()
    reopen(table)
    mend(table, "p2", [1])
    table.confirm()
    assert (table.game.over, table.game.round.number) == (False, 2)
