"""Hints, chances and reviews where every seat has a box, and in tie-breaks and cups."""

import pytest

from games.engine import play
from games.engine.errors import Illegal
from games.engine.rules import Rules
from games.engine.settings import Format, Settings, Stakes
from games.solver import advice, figures
from games.solver.results import Move
from games.solver.review import history
from games.solver.review.reviewer import review
from games.solver.sweep.turn import Spot
from tests.solver.tables import PLANS, Table

TOGETHER = Settings(format=Format(play="together"))
SEVEN = Rules(start=(7,))
HIT, MISS = (3, 4), (1, 1)


def advise(table, seat=None):
    return advice.advise(table.game, PLANS, seat)


def chances(table):
    return advice.chances(table.game, PLANS)


def test_each_seat_is_advised_on_its_own_box():
    table = Table(TOGETHER, 3, script=[(4, 5), (1, 1)]).roll(seat="p2").roll(seat="p0")
    moves = [advise(table, seat).move for seat in ("p0", "p1", "p2")]
    assert moves == [Move(tiles=(2,)), Move(dice=2), Move(tiles=(9,))]
    assert not advise(table, "p1").exact


def test_the_last_seat_still_playing_is_solved_exactly_and_a_finished_one_gets_no_hint():
    table = Table(TOGETHER, 2, seed=2)
    while "p1" in table.game.turns:
        table.move("hard", "p1")
    hint, last = advise(table, "p0"), figures.to_beat(Rules(), table.game.round.to_beat)
    assert (hint.exact, hint.objective) == (True, "round")
    assert hint.value == pytest.approx(last.value(Spot(Rules().box)), abs=1e-12)
    assert chances(table).round == pytest.approx({"p0": hint.value, "p1": 1 - hint.value})
    with pytest.raises(Illegal, match="not at the box"):
        advise(table, "p1")


@pytest.mark.parametrize("kind", ["rounds", "totals", "cup"])
def test_a_shut_box_can_still_be_equalled(kind):
    table = Table(Settings(SEVEN, Format(kind, 2, play="together")), 2, script=[HIT])
    assert chances(table.roll(seat="p1").shut(7, seat="p1")).round == pytest.approx(
        {"p0": 1 / 12, "p1": 11 / 12}
    )


@pytest.mark.parametrize("rules", [Rules(), Rules(tiles=12, scoring="digital")])
def test_a_crowd_starts_level(rules):
    table = Table(Settings(rules, Format(play="together")), 500)
    assert list(chances(table).round.values()) == pytest.approx([1 / 500] * 500)
    assert 1 / 500 <= advise(table, "p250").value < 2 / 500


def tied(format_, **settings):
    """Of three seats, p0 and p2 shut the box."""
    table = Table(Settings(SEVEN, format_, **settings), 3, script=[HIT, MISS, HIT, MISS, HIT])
    return table.roll().shut(7).roll().roll().shut(7)


@pytest.mark.parametrize(("kind", "measure"), [("rounds", "rounds"), ("totals", "game")])
def test_a_tie_break_is_played_for_itself_whatever_the_stakes_and_totals(kind, measure):
    table = tied(Format(kind, equal_turns=True, tie_break=True), stakes=Stakes(round=5))
    assert table.game.round.tie_break
    assert (advise(table).objective, advise(table).value) == ("round", pytest.approx(0.5))
    assert chances(table).round == pytest.approx({"p0": 0.5, "p2": 0.5})
    (winner,) = table.play_out("hard").game.winners
    found = review(table.settings, table.events)
    results = {account.player: account.result for account in found.accounts if account.result}
    assert (found.measure, found.steps[-1].round, found.steps[-1].chances[winner]) == (measure, 2, 1)
    assert results == ({"p0": 0.5, "p2": 0.5} if measure == "rounds" else {winner: 1})


def test_a_game_that_would_play_off_a_draw_is_not_called_exact():
    assert not advise(Table(Settings(format=Format("totals", 2, tie_break=True)), 2)).exact


def test_a_cups_stage_starts_its_totals_afresh():
    table = Table(Settings(format=Format("cup", 2, play="together")), 8, seed=1)
    while table.game.round.number < 3:
        table.move("hard")
    seats = table.game.round.seats
    assert len({table.game.totals[seat] for seat in seats}) > 1
    hints = [advise(table, seat) for seat in seats]
    assert {hint.objective for hint in hints} == {"game"}
    assert [hint.value for hint in hints] == pytest.approx([hints[0].value] * len(seats))
    assert hints[0].value == pytest.approx(1 / len(seats), abs=0.03)


def test_an_undo_takes_back_that_seats_choice_and_not_the_latest_at_the_table():
    table = Table(TOGETHER, 2, script=[(4, 5), (4, 5)]).roll(seat="p0").roll(seat="p1")
    table.shut(2, 3, 4, seat="p0").shut(1, 3, 5, seat="p1")
    table.add(play.undo(table.game, "p0")).play_out("expert")
    found = review(table.settings, table.events)
    assert [step.undone for step in found.steps[2:4]] == [True, False]
    assert {account.player: account.mistakes for account in found.accounts} == {"p0": 0, "p1": 1}


def test_a_long_game_played_together_is_reviewed_from_a_late_round(monkeypatch):
    monkeypatch.setattr(history, "MOST_EVENTS_TOGETHER", 60)
    table = Table(Settings(format=Format(rounds=8, play="together")), 2).play_out("hard")
    assert review(table.settings, table.events).first_round > 5
