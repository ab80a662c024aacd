"""The services, driven from a plain test against the test database."""

import asyncio
import json
import uuid

from games.engine.settings import Settings
from games.identity import credentials
from games.identity.credentials import Caller, Grant
from games.realtime.registry import the_registry
from games.solver.levels import simple_move
from games.tables import admission, automatic
from games.tables.commands import read_frame


class Desk:
    """Its event loop runs only during a call, so a test can use the ORM in between."""

    def __init__(self):
        self._runner = asyncio.Runner()
        self.registry = self.run(self._open())

    async def _open(self):
        registry = the_registry()
        registry.uptime.close()  # It would take each gap between calls for an outage.
        return registry

    def run(self, work, context=None):
        return self._runner.run(work, context=context)

    def close(self):
        self.run(self.registry.close())
        self._runner.close()

    def open_table(self, *names, settings=None):
        new_keys = credentials.NewKeys.for_phone(None)
        room = self.run(
            self.registry.open_table(
                names[0], settings or Settings(hints=False, chances=False), new_keys, seated=True
            )
        )
        table = DeskTable(self, room)
        for name in names[1:]:
            table.join(name)
        return table

    def enter(self, code):
        return DeskTable(self, self.run(self.registry.enter(code, None, "127.0.0.1"))[0])


class DeskTable:
    def __init__(self, desk, room):
        self.desk, self.room, self.id = desk, room, room.live.id

    @property
    def table(self):
        return self.room.live.table

    @property
    def version(self):
        return self.room.live.stored.version

    def join(self, name):
        return self.desk.run(
            admission.join(self.room.live, name, credentials.NewKeys.for_phone(None), seated=True)
        )

    def sending(self, actor, kind, /, **fields):
        command = read_frame(json.dumps({"type": kind, "id": uuid.uuid4().hex, **fields}))
        return self.room.perform(Caller((Grant(actor, self.table.players[actor].generation),)), command)

    def do(self, actor, kind, /, **fields):
        return self.desk.run(self.sending(actor, kind, **fields))

    def move(self, seat=None):
        """One move for a seat, or for the first at a box: by hand, unless a computer has the turn."""
        turn, rules = self.table.turns[seat or next(iter(self.table.turns))], self.table.game.rules
        if turn.stand_in or self.table.players[turn.player].level:
            move = simple_move("hard", rules, turn.tiles, turn.roll)
            return self.desk.run(automatic.make_move(self.room.live, turn.step, move))
        if turn.roll:
            return self.do(turn.player, "shut", step=turn.step, tiles=turn.ways(rules)[0])
        return self.do(turn.player, "roll", step=turn.step, dice=2)

    def finish_turn(self, seat):
        number = self.table.game.round.number
        while seat in self.table.turns and self.table.game.round.number == number:
            self.move(seat)

    def call_time(self, seat):
        self.desk.run(automatic.call_time(self.room.live, seat, lambda _stored: True, ()))

    def play_out(self):
        while self.table.playing:
            self.move()

    def play_game(self):
        self.do(self.table.owner, "start")
        self.play_out()
