"""What a seat or the host can do in a game. Each action gives its events, or refuses."""

from collections.abc import Sequence
from typing import Protocol, TypeAlias

from games.engine import events as ev
from games.engine import formats
from games.engine.errors import Illegal
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId, Seats
from games.engine.flow import Flow
from games.engine.game import Game
from games.engine.rules import Roll, Tiles
from games.engine.settings import Settings
from games.engine.turn import Turn

Events: TypeAlias = list[ev.GameEvent]


class Dice(Protocol):
    @property
    def seed(self) -> str: ...

    def roll(self, n: int, count: int, /) -> Roll: ...


def begin(settings: Settings, start: ev.GameStarted) -> Events:
    if not start.seats:
        raise Illegal(_("Nobody is sitting in."))
    if settings.format.kind == "tug" and len(start.seats) != 2:
        raise Illegal(_("A tug needs exactly two players sitting in, not %(count)s."), count=len(start.seats))
    return [start, ev.RoundDealt(1, start.seats), ev.TurnStarted(start.seats[0], settings.rules.box)]


def roll(game: Game, count: int, dice: Dice) -> Events:
    turn = _turn(game, real_dice=False)
    if turn.roll:
        raise Illegal(_("Pay the roll on the lid before you roll again."))
    if count not in game.rules.dice(turn.tiles):
        raise Illegal(_("One die is not allowed with these tiles. Roll two."))
    flow, n = Flow(game, dice.seed), game.rolls + 1
    flow.add(ev.Rolled(turn.player, n, dice.roll(n, count)))
    flow.begin_round()
    if (after := flow.game.turn) and after.roll and not after.ways(game.rules):
        flow.end_turn("no_way")
    return flow.carry_on()


def shut(game: Game, tiles: Sequence[int], dice: Dice) -> Events:
    turn, way = _turn(game, real_dice=False), tuple(sorted(tiles))
    if way not in turn.ways(game.rules):
        raise _why_not(game, turn, way)
    flow = Flow(game, dice.seed)
    flow.add(ev.Shut(turn.player, way))
    if way == turn.tiles:
        flow.end_turn("reopened" if turn.reopening else "shut_box")
    return flow.carry_on()


def undo(game: Game) -> Events:
    turn = _turn(game, real_dice=False)
    if turn.last_choice is None:
        raise Illegal(_("There is no choice of tiles to undo. A roll is never taken back."))
    return [ev.Undone(turn.player)]


def hint(game: Game) -> Events:
    turn = _turn(game, real_dice=False)
    if not game.settings.gives_hints:
        raise Illegal(_("Hints are off at this table."))
    return [ev.Hinted(turn.player)]


def stand_in(game: Game) -> Events:
    turn = _turn(game, real_dice=False)
    if turn.stand_in:
        raise Illegal(_("The stand-in is already finishing this turn."))
    return [ev.StoodIn(turn.player)]


def score(game: Game, left_open: Sequence[int], dice: Dice) -> Events:
    """Take down the end of a turn that was played on a real box."""
    turn, left = _turn(game, real_dice=True), tuple(sorted(left_open))
    if len(set(left)) < len(left) or not set(left) <= set(game.rules.box):
        raise Illegal(_("Name each open tile once, and only tiles that are in this box."))
    if not set(left).symmetric_difference(turn.open(game.rules)) <= set(turn.tiles):
        raise Illegal(_("In a tug the shutter only shuts tiles, and the opener only opens them."))
    flow = Flow(game, dice.seed)
    flow.begin_round()
    flow.add(ev.TurnEnded(turn.player, left, game.rules.score(left), "scored"))
    return flow.carry_on()


def undo_score(game: Game, dice: Dice) -> Events:
    if (slip := game.round.last_scored) is None:
        raise Illegal(_("This round has no score to undo. Mend a confirmed round with a correction."))
    flow = Flow(game, dice.seed)
    flow.add(ev.ScoreUndone(slip.player))
    return flow.carry_on()


def confirm_round(game: Game, dice: Dice) -> Events:
    if game.turn is not None:
        raise Illegal(_("This round still has turns to be played."))
    flow = Flow(game, dice.seed)
    flow.end_round()
    return flow.carry_on()


def reseat(game: Game, roster: Seats, dice: Dice) -> Events:
    """Follow a change in who is sitting in. A round that has begun keeps its seats."""
    flow = Flow(game, dice.seed)
    flow.add(ev.RosterChanged(roster))
    if not game.round.begun:
        flow.deal()
    return flow.carry_on()


def forfeit(game: Game, player: PlayerId, dice: Dice) -> Events:
    """Score a leaver's box as it stands, if they have a part in a round that has begun."""
    now = game.round
    if not now.in_play or player not in now.seats or player in now.gone:
        return []
    if game.is_tug and formats.next_seat(game) is None:
        return []
    flow = Flow(game, dice.seed)
    flow.add(ev.Forfeited(player))
    if game.turn and (game.turn.player == player or game.is_tug):
        flow.end_turn("left")
    elif player in now.waiting:
        flow.add(ev.TurnEnded(player, game.rules.box, game.rules.score(game.rules.box), "left"))
    return flow.carry_on()


def end(game: Game, dice: Dice) -> Events:
    flow = Flow(game, dice.seed)
    flow.stop()
    return flow.events


def _turn(game: Game, *, real_dice: bool) -> Turn:
    if game.settings.real_dice and not real_dice:
        raise Illegal(_("This table keeps score for a real box. Tap in the tiles left open."))
    if real_dice and not game.settings.real_dice:
        raise Illegal(_("This table rolls its own dice, so scores cannot be tapped in."))
    if game.turn is None:
        raise Illegal(_("Nobody is at the box."))
    return game.turn


def _why_not(game: Game, turn: Turn, way: Tiles) -> Illegal:
    if turn.roll is None:
        return Illegal(_("There is no roll to pay. Roll first."))
    if len(set(way)) < len(way):
        return Illegal(_("Each tile can be used once."))
    if missing := [tile for tile in way if tile not in turn.tiles]:
        message = _("Tile %(tile)s is not shut.") if turn.reopening else _("Tile %(tile)s is not open.")
        return Illegal(message, tile=missing[0])
    if game.rules.pay == "jackpot":
        return Illegal(_("In Jackpot you flip exactly one tile: either die, or their sum."))
    if sum(way) != sum(turn.roll):
        return Illegal(
            _("Those tiles make %(made)s, but the roll is %(roll)s."), made=sum(way), roll=sum(turn.roll)
        )
    return Illegal(_("At this table you may flip two tiles at most."))
