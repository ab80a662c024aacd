"""What a seat does at its box."""

from functools import partial
from typing import Literal

from pydantic import Field

from games.engine import play
from games.engine.errors import Invalid
from games.engine.errors import gettext_noop as _
from games.engine.game import Game
from games.engine.table import hosting
from games.engine.table.state import Table
from games.protocol import frames
from games.protocol.settings import TileList
from games.tables.actions import Action, Command, Events, Role
from games.workers import solving


class Move(Command):
    role = Role.PLAYER
    step: int

    def check(self, table: Table) -> None:
        if self.preview:  # It would give away the dice, or a hint that the record does not show.
            raise Invalid(_("A move cannot be previewed."))

    def game(self, at: Action) -> Game:
        return hosting.at_the_box(at.table, at.actor, self.step)


class Roll(Move):
    type: Literal["roll"]
    dice: int = Field(ge=1, le=2)

    def events(self, at: Action) -> Events:
        return play.roll(self.game(at), self.dice, at.dice, at.actor)


class Shut(Move):
    type: Literal["shut"]
    tiles: TileList

    def events(self, at: Action) -> Events:
        return play.shut(self.game(at), self.tiles, at.dice, at.actor)


class Undo(Move):
    type: Literal["undo"]

    def events(self, at: Action) -> Events:
        return play.undo(self.game(at), at.actor)


class Hint(Move):
    type: Literal["hint"]

    def events(self, at: Action) -> Events:
        game = self.game(at)
        hinted = play.hint(game, at.actor)
        advise = partial(solving.advise, game, at.actor, table=at.table_id)
        at.reply["hint"] = frames.best_move(at.solved(self.step, advise))
        return hinted
