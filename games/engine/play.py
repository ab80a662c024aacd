"""What a seat or the host can do in a game. Each action gives its events, or refuses."""

from collections.abc import Mapping, Sequence
from typing import Protocol, Self, TypeAlias

from games.engine import events as ev
from games.engine.errors import Illegal
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId, Seats
from games.engine.flow import Flow
from games.engine.game import Game
from games.engine.rules import Throw, Tiles
from games.engine.settings import Settings
from games.engine.turn import Turn

Events: TypeAlias = list[ev.GameEvent]


class Dice(Protocol):
    @property
    def seed(self) -> str: ...

    def roll(self, n: int, count: int, /) -> Throw: ...

    def of(self, seat: PlayerId, /) -> Self: ...


def begin(settings: Settings, start: ev.GameStarted) -> Events:
    settings.format.referee.check_seats(start.seats)
    flow = Flow(Game.started(settings, start), "")
    flow.add(start, ev.RoundDealt(1, start.seats))
    return flow.carry_on()


def roll(game: Game, count: int, dice: Dice, seat: PlayerId | None = None) -> Events:
    turn, rules = turn_of(game, seat), game.rules
    if turn.roll:
        raise Illegal(_("Pay the roll on the lid before you roll again."))
    if count not in rules.dice(turn.tiles):
        raise Illegal(_("One die is not allowed with these tiles. Roll two."))
    thrower = game.thrower(turn.player)
    n = game.rolls.get(thrower, 0) + 1
    rolled = ev.Rolled(turn.player, n, (dice.of(thrower) if thrower else dice).roll(n, count))
    if game.round.begun and rules.ways(turn.tiles, rolled.dice):
        return [rolled]
    flow = Flow(game, dice.seed)
    flow.add(rolled)
    flow.begin_round()
    if flow.game.turns[turn.player].is_stuck(rules):
        flow.end_turn(turn.player, "no_way")
    return flow.carry_on()


def shut(game: Game, tiles: Sequence[int], dice: Dice, seat: PlayerId | None = None) -> Events:
    turn, way = turn_of(game, seat), tuple(sorted(tiles))
    if way not in turn.ways(game.rules):
        raise _why_not(game, turn, way)
    if way != turn.tiles:
        return [ev.Shut(turn.player, way)]
    flow = Flow(game, dice.seed)
    flow.add(ev.Shut(turn.player, way))
    flow.end_turn(turn.player, "reopened" if turn.reopening else "shut_box")
    return flow.carry_on()


def undo(game: Game, seat: PlayerId | None = None) -> Events:
    turn = turn_of(game, seat)
    if turn.last_choice is None:
        raise Illegal(_("There is no choice of tiles to undo. A roll is never taken back."))
    return [ev.Undone(turn.player)]


def hint(game: Game, seat: PlayerId | None = None) -> Events:
    turn = turn_of(game, seat)
    if not game.settings.gives_hints:
        raise Illegal(_("Hints are off at this table."))
    return [ev.Hinted(turn.player)]


def stand_in(game: Game, seat: PlayerId | None = None) -> Events:
    turn = turn_of(game, seat)
    if turn.stand_in:
        raise Illegal(_("The stand-in is already finishing this turn."))
    return [ev.StoodIn(turn.player)]


def score(game: Game, left_open: Sequence[int], dice: Dice, seat: PlayerId | None = None) -> Events:
    """Take down the end of a turn that was played on a real box."""
    turn, left = turn_of(game, seat, real_dice=True), _in_the_box(game, left_open)
    if not set(left).symmetric_difference(turn.open(game.rules)) <= set(turn.tiles):
        raise Illegal(_("In a tug the shutter only shuts tiles, and the opener only opens them."))
    flow = Flow(game, dice.seed)
    flow.begin_round()
    flow.add(ev.TurnEnded(turn.player, left, game.rules.score(left), "scored"))
    return flow.carry_on()


def undo_score(game: Game, dice: Dice) -> Events:
    if (slip := game.slip()) is None:
        raise Illegal(_("This round has no score to undo. Mend a confirmed round with a correction."))
    flow = Flow(game, dice.seed)
    flow.add(ev.ScoreUndone(slip.player))
    if game.unbegun and not flow.game.round.turns:
        antes = {seat: net - game.unbegun.net.get(seat, 0) for seat, net in game.net.items()}
        flow.add(ev.RoundRecalled(_taken_back(antes)))
        flow.deal()
    return flow.carry_on()


def mend_score(game: Game, seat: PlayerId, left_open: Sequence[int], dice: Dice) -> Events:
    if not game.referee.scored:
        raise Illegal(_("Here each turn follows from the one before. Undo them from the last."))
    if game.slip(seat) is None:
        raise Illegal(_("No score has been tapped in for that player in this round."))
    left = _in_the_box(game, left_open)
    flow = Flow(game, dice.seed)
    flow.add(ev.ScoreMended(seat, left, game.rules.score(left)))
    return flow.carry_on()


def confirm_round(game: Game, dice: Dice) -> Events:
    if game.turns:
        raise Illegal(_("This round still has turns to be played."))
    flow = Flow(game, dice.seed)
    flow.end_round()
    flow.deal(no_more=game.stopped)
    return flow.carry_on()


def reopen_round(game: Game, by: PlayerId) -> Events:
    if game.unconfirmed is None:
        raise Illegal(_("Only a real box's latest round can be reopened, until the next one begins."))
    return [ev.RoundReopened(_taken_back(ev.net(game.booked_since)), by)]


def reseat(game: Game, roster: Seats, dice: Dice) -> Events:
    """Follow a change in who is sitting in. A round that has begun keeps its seats."""
    flow = Flow(game, dice.seed)
    flow.add(ev.RosterChanged(roster))
    if not game.round.begun:
        flow.deal()
    return flow.carry_on()


def forfeit(game: Game, player: PlayerId, dice: Dice) -> Events:
    """Score a leaver's box as it stands, if they have a part in a round that has begun."""
    if not game.round.in_play or player not in game.round.stayed:
        return []
    if (cut_short := game.referee.cut_short(game, player)) is None:
        return []
    flow = Flow(game, dice.seed)
    flow.add(ev.Forfeited(player))
    for seat in cut_short:
        flow.end_turn(seat, "left")
    return flow.carry_on()


def end(game: Game, dice: Dice) -> Events:
    flow = Flow(game, dice.seed)
    flow.stop()
    return flow.carry_on()


def turn_of(game: Game, seat: PlayerId | None, *, real_dice: bool = False) -> Turn:
    """A seat's turn. With no seat named, the one at the shared box."""
    if game.settings.real_dice and not real_dice:
        raise Illegal(_("This table keeps score for a real box. Tap in the tiles left open."))
    if real_dice and not game.settings.real_dice:
        raise Illegal(_("This table rolls its own dice, so scores cannot be tapped in."))
    if (turn := game.turn if seat is None else game.turns.get(seat)) is None:
        raise Illegal(_("Nobody is at the box.") if seat is None else _("That player is not at the box."))
    return turn


def _taken_back(booked: Mapping[PlayerId, int]) -> tuple[ev.Entry, ...]:
    return tuple(ev.Entry("correction", seat, -net) for seat, net in booked.items() if net)


def _in_the_box(game: Game, tiles: Sequence[int]) -> Tiles:
    if len(set(tiles)) < len(tiles) or not set(tiles) <= set(game.rules.box):
        raise Illegal(_("Name each open tile once, and only tiles that are in this box."))
    return tuple(sorted(tiles))


def _why_not(game: Game, turn: Turn, way: Tiles) -> Illegal:
    if turn.roll is None:
        return Illegal(_("There is no roll to pay. Roll first."))
    if len(set(way)) < len(way):
        return Illegal(_("Each tile can be used once."))
    if missing := [tile for tile in way if tile not in turn.tiles]:
        message = _("Tile %(tile)s is not shut.") if turn.reopening else _("Tile %(tile)s is not open.")
        return Illegal(message, tile=missing[0])
    return game.rules.why_not(turn.roll, way)
