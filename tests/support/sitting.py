"""A table in the engine alone, with dice that a test can load."""

from games.engine import play
from games.engine.rules import Rules
from games.engine.settings import Format, Settings, Stakes
from games.engine.table import hosting, seating
from games.engine.table.state import Table

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou"]


class LoadedDice:
    seed = "00" * 32

    def __init__(self):
        self.next = ()

    def roll(self, n, count):
        return self.next

    def of(self, seat):
        return self


class Sitting:
    """Players are p1, p2 and so on. Keywords are the format's, except `rules`, `stakes` and `real_dice`."""

    def __init__(self, seats=2, *, rules=None, stakes=None, real_dice=False, start=True, **format_):
        settings = Settings(rules or Rules(), Format(**format_), stakes or Stakes(), real_dice=real_dice)
        self.table, self.events, self.dice = Table(), [], LoadedDice()
        self.seat = None  # Who moves, where all play together.
        self.add(hosting.open_table("ABC234", settings, NAMES[0], seated=True))
        for name in NAMES[1:seats]:
            self.join(name)
        if start:
            self.start()

    @property
    def game(self):
        return self.table.game

    @property
    def turn(self):
        return self.table.turn

    @property
    def balances(self):
        return [player.balance for player in self.table.players.values()]

    def add(self, events):
        self.table = self.table.after(events)
        self.events += events
        assert sum(self.balances) + self.table.pool == 0
        return events

    def of_type(self, kind):
        return [event for event in self.events if event.type == kind]

    def join(self, name):
        return self.add(seating.join(self.table, name, self.dice, seated=True))

    def move(self, player, status):
        return self.add(seating.move(self.table, player, status, self.dice))

    def start(self):
        return self.add(hosting.start(self.table, self.table.settings.format.limit))

    def end(self):
        return self.add(play.end(self.game, self.dice))

    def roll(self, *faces):
        self.dice.next = faces
        return self.add(play.roll(self.game, len(faces), self.dice, self.seat))

    def shut(self, *tiles):
        return self.add(play.shut(self.game, tiles, self.dice, self.seat))

    def flip(self, *tiles):
        """Flip each tile in turn, with a roll that is no double unless it has to be."""
        for tile in tiles:
            self.roll(*((1,) if tile == 1 else (min(tile - 1, 6), tile - min(tile - 1, 6))))
            self.shut(tile)

    def leave_open(self, *tiles):
        """Play a whole turn on the standard box that ends with just these tiles open."""
        self.flip(*(tile for tile in range(9, 1, -1) if tile not in tiles))
        if 1 not in tiles:
            self.flip(1)
        if tiles:
            unpayable = [
                (a, b) for a in range(1, 7) for b in range(1, 7) if not self.game.rules.ways(tiles, (a, b))
            ]
            self.roll(*unpayable[0])

    def scores(self, *scores):
        """A turn for each: 0 shuts the box, up to 6 leaves that tile, up to 10 leaves a 1 and another."""
        for score in scores:
            self.leave_open(*(() if score == 0 else (score,) if score <= 6 else (1, score - 1)))

    def round(self, **scores):
        """Each named seat's turn: in the order given where all play together, else in the order of play."""
        together = self.game.settings.format.together
        for seat in list(scores if together else self.game.round.seats):
            self.seat = seat if together else None
            self.scores(scores.pop(seat))
        assert not scores

    def tap_in(self, **boxes):
        for seat, left_open in boxes.items():
            self.add(play.score(self.game, left_open, self.dice, seat))

    def confirm(self):
        return self.add(play.confirm_round(self.game, self.dice))
