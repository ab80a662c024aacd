"""Keeping score for a real box."""

from typing import Literal

from games.engine import events as ev
from games.engine import play
from games.engine.game import Game
from games.engine.table import events as tev
from games.engine.table import hosting, seating
from games.engine.table.absence import Intervened
from games.protocol.commands import Id
from games.protocol.settings import TileList
from games.tables.actions import Action, Command, Events, Role


class Scorekeeping(Command):
    role = Role.HOST
    step: int


class Score(Scorekeeping):
    """Enter a turn's score. The seat at the box may send it, and a host may for any seat."""

    role = Role.PLAYER
    type: Literal["score"]
    open: TileList

    def events(self, at: Action) -> Events:
        if at.by_host:
            game, seat = hosting.seat_at_step(at.table, self.step)
        else:
            game, seat = hosting.at_the_box(at.table, at.actor, self.step), at.actor
        return _marked(at, game, play.score(game, self.open, at.dice, seat))


class MendScore(Scorekeeping):
    type: Literal["mend_score"]
    player: Id
    open: TileList

    def events(self, at: Action) -> Events:
        game = hosting.at_step(at.table, self.step)
        mended = play.mend_score(game, self.player, self.open, at.dice)
        return _marked(at, game, _unskipped(at, game.slip(self.player), mended))


class UndoScore(Scorekeeping):
    type: Literal["undo_score"]

    def events(self, at: Action) -> Events:
        game = hosting.at_step(at.table, self.step)
        return _unskipped(at, game.slip(), play.undo_score(game, at.dice))


class Skip(Scorekeeping):
    type: Literal["skip"]

    def events(self, at: Action) -> Events:
        game, seat = hosting.seat_at_step(at.table, self.step)
        absent = play.turn_of(game, seat, real_dice=True).player
        named = [Intervened(at.actor, "sit_out", absent, game.round.number)] if absent != at.actor else []
        return _marked(at, game, [*seating.skip(at.table, absent, at.dice, at.actor), *named])


class ConfirmRound(Scorekeeping):
    type: Literal["confirm_round"]

    def events(self, at: Action) -> Events:
        return play.confirm_round(hosting.at_step(at.table, self.step), at.dice)


class ReopenRound(Command):
    role = Role.OWNER
    type: Literal["reopen_round"]

    def events(self, at: Action) -> Events:
        return hosting.reopen_round(at.table, at.actor, at.dice)


class SeenScores(Command):
    role = Role.OWNER
    type: Literal["seen_scores"]

    def events(self, at: Action) -> Events:
        return [tev.ScoresSeen()] if at.table.taken_down else []


def _unskipped(at: Action, slip: ev.TurnEnded | None, events: Events) -> Events:
    if slip is None or slip.reason != "left":
        return events
    return [*events, *seating.unskip(at.table.after(events), slip.player, at.dice)]


def _marked(at: Action, game: Game, events: Events) -> Events:
    if at.by_owner or not at.by_host or not game.settings.staked:
        return events
    scores = (event for event in events if isinstance(event, ev.TurnEnded | ev.ScoreMended))
    return [
        *events,
        *(tev.TakenDown(at.actor, s.player, game.number, game.round.number, s.score) for s in scores),
    ]
