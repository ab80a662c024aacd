"""Shutbox's own engine and view of a table, for the peers that are written in Python."""

from pydantic_core import to_json

from games import dice
from games.engine import play
from games.engine.settings import Format, Settings, Stakes
from games.engine.table import hosting, seating
from games.engine.table.events import Committed
from games.engine.table.state import Table
from games.engine.table.timing import Timing
from games.protocol import state

SETTINGS = Settings(format=Format(rounds=None), stakes=Stakes(round=5))


def deal(seats, seed):
    """A table whose game has just started."""
    table = Table().after(hosting.open_table("ABC234", SETTINGS, "Host", seated=True))
    table = table.apply(Committed(dice.commitment(seed)))
    for n in range(1, seats):
        table = table.after(seating.join(table, f"Guest {n}", dice.SeededDice.salted(seed, ()), seated=True))
    return table.after(hosting.start(table))


def move(table, seed, player, command):
    """The table after a roll or a shut, the events, and the parts of the state that changed."""
    game, thrown = hosting.at_the_box(table, player, command["step"]), dice.SeededDice.salted(seed, ())
    if command["type"] == "roll":
        events = play.roll(game, command["dice"], thrown)
    else:
        events = play.shut(game, command["tiles"], thrown)
    after, old = table.after(events), view(table)
    return after, events, {key: new for key, new in view(after).items() if new != old[key]}


def view(table):
    return state.whole(table, Timing())


def update(version, events, changes):
    """`events` is already JSON."""
    return f'{{"type":"update","version":{version},"events":{events},"state":{to_json(changes).decode()}}}'
