"""Random whole games, with a referee that knows the rules without asking the engine."""

from itertools import count
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.dice import SeededDice
from games.engine import play
from games.engine.errors import Illegal
from games.engine.events import GameEvent
from games.engine.replay import first_fault
from games.engine.settings import Format, Settings
from games.engine.table import hosting
from games.engine.table.state import Table
from games.protocol import events as codec
from tests.support import strategies
from tests.support.sitting import Sitting


def is_legal(rules, turn, tiles):
    if turn.roll is None or len(set(tiles)) < len(tiles) or not set(tiles) <= set(turn.tiles):
        return False
    if rules.pay == "jackpot":
        return len(tiles) == 1 and tiles[0] in (*turn.roll, sum(turn.roll))
    return sum(tiles) == sum(turn.roll) and (rules.pay == "any" or len(tiles) <= 2)


def move(table, random):
    game = table.game
    turn = random.choice(list(game.turns.values()))
    seat, guess = turn.player, [random.randint(1, 9) for _ in range(random.randint(0, 3))]
    if is_legal(game.rules, turn, guess):
        return play.shut(game, guess, table.dice, seat)
    with pytest.raises(Illegal):
        play.shut(game, guess, table.dice, seat)
    if turn.roll:
        way = random.choice(turn.ways(game.rules))
        assert is_legal(game.rules, turn, way)
        return play.shut(game, way, table.dice, seat)
    if turn.last_choice and random.random() < 0.1:
        return play.undo(game, seat)
    return play.roll(game, random.choice(game.rules.dice(turn.tiles)), table.dice, seat)


def interrupt(table, random):
    """Whatever else happens in a pub."""
    someone, turn = random.choice(list(table.table.players)), random.choice(list(table.game.turns.values()))
    match random.choice(["join", "left", "sitting_out", "seated", "clock", "clock", "end"]):
        case "join":
            table.join(f"Guest {len(table.table.players)}")
        case "clock":
            table.add([] if turn.stand_in else hosting.stand_in(table.table, turn.step))
        case "end":
            table.end()
        case status:
            table.move(someone, status)


def sit(settings, seats, seed):
    table = Sitting(2 if settings.format.kind == "tug" else seats, start=False)
    table.dice = SeededDice.salted(Random(seed).randbytes(32).hex(), [])
    table.add(hosting.configure(table.table, settings, agreed=table.table.players))
    table.start()
    return table


@pytest.mark.slow
@settings(max_examples=250)
@given(strategies.rules, strategies.formats, strategies.stakes, st.integers(1, 6), st.integers(0, 2**32))
def test_random_games_stay_legal_balance_and_replay(rules, format_, stakes, seats, seed):
    table, random = sit(Settings(rules, format_, stakes), seats, seed), Random(seed)
    unrest, owners = random.choice([0, 0.03, 0.1]), {}
    for moves in count():
        if table.game.over:
            break
        for turn in table.game.turns.values():
            assert owners.setdefault(turn.step, turn) == turn, "A step names one position of one seat."
        if moves > 300:
            table.end()
        elif random.random() < unrest:
            interrupt(table, random)
        else:
            table.add(move(table, random))

    game, places = table.game, table.game.places
    assert table.table.pool == 0
    assert all(place == 1 + sum(other < place for other in places.values()) for place in places.values())
    assert not game.winners or {seat for seat, place in places.items() if place == 1} == set(game.winners)
    assert Table().after(codec.decode(codec.encode(table.events))) == table.table
    game_events = [event for event in table.events if isinstance(event, GameEvent)]
    assert first_fault(table.table.settings, game_events, table.dice) is None


@settings(max_examples=30)
@given(st.sampled_from(["totals", "cup", "race"]), st.integers(2, 5), st.integers(0, 2**32))
def test_playing_together_the_order_of_moves_changes_no_roll_and_no_result(kind, seats, seed):
    def played(order):
        table = sit(Settings(format=Format(kind, 2, 40, play="together", tie_break=True)), seats, seed)
        while not (game := table.game).over:
            turn = order.choice(list(game.turns.values()))
            if turn.roll:
                table.add(play.shut(game, turn.ways(game.rules)[0], table.dice, turn.player))
            else:
                table.add(play.roll(game, 2, table.dice, turn.player))
        return table.of_type("rolled"), game.places

    (rolls, places), (other_rolls, other_places) = played(Random(1)), played(Random(2))
    assert rolls != other_rolls
    assert set(rolls) == set(other_rolls)
    assert places == other_places
