"""Fills a table's book through the real engine and its stored rows, with a clock that the test sets."""

import json
import time
from datetime import date
from http.cookies import SimpleCookie
from itertools import count
from unittest.mock import patch

from django.db import transaction
from django.utils import timezone
from pydantic import TypeAdapter

from games import models
from games.book import standings
from games.book.league.seasons import League
from games.book.money import ledger
from games.book.nights import nights
from games.book.people import People
from games.engine import play
from games.engine.settings import Settings
from games.engine.table import book, hosting, seating
from games.identity import credentials
from games.imports.importing import Choices, plan_for
from games.imports.sheets.job import Request
from games.imports.sheets.reading import read
from games.storage import changes, projection, rows
from games.storage.store import Stored
from games.tables.actions import Action, dice_of
from games.tables.commands import read_frame

HOUR_MS = 3_600_000
SHUT = ()
_numbers = count(100)


class Everyone:
    """An attendance in which nobody is ever away."""

    def is_here(self, _player):
        return True

    was_just_here = is_here

    def is_away(self, _player):
        return False


class Scribe:
    """The players are p1, p2 and so on, in the order named. Reading `row` stores what has happened."""

    def __init__(self, *names, hours_ago=0, **settings):
        self.id, self.code = f"table{(number := next(_numbers))}", f"ABC{number}"
        self.now = int(time.time() * 1000) - hours_ago * HOUR_MS
        self.stored, self._rows, self._edits = Stored(), {}, []
        models.Table.objects.create(id=self.id, code=self.code, opened_at=timezone.now())
        self.do(hosting.open_table(self.code, self._settings(settings), names[0], seated=True))
        for name in names[1:]:
            self.do(seating.join(self.table, name, self.dice, seated=True))

    @staticmethod
    def _settings(settings):
        return TypeAdapter(Settings).validate_python({"real_dice": True} | settings)

    @property
    def table(self):
        return self.stored.table

    @property
    def dice(self):
        return dice_of(self.stored)

    @property
    def row(self):
        with transaction.atomic():
            rows.insert(self._rows.values())
            for edit in self._edits[-2:]:  # Only the newest snapshot is worth saving.
                edit()
        self._rows, self._edits = {}, []
        return models.Table.objects.get(pk=self.id)

    def do(self, events):
        self.now += 1
        seed = f"{self.stored.version:064x}"
        with patch.object(changes, "now_ms", lambda: self.now), patch("games.dice.new_seed", lambda: seed):
            change = changes.prepare(self.id, self.stored, changes.Decision(list(events)), None)
        self.stored = change.after
        self._rows[models.Commit, change.commit.version] = change.rows[0]
        for row in change.rows[1:]:
            projection.keep(self._rows, row)
        self._edits += change.edits

    def command(self, by, kind, **fields):
        command = read_frame(json.dumps({"type": kind, "id": "x", **fields}))
        at = Action(self.row.id, self.stored, self.table, self.dice, by, (by,), Everyone(), self.now, {})
        command.check(self.table)
        command.needs(at).require(self.table, by)
        self.do(command.events(at))
        return self.row

    def import_results(self, data, season=None, best="low"):
        reading = read(data, Request(today=date(2026, 4, 10)))
        plan = plan_for(self.row.id, self.stored, reading, Choices(season=season, best=best))
        if plan.events:
            self.do(plan.events)
        return plan.additions

    def league(self, season=None):
        league = League(table := self.row, People(table))
        return league.table(league.seasons[season] if season else league.current)

    def cookies(self, player):
        """Of a phone that holds this player's seat, or of a stranger's."""
        secret = credentials.new_secret()
        if player:
            digest, held = credentials.phone_digest(secret), self.row.players.get(ref=player)
            held.keys.create(id=f"{held.id}/{digest}", digest=digest, generation=held.generation)
        return SimpleCookie({credentials.PHONE_COOKIE: secret})

    def wait(self, hours):
        self.now += hours * HOUR_MS

    def configure(self, **settings):
        self.do(hosting.configure(self.table, self._settings(settings), agreed=self.table.players))

    def start(self, limit=None):
        self.do(hosting.start(self.table, limit))

    def score(self, left_open):
        self.do(play.score(self.table.game, left_open, self.dice))

    def round(self, **left_open):
        """A round on a real box, in a new game if none is on."""
        if not self.table.playing:
            self.start()
        while seat := next(iter(self.table.turns), None):
            self.do(play.score(self.table.game, left_open[seat], self.dice, seat))
        self.do(play.confirm_round(self.table.game, self.dice))

    def move(self):
        """With the server's dice: roll, or pay in the last way listed, which is seldom the best."""
        game = self.table.game
        if ways := game.turn.ways(game.rules):
            self.do(play.shut(game, ways[-1], self.dice))
        else:
            self.do(play.roll(game, 2, self.dice))

    def play_game(self):
        if not self.table.playing:
            self.start()
        while self.table.playing:
            self.move()

    def end(self):
        self.do(play.end(self.table.game, self.dice))

    def add_computer(self, level):
        self.do(seating.add_computer(self.table, level, self.dice))

    def pay(self, payer, payee, amount):
        self.do(book.pay(self.table, payer, payee, amount, "p1"))

    def correct(self, debit, credit, amount, note, corrects=None):
        self.do(book.correct(self.table, debit, credit, amount, by="p1", note=note, corrects=corrects))

    def merge(self, player, into):
        self.do(seating.merge(self.table, player, into, "p1", self.dice))

    def standings(self, *, tonight=False):
        table = self.row
        unit, rules = ledger.latest(table)[1], standings.latest_rules(table)
        found = standings.standings(table, People(table), unit, rules, nights(table.id))
        return {each.player.name: each for each in (found.latest if tonight else found.all_time)}
