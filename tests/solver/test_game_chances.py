"""The live chances of winning the game, against games played out by the engine."""

from collections import Counter
from copy import copy

import pytest

from games.engine import play
from games.engine.rules import Rules
from games.engine.settings import Format, Settings
from games.solver import advice, figures
from games.solver.goals.view import spot_of
from games.solver.plans.cache import PlanCache
from tests.solver.tables import PLANS, SeededDice, Table

SHORT = Rules(start=(3, 5, 7, 9))  # Turns of a roll or two, and many draws.
PLAY_OUTS = 600
TOLERANCE = 0.07  # Three and a half standard errors of that many, at the most.


def of_game(table, plans=PLANS):
    return advice.chances(table.game, plans).game


def play_low(table):
    seat = table.anyone()
    spot = spot_of(table.game, seat)
    if spot.roll is None:
        return table.roll(2, seat)
    return table.make(figures.to_score(table.game.rules).options(spot)[0].move, seat)


def played_out(table):
    shares = Counter()
    for seed in range(PLAY_OUTS):
        rest = copy(table)
        rest.dice, rest.events = SeededDice(seed), []
        while not rest.game.over:
            play_low(rest)
        shares.update(dict.fromkeys(rest.game.winners, 1 / len(rest.game.winners) / PLAY_OUTS))
    return shares


def lopsided(settings, seats):
    """A game in its second round that is still open, but in which level chances would fail the test."""
    for seed in range(50):
        table = Table(settings, seats, seed)
        while not table.game.over and (table.game.round.number < 2 or not table.game.round.turns):
            play_low(table)
        if not table.game.over and 1 / seats + 2 * TOLERANCE < max(of_game(table).chances.values()) < 0.9:
            return table
    raise AssertionError("The chances never move.")


@pytest.mark.parametrize(
    ("format_", "seats"),
    [
        (Format(rounds=3), 2),
        (Format(rounds=2, play="together"), 6),
        (Format(rounds=3, equal_turns=True, tie_break=True), 3),
        (Format("totals", 2), 3),
        (Format("totals", 3, play="together"), 4),
        (Format("cup", 2, play="together"), 4),
        (Format("knockout", limit=45), 3),
        (Format("race", limit=45, play="together"), 3),
    ],
    ids=str,
)
def test_the_chances_are_those_of_games_played_out(format_, seats):
    table = lopsided(Settings(SHORT, format_), seats)
    found, counted = of_game(table).chances, played_out(table)
    assert found == pytest.approx({seat: counted[seat] for seat in found}, abs=TOLERANCE)


def test_a_total_of_5_has_a_better_chance_than_one_of_19():
    rules, script = Rules(start=(2, 3, 5, 9)), [(4, 5), (1, 2), (1, 1), (6, 6), (1, 5)]
    table = Table(Settings(rules, Format("totals", 2)), 2, script=script)
    table.roll().shut(9).roll().shut(3).roll().shut(2).roll().roll()
    assert table.game.totals == {"p0": 5, "p1": 19}
    found = of_game(table)
    assert found.exact
    assert found.chances["p0"] == pytest.approx(played_out(table)["p0"], abs=0.03)
    assert found.chances["p0"] > 0.9


def test_a_lead_that_cannot_be_caught_is_certain_even_for_someone_who_has_sat_out():
    table = Table(Settings(Rules(start=(7,)), Format(rounds=3)), 3, script=[(3, 4), (1, 1), (1, 1), (3, 4)])
    table.roll().shut(7).roll().roll().roll().shut(7)
    table.add(play.reseat(table.game, ("p1", "p2"), table.dice))
    assert of_game(table).chances == {"p0": 1, "p1": 0, "p2": 0}


def test_the_last_round_for_two_by_hand():
    """p0 has a win. p1 leads the last round, and draws the game only by winning it alone: with a 7."""
    table = Table(Settings(Rules(start=(7,)), Format(rounds=2)), 2, script=[(3, 4)]).roll().shut(7)
    assert of_game(table).chances == pytest.approx({"p0": 11 / 12, "p1": 1 / 12}, abs=0.005)


@pytest.mark.parametrize("kind", ["rounds", "totals", "cup", "race", "knockout"])
def test_a_crowd_starts_level_and_needs_no_plan(kind):
    def refuse(problem):
        raise AssertionError(problem)

    table = Table(Settings(format=Format(kind, 3, limit=60, play="together")), 500)
    found = of_game(table, PlanCache(refuse))
    assert not found.exact
    assert list(found.chances.values()) == pytest.approx([1 / 500] * 500)


@pytest.mark.parametrize(
    "format_",
    [
        Format(rounds=None),
        Format(rounds=10_000),
        Format(tie_break=True, play="together"),
        Format("totals", 2, tie_break=True),
        Format("cup", 1),
    ],
    ids=str,
)
def test_there_are_chances_for_the_game_at_every_move(format_):
    table = Table(Settings(SHORT, format_), 3, seed=2)
    while not table.game.over and table.game.round.number < 4:
        found = of_game(table).chances
        assert sum(found.values()) == pytest.approx(1)
        assert set(table.game.round.seats) <= set(found)
        play_low(table)


@pytest.mark.parametrize(("format_", "seats"), [(Format(), 3), (Format("tug"), 2), (Format("totals", 3), 1)])
def test_where_the_round_is_the_game_its_chances_are_not_repeated(format_, seats):
    assert of_game(Table(Settings(format=format_), seats)) is None
