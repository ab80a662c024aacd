"""Playing a game's events again, to find the first that does not follow from those before it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from games.engine import events as ev
from games.engine import play
from games.engine.errors import Illegal, Refusal
from games.engine.errors import gettext_noop as _
from games.engine.game import Game
from games.engine.play import Dice, Events
from games.engine.rules import Throw
from games.engine.settings import Settings


@dataclass(frozen=True, slots=True)
class Fault:
    """The first event that breaks the rules, with the event that was due or the refusal that applied."""

    index: int
    due: ev.GameEvent | None = None
    refusal: str = ""


@dataclass(frozen=True, slots=True)
class _Unchecked:
    """Dice with an unknown seed. They return the recorded roll, clamped to faces that exist."""

    event: ev.GameEvent | None
    seed: str = ""

    def roll(self, n: int, count: int, /) -> Throw:
        faces = self.event.dice if isinstance(self.event, ev.Rolled) else ()
        return tuple(min(max(face, 1), 6) for face in faces)

    def of(self, seat: ev.PlayerId, /) -> Self:
        return self


def first_fault(settings: Settings, events: Sequence[ev.GameEvent], *seeded: Dice | None) -> Fault | None:
    """The first fault, if any. Pass the dice of each seed in order (None if unknown): a restore reseeds."""
    game: Game | None = None
    later: Iterator[Dice | None] = iter(seeded)
    index, dice = 0, next(later)
    while game is None or not game.over or index < len(events):
        ahead = _ahead(events, index)
        try:
            due = _next_events(settings, game, ahead, dice or _Unchecked(ahead[0] if ahead else None))
        except Refusal as refusal:
            return Fault(index, refusal=str(refusal))
        for event in due:
            if index == len(events) or events[index] != event:
                return Fault(index, due=event)
            if isinstance(event, ev.GameStarted):
                game = Game.started(settings, event)
            elif isinstance(event, ev.Reseeded):
                dice = next(later)
            elif game:
                game = game.apply(event)
            index += 1
    return None


def _ahead(events: Sequence[ev.GameEvent], index: int) -> Sequence[ev.GameEvent]:
    # Enough to see a real-dice score behind the start of its round and two pools' antes.
    return events[index : index + 4]


def _next_events(settings: Settings, game: Game | None, ahead: Sequence[ev.GameEvent], dice: Dice) -> Events:
    """Infer the action from the next recorded event, and perform it again."""
    if not ahead:
        raise Illegal(_("The record stops before the game ends."))
    if game is None:
        if not isinstance(ahead[0], ev.GameStarted) or len(set(ahead[0].seats)) < len(ahead[0].seats):
            raise Illegal(_("A record begins with the start of a game, each seat named once."))
        return play.begin(settings, ahead[0])
    if isinstance(ahead[0], ev.RoundReopened):
        return play.reopen_round(game, ahead[0].by)
    if game.over:
        raise Illegal(_("The game was already over."))
    match ahead[0]:
        case ev.Reseeded():
            return [ahead[0]]
        case ev.RosterChanged(seats) if len(set(seats)) == len(seats):
            return play.reseat(game, seats, dice)
        case ev.Forfeited(player) if events := play.forfeit(game, player, dice):
            return events
        case ev.PaidOut() | ev.GameEnded() | ev.TieBreakCalled() if not _confirms(game, ahead):
            return play.end(game, dice)
    return _scorekeeping(game, ahead, dice) if settings.real_dice else _move(game, ahead[0], dice)


def _confirms(game: Game, ahead: Sequence[ev.GameEvent]) -> bool:
    return not game.turns and len(ahead) > 1 and isinstance(ahead[1], ev.RoundEnded)


def _move(game: Game, event: ev.GameEvent, dice: Dice) -> Events:
    seat = _mover(game, event)
    match event:
        case ev.Rolled():
            return play.roll(game, len(event.dice), dice, seat)
        case ev.Shut():
            return play.shut(game, event.tiles, dice, seat)
        case ev.Undone():
            return play.undo(game, seat)
        case ev.Hinted():
            return play.hint(game, seat)
        case ev.StoodIn():
            return play.stand_in(game, seat)
    raise Illegal(_("The seat at the box had still to move."))


def _scorekeeping(game: Game, ahead: Sequence[ev.GameEvent], dice: Dice) -> Events:
    match ahead[0]:
        case ev.ScoreUndone():
            return play.undo_score(game, dice)
        case ev.ScoreMended(player, left_open):
            return play.mend_score(game, player, left_open, dice)
    scored = next((event for event in ahead if isinstance(event, ev.TurnEnded)), None)
    if game.turns and scored:
        return play.score(game, scored.open, dice, _mover(game, scored))
    return play.confirm_round(game, dice)


def _mover(game: Game, event: ev.GameEvent) -> ev.PlayerId | None:
    """The seat that moved. It is read from the record only when all play at once; otherwise None."""
    return getattr(event, "player", None) if game.settings.format.together else None
