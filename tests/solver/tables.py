"""Games played through the real engine, with seeded dice."""

import random
from functools import reduce

from games.engine import events as ev
from games.engine import play
from games.engine.game import Game
from games.solver.advice import advise
from games.solver.levels import simple_move
from games.solver.plans.cache import PlanCache

PLANS = PlanCache()


class SeededDice:
    seed = ""

    def __init__(self, seed, script=()):
        self.random, self.script = random.Random(seed), list(script)

    def roll(self, n, count):
        return self.script.pop(0) if self.script else tuple(self.random.randint(1, 6) for _ in range(count))


def names(seats):
    return tuple(f"p{seat}" for seat in range(seats))


class Table:
    def __init__(self, settings, seats, seed=0, script=()):
        self.settings, self.dice, self.events = settings, SeededDice(seed, script), []
        start = ev.GameStarted(1, names(seats), settings.format.limit, repr((settings, seats, seed)), ())
        self.game = Game.started(settings, start)
        self.add(play.begin(settings, start))

    def add(self, events):
        self.events += events
        self.game = reduce(Game.apply, events, self.game)
        return self

    def roll(self, count=2):
        return self.add(play.roll(self.game, count, self.dice))

    def shut(self, *tiles):
        return self.add(play.shut(self.game, tiles, self.dice))

    def leave(self, player):
        roster = tuple(seat for seat in self.game.roster if seat != player)
        self.add(play.reseat(self.game, roster, self.dice))
        return self if self.game.over else self.add(play.forfeit(self.game, player, self.dice))

    def move(self, level):
        turn = self.game.turn
        if level == "expert":
            move = advise(self.game, PLANS).move
        else:
            move = simple_move(level, self.game.rules, turn.tiles, turn.roll)
        return self.roll(move.dice) if move.dice else self.shut(*move.tiles)

    def play_out(self, *levels):
        """Seat n plays at the n-th level; any further seats, at the last."""
        while not self.game.over:
            self.move(levels[min(int(self.game.turn.player[1:]), len(levels) - 1)])
        return self
