"""A round: one turn for each seat or, in a tug, as many as it takes."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from games.engine.events import PlayerId, ScoreMended, ScoreUndone, Seats, TurnEnded


@dataclass(frozen=True)
class Round:
    number: int
    seats: Seats  # In order of play.
    turns: tuple[TurnEnded, ...] = ()
    begun: bool = False  # The first roll fixes the seats and antes.
    over: bool = False
    winners: Seats = ()
    gone: Seats = ()
    net: Mapping[PlayerId, int] = field(default_factory=dict)
    carried: int = 0
    out: Seats = ()  # Whom it knocked out.
    tie_break: bool = False

    @property
    def scores(self) -> dict[PlayerId, int]:
        return {turn.player: turn.score for turn in self.turns}

    @property
    def to_beat(self) -> int | None:
        return min((turn.score for turn in self.turns), default=None)

    @property
    def leaders(self) -> Seats:
        """The seats with the lowest score so far, in order of play."""
        scores, best = self.scores, self.to_beat
        return tuple(seat for seat in self.seats if seat in scores and scores[seat] == best)

    @property
    def waiting(self) -> Seats:
        """The seats with no score yet, including the one at the box."""
        scores = self.scores
        return tuple(seat for seat in self.seats if seat not in scores)

    @property
    def stayed(self) -> Seats:
        return tuple(seat for seat in self.seats if seat not in self.gone)

    @property
    def box_shut(self) -> bool:
        return any(not turn.open for turn in self.turns)

    @property
    def in_play(self) -> bool:
        return self.begun and not self.over

    def rescored(self, slip: TurnEnded, event: ScoreUndone | ScoreMended) -> Self:
        """The round with one turn mended or undone. If that turn was a forfeit, the seat is back in."""
        turns = list(self.turns)
        place = max(place for place, turn in enumerate(turns) if turn is slip)
        if isinstance(event, ScoreMended):
            turns[place] = replace(slip, open=event.open, score=event.score, reason="scored")
        else:
            del turns[place]
        gone = self.gone
        if slip.reason == "left":  # In a tug it may have been the other seat that left.
            gone = tuple(seat for seat in gone if seat != slip.player) if slip.player in gone else gone[:-1]
        return replace(self, turns=tuple(turns), gone=gone)
