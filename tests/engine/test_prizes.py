from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import play
from games.engine.errors import Invalid
from games.engine.events import KITTY, GameEvent, net
from games.engine.prizes import first_prize, payout
from games.engine.replay import first_fault
from games.engine.settings import Settings, Stakes
from games.engine.table import hosting
from tests.engine.test_whole_games import interrupt, move, sit
from tests.support import strategies


def paid(pool, kitty, prizes, dropped=(), **places):
    return {entry.player: entry.amount for entry in payout(pool, kitty, prizes, places, dropped)}


def test_the_kitty_is_taken_first_and_the_rest_goes_by_place():
    assert paid(600, 10, (50, 30, 20), a=1, b=2, c=3, d=4) == {KITTY: 60, "a": 270, "b": 162, "c": 108}
    assert first_prize(600, 10, (50, 30, 20), seats=4) == 270


def test_seats_that_share_a_place_share_the_prizes_that_they_cover():
    assert paid(100, 0, (50, 30, 20), a=1, b=1, c=3, d=3) == {"a": 40, "b": 40, "c": 10, "d": 10}


def test_a_prize_that_nobody_holds_or_that_a_dropout_would_goes_to_first_place():
    assert paid(100, 0, (50, 30, 20), a=1, b=2) == {"a": 70, "b": 30}
    assert first_prize(100, 0, (50, 30, 20), seats=2) == 70
    assert paid(100, 0, (50, 30, 20), dropped={"b"}, a=1, b=2, c=3) == {"a": 80, "c": 20}


def test_odd_units_go_to_the_best_placed():
    assert paid(19, 9, (50, 30, 20), c=3, b=2, a=1) == {KITTY: 1, "a": 10, "b": 5, "c": 3}


@pytest.mark.parametrize(
    ("stakes", "says"),
    [
        ({"prizes": (50, 30)}, "these make 80"),
        ({"prizes": ()}, "these make 0"),
        ({"prizes": (110, -10)}, "at least 1"),
        ({"kitty": 101}, "from 0 to 100"),
        ({"night": -1}, "less than nothing"),
    ],
)
def test_stakes_that_cannot_be_paid_are_refused_with_the_reason(stakes, says):
    with pytest.raises(Invalid, match=says):
        Stakes(**stakes)


def keep_score(table, random):
    game, luck = table.game, random.random()
    if hosting.can_reopen(table.table) and luck < 0.4:
        return hosting.reopen_round(table.table, "p1", table.dice)
    if game.slip() and luck < 0.2:
        return play.undo_score(game, table.dice)
    if not game.turns:
        return play.confirm_round(game, table.dice)
    turn = random.choice(list(game.turns.values()))
    flipped = {tile for tile in turn.tiles if random.random() < 0.7}
    return play.score(game, sorted(flipped ^ set(turn.open(game.rules))), table.dice, turn.player)


def exact_shares(pool, prizes, places, dropped):
    """The rule, a place at a time and with no rounding."""
    shares, line = Counter(), sorted(places, key=places.get)
    for position, percent in enumerate(prizes):
        holders = [seat for seat in line if position < len(line) and places[seat] == places[line[position]]]
        for holder in holders or [None]:
            takers = [holder] if holder and holder not in dropped else [s for s in line if places[s] == 1]
            for taker in takers:
                shares[taker] += Fraction(pool * percent, 100 * max(len(holders), 1) * len(takers))
    return shares


@pytest.mark.slow
@settings(max_examples=300)
@given(strategies.settings, st.integers(2, 6), st.integers(1, 999), st.integers(0, 2**32))
def test_every_payout_follows_from_the_places_alone(chosen, seats, stake, seed):
    terms = Stakes(chosen.stakes.round, stake, prizes=chosen.stakes.prizes, kitty=chosen.stakes.kitty)
    chosen = Settings(chosen.rules, chosen.format, terms, real_dice=chosen.real_dice)
    table, random, moves = sit(chosen, seats, seed), Random(seed), 0
    while not table.game.over or (hosting.can_reopen(table.table) and random.random() < 0.5):
        if table.game.over:
            table.add(hosting.reopen_round(table.table, "p1", table.dice))
        elif (moves := moves + 1) > 200:
            table.end()
        elif chosen.real_dice and random.random() < 0.05:
            table.move(random.choice(table.game.round.seats), "left")
        elif not chosen.real_dice and random.random() < 0.04:
            interrupt(table, random)
        else:
            table.add(keep_score(table, random) if chosen.real_dice else move(table, random))

    game = table.game
    events = [event for event in table.events if isinstance(event, GameEvent)]
    assert first_fault(chosen, events, table.dice) is None
    balances = {p.id: p.balance for p in table.table.players.values() if p.balance and p.id != KITTY}
    assert {seat: won for seat, won in game.net.items() if won} == balances
    if not (pool := stake * len(game.totals)):
        return
    got = net([each for each in table.of_type("paid_out") if each.pool == "game"][-1].entries)
    if not game.winners:  # It was ended early, or everyone left.
        assert got == dict.fromkeys(game.totals, stake)
        return
    kitty = got.pop(KITTY, 0)
    assert kitty == pool * terms.kitty // 100 == -sum(game.net.values())
    gave_up = {event.player for event in events if event.type == "forfeited"} | set(game.totals) - set(
        game.roster
    )
    dropped = chosen.format.referee.dropped_out(game).union(game.round.gone) - set(game.winners)
    assert dropped <= gave_up | set(game.dropouts)
    due = exact_shares(pool - kitty, terms.prizes, game.places, dropped)
    assert sum(got.values()) == pool - kitty
    assert all(got.get(seat, 0) - due[seat] // 1 in (0, 1) for seat in game.totals)
    extra = [game.places[seat] for seat in due if got.get(seat, 0) > due[seat] // 1]
    assert extra == [] or max(extra) <= min(game.places[s] for s in due if got.get(s, 0) == due[s] // 1)
