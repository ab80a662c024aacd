"""Random whole games, with a referee that knows the rules without asking the engine."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.dice import SeededDice
from games.engine import play
from games.engine.errors import Illegal
from games.engine.events import GameEvent
from games.engine.replay import first_fault
from games.engine.settings import Settings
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


def step(table, random):
    game, turn = table.game, table.turn
    guess = [random.randint(1, 9) for _ in range(random.randint(0, 3))]
    if is_legal(game.rules, turn, guess):
        return play.shut(game, guess, table.dice)
    with pytest.raises(Illegal):
        play.shut(game, guess, table.dice)
    if turn.roll:
        way = random.choice(turn.ways(game.rules))
        assert is_legal(game.rules, turn, way)
        return play.shut(game, way, table.dice)
    if turn.last_choice and random.random() < 0.1:
        return play.undo(game)
    return play.roll(game, random.choice(game.rules.dice(turn.tiles)), table.dice)


@settings(max_examples=100)
@given(
    strategies.rules,
    strategies.formats,
    strategies.stakes,
    st.integers(1, 5),
    st.randoms(use_true_random=True),
)
def test_random_games_stay_legal_balance_and_replay(rules, format_, stakes, seats, random):
    table = Sitting(2 if format_.kind == "tug" else seats, rules=rules, stakes=stakes, start=False)
    table.dice = SeededDice.salted(random.randbytes(32).hex(), [])
    table.add(hosting.configure(table.table, Settings(rules, format_, stakes)))
    table.start()
    steps = [table.table.step]
    while not table.game.over:
        table.add(step(table, random))
        steps.append(table.table.step)
        if len(steps) > 300 and not table.game.over:
            table.end()

    assert steps == sorted(set(steps))
    assert table.table.pool == 0
    assert Table().after(codec.decode(codec.encode(table.events))) == table.table
    game_events = [event for event in table.events if isinstance(event, GameEvent)]
    assert first_fault(table.table.settings, game_events, table.dice) is None
