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

    def of(self, seat):
        return self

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

    def roll(self, count=2, seat=None):
        return self.add(play.roll(self.game, count, self.dice, seat))

    def shut(self, *tiles, seat=None):
        return self.add(play.shut(self.game, tiles, self.dice, seat))

    def leave(self, player):
        roster = tuple(seat for seat in self.game.roster if seat != player)
        self.add(play.reseat(self.game, roster, self.dice))
        return self if self.game.over else self.add(play.forfeit(self.game, player, self.dice))

    def anyone(self):
        """The seat at the box, or playing together one of them by chance."""
        seats = list(self.game.turns)
        return seats[0] if len(seats) == 1 else self.dice.random.choice(seats)

    def move(self, level, seat=None):
        turn = self.game.turns[seat or self.anyone()]
        if level == "expert":
            return self.make(advise(self.game, PLANS, turn.player).move, turn.player)
        return self.make(simple_move(level, self.game.rules, turn.tiles, turn.roll), turn.player)

    def make(self, move, seat=None):
        return self.roll(move.dice, seat) if move.dice else self.shut(*move.tiles, seat=seat)

    def play_out(self, *levels):
        """Seat n plays at the n-th level; any further seats, at the last."""
        while not self.game.over:
            seat = self.anyone()
            self.move(levels[min(int(seat[1:]), len(levels) - 1)], seat)
        return self
