"""A game's events, replayed into the rounds and acts that a review looks at."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from games.engine import events as ev
from games.engine.errors import Invalid
from games.engine.errors import gettext_noop as _
from games.engine.game import Game
from games.engine.rules import Tiles
from games.engine.settings import Settings
from games.solver.goals.position import Position
from games.solver.goals.view import position_of, spot_of
from games.solver.results import Mistake, Move, Step
from games.solver.sweep.turn import Spot

MOST_EVENTS = 20_000
MOST_EVENTS_TOGETHER = 8000  # Lower, since each event changes every other seat's goal.


@dataclass(slots=True)
class Act:
    index: int
    event: ev.Rolled | ev.Shut | ev.Undone | ev.TurnEnded
    position: Position
    before: Spot
    after: Spot
    open: Tiles
    hinted: bool
    stand_in: bool
    undone: bool = False

    @property
    def move(self) -> Move | None:
        if isinstance(self.event, ev.Rolled):
            return Move(dice=len(self.event.dice))
        return Move(tiles=self.event.tiles) if isinstance(self.event, ev.Shut) else None

    def step(self, number: int, chances: dict[str, float], mistake: Mistake | None) -> Step:
        event = self.event
        return Step(
            index=self.index,
            kind=event.type,
            round=number,
            player=event.player,
            open=self.open,
            roll=event.dice if isinstance(event, ev.Rolled) else self.before.roll or self.after.roll,
            move=self.move,
            score=event.score if isinstance(event, ev.TurnEnded) else None,
            chances=chances,
            mistake=mistake,
            hinted=self.hinted,
            stand_in=self.stand_in,
            undone=self.undone,
        )


@dataclass(slots=True)
class PlayedRound:
    number: int
    tie_break: bool
    acts: list[Act] = field(default_factory=list)
    winners: ev.Seats = ()  # Empty if the round was never finished.

    @property
    def counts(self) -> bool:
        """Whether the round counts towards rounds won. A tie-break decides only the game."""
        return bool(self.winners) and not self.tie_break

    def add(self, act: Act) -> None:
        if self.acts:
            act.position = _sharing(self.acts[-1].position, act.position)
        if isinstance(act.event, ev.Undone):
            own = (each for each in reversed(self.acts) if each.event.player == act.event.player)
            next(each for each in own if isinstance(each.event, ev.Shut)).undone = True
        self.acts.append(act)


@dataclass(frozen=True, slots=True)
class History:
    rounds: list[PlayedRound]
    winners: ev.Seats


def history(settings: Settings, events: Sequence[ev.GameEvent]) -> History:
    if not events or not isinstance(events[0], ev.GameStarted):
        raise Invalid(_("A review needs the whole game, from its start."))
    game, first = Game.started(settings, events[0]), _first_reviewed(settings, events)
    rounds: dict[int, PlayedRound] = {}
    hinted: set[str] = set()
    for index, event in enumerate(events):
        before, game = game, game.apply(event)
        if index < first:
            continue
        played = rounds.setdefault(game.round.number, PlayedRound(game.round.number, game.round.tie_break))
        match event:
            case ev.Hinted(player):
                hinted.add(player)
            case ev.RoundEnded(winners):
                played.winners = winners
            case ev.Rolled() | ev.Shut() | ev.Undone() | ev.TurnEnded() if before.turns:
                played.add(_act(index, event, before, game, hinted=event.player in hinted))
                hinted.discard(event.player)
    return History([played for played in rounds.values() if played.acts], game.winners)


def _first_reviewed(settings: Settings, events: Sequence[ev.GameEvent]) -> int:
    """The index of the first event to review. A huge game starts at a late round, at least the last."""
    ends = [index for index, event in enumerate(events) if isinstance(event, ev.RoundEnded)][:-1]
    most = MOST_EVENTS_TOGETHER if settings.format.together else MOST_EVENTS
    starts = [0, *(index + 1 for index in ends)]
    return next((start for start in starts if len(events) - start <= most), starts[-1])


def _act(
    index: int,
    event: ev.Rolled | ev.Shut | ev.Undone | ev.TurnEnded,
    before: Game,
    after: Game,
    *,
    hinted: bool,
) -> Act:
    seat = event.player if event.player in before.turns else next(iter(before.turns))
    position, spot = position_of(before, seat), spot_of(before, seat)
    if isinstance(event, ev.TurnEnded):
        spot = spot if event.player == seat else Spot(event.open)  # A leaver who was waiting.
        return Act(index, event, position, spot, spot, event.open, hinted, event.stand_in)
    turn = after.turns[seat]
    return Act(
        index, event, position, spot, spot_of(after, seat), turn.open(after.rules), hinted, turn.stand_in
    )


def _sharing(earlier: Position, position: Position) -> Position:
    """The position, reusing the earlier one's unchanged parts to save memory at a large table."""
    if position == earlier:
        return earlier
    shared = replace(position, scores=earlier.scores, totals=earlier.totals, to_play=earlier.to_play)
    return shared if shared == position else position
