"""Playing a game's events again, to find the first that does not follow from those before it."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine import events as ev
from games.engine import play
from games.engine.errors import Illegal, Refusal
from games.engine.errors import gettext_noop as _
from games.engine.game import Game
from games.engine.play import Dice, Events
from games.engine.settings import Settings


@dataclass(frozen=True, slots=True)
class Fault:
    """Where the events part from the rules: what was due there, or why nothing like it could be."""

    index: int
    due: ev.GameEvent | None = None
    refusal: str = ""


def first_fault(settings: Settings, events: Sequence[ev.GameEvent], dice: Dice) -> Fault | None:
    game: Game | None = None
    index = 0
    while game is None or not game.over:
        try:
            due = _next_events(
                settings, game, events[index:] if game is None else _ahead(events, index), dice
            )
        except Refusal as refusal:
            return Fault(index, refusal=str(refusal))
        for event in due:
            if index == len(events) or events[index] != event:
                return Fault(index, due=event)
            game = (
                Game.started(settings, event)
                if isinstance(event, ev.GameStarted)
                else game and game.apply(event)
            )
            index += 1
    return Fault(index, refusal=_("The game was already over.")) if index < len(events) else None


def _ahead(events: Sequence[ev.GameEvent], index: int) -> Sequence[ev.GameEvent]:
    # Enough to see a real-dice score behind the start of its round and two pools' antes.
    return events[index : index + 4]


def _next_events(settings: Settings, game: Game | None, ahead: Sequence[ev.GameEvent], dice: Dice) -> Events:
    """Work out what someone did from the first event, and do it again."""
    if not ahead:
        raise Illegal(_("The record stops before the game ends."))
    if game is None:
        if not isinstance(ahead[0], ev.GameStarted) or len(set(ahead[0].seats)) < len(ahead[0].seats):
            raise Illegal(_("A record begins with the start of a game, each seat named once."))
        return play.begin(settings, ahead[0])
    match ahead[0]:
        case ev.RosterChanged(seats) if len(set(seats)) == len(seats):
            return play.reseat(game, seats, dice)
        case ev.Forfeited(player) if events := play.forfeit(game, player, dice):
            return events
        case ev.PaidOut() | ev.GameEnded() if not _confirms(game, ahead):
            return play.end(game, dice)
    return _scorekeeping(game, ahead, dice) if settings.real_dice else _move(game, ahead[0], dice)


def _confirms(game: Game, ahead: Sequence[ev.GameEvent]) -> bool:
    return game.turn is None and len(ahead) > 1 and isinstance(ahead[1], ev.RoundEnded)


def _move(game: Game, event: ev.GameEvent, dice: Dice) -> Events:
    match event:
        case ev.Rolled():
            return play.roll(game, len(event.dice), dice)
        case ev.Shut():
            return play.shut(game, event.tiles, dice)
        case ev.Undone():
            return play.undo(game)
        case ev.Hinted():
            return play.hint(game)
        case ev.StoodIn():
            return play.stand_in(game)
    raise Illegal(_("The seat at the box had still to move."))


def _scorekeeping(game: Game, ahead: Sequence[ev.GameEvent], dice: Dice) -> Events:
    if isinstance(ahead[0], ev.ScoreUndone):
        return play.undo_score(game, dice)
    scored = next((event for event in ahead if isinstance(event, ev.TurnEnded)), None)
    return play.score(game, scored.open, dice) if game.turn and scored else play.confirm_round(game, dice)
