"""The state of a game, and how each event changes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Self

from games.engine import events as ev
from games.engine.events import PlayerId, Seats
from games.engine.round import Round
from games.engine.rules import Rules, without
from games.engine.settings import Settings
from games.engine.turn import Turn


@dataclass(frozen=True, slots=True)
class Game:
    settings: Settings
    start: ev.GameStarted
    roster: Seats  # Who is sitting in, in seating order.
    round: Round
    previous: Round | None = None  # The latest finished round.
    turn: Turn | None = None
    rolls: int = 0
    totals: Mapping[PlayerId, int] = field(
        default_factory=dict
    )  # Of finished rounds, for all who have played.
    wins: Mapping[PlayerId, Fraction] = field(default_factory=dict)
    out: Seats = ()
    round_pool: int = 0
    round_pool_since: int = 0  # The round whose antes opened it; a carried pool spans several.
    last_drawn: Seats = ()  # Who drew for a carried pool.
    game_pool: int = 0
    end: ev.GameEnded | None = None

    @classmethod
    def started(cls, settings: Settings, start: ev.GameStarted) -> Self:
        return cls(settings, start, roster=start.seats, round=Round(1, start.seats))

    @property
    def number(self) -> int:
        return self.start.number

    @property
    def limit(self) -> int | None:
        return self.start.limit

    @property
    def rules(self) -> Rules:
        return self.settings.rules

    @property
    def is_tug(self) -> bool:
        return self.settings.format.kind == "tug"

    @property
    def over(self) -> bool:
        return self.end is not None

    @property
    def winners(self) -> Seats:
        return self.end.winners if self.end else ()

    @property
    def latest_round(self) -> Round:
        """The round in play, or the one before it while this has not begun."""
        return self.round if self.round.begun else self.previous or self.round

    def apply(self, event: ev.GameEvent) -> Self:
        match event:
            case ev.Rolled() | ev.Shut() | ev.Undone() | ev.StoodIn():
                return self._moved(event)
            case ev.TurnStarted() | ev.TurnEnded() | ev.ScoreUndone() | ev.Forfeited():
                return self._turn_changed(event)
            case ev.RoundDealt() | ev.RoundBegan() | ev.RoundWon() | ev.RoundEnded():
                return self._round_changed(event)
            case ev.Staked() | ev.PaidOut() | ev.Carried():
                return self._pool_changed(event)
            case ev.RosterChanged(seats):
                return replace(self, roster=seats)
            case ev.GameEnded():
                return replace(self, end=event, turn=None, round=self.latest_round)
            case ev.GameStarted() | ev.Hinted():
                return self

    def _moved(self, event: ev.Rolled | ev.Shut | ev.Undone | ev.StoodIn) -> Self:
        assert self.turn is not None
        match event:
            case ev.Rolled():
                turn = self.turn.rolled(self.rules, event.dice, doubles_earn_spare=self.is_tug)
                return replace(self, turn=turn, rolls=event.n)
            case ev.Shut():
                return replace(self, turn=self.turn.flipped(event.tiles))
            case ev.Undone():
                return replace(self, turn=self.turn.undone())
            case ev.StoodIn():
                return replace(self, turn=replace(self.turn, stand_in=True))

    def _turn_changed(self, event: ev.TurnStarted | ev.TurnEnded | ev.ScoreUndone | ev.Forfeited) -> Self:
        now = self.round
        match event:
            case ev.TurnStarted(player, tiles):
                if self.is_tug and player != now.seats[0]:
                    return replace(self, turn=Turn(player, without(self.rules.box, tiles), reopening=True))
                return replace(self, turn=Turn(player, tiles))
            case ev.TurnEnded(player):
                turn = self.turn if self.turn and self.turn.player != player else None
                return replace(self, turn=turn, round=replace(now, turns=(*now.turns, event)))
            case ev.ScoreUndone():
                slip = max(i for i, turn in enumerate(now.turns) if turn.reason == "scored")
                return replace(
                    self, turn=None, round=replace(now, turns=now.turns[:slip] + now.turns[slip + 1 :])
                )
            case ev.Forfeited(player):
                out = (*self.out, player) if self.settings.format.adds_up else self.out
                return replace(self, out=out, round=replace(now, gone=(*now.gone, player)))

    def _round_changed(self, event: ev.RoundDealt | ev.RoundBegan | ev.RoundWon | ev.RoundEnded) -> Self:
        match event:
            case ev.RoundDealt(number, seats):
                turn = self.turn if self.turn and self.turn.player == seats[0] else None
                return replace(self, round=Round(number, seats), turn=turn)
            case ev.RoundBegan():
                return self._round_began()
            case ev.RoundWon(winners):
                return replace(self, round=replace(self.round, winners=winners))
            case ev.RoundEnded():
                return self._round_ended(event)

    def _round_began(self) -> Self:
        seats, out = self.round.seats, self.out
        if self.settings.format.adds_up:  # A total that misses a round can no longer be compared.
            accounted_for = {*seats, *out}
            out += tuple(seat for seat in self.totals if seat not in accounted_for)
        totals = {**self.totals, **{seat: 0 for seat in seats if seat not in self.totals}}
        return replace(self, round=replace(self.round, begun=True), totals=totals, out=out)

    def _round_ended(self, event: ev.RoundEnded) -> Self:
        finished = replace(self.round, over=True, winners=event.winners)
        scores = {} if self.is_tug else finished.scores
        totals = {seat: total + scores.get(seat, 0) for seat, total in self.totals.items()}
        share = Fraction(1, len(event.winners))
        wins = {**self.wins, **{seat: self.wins.get(seat, 0) + share for seat in event.winners}}
        return replace(
            self,
            round=finished,
            previous=finished,
            turn=None,
            totals=totals,
            wins=wins,
            out=self.out + event.out,
        )

    def _pool_changed(self, event: ev.Staked | ev.PaidOut | ev.Carried) -> Self:
        if isinstance(event, ev.Carried):
            return replace(self, last_drawn=event.seats, round=replace(self.round, carried=self.round_pool))
        paid_in = -sum(entry.amount for entry in event.entries)
        if event.pool == "game":
            return replace(self, game_pool=self.game_pool + paid_in)
        # A carried pool that is shared out at the end belongs to the round that last drew for it.
        now = _booked(self.latest_round, event.entries)
        return replace(
            self,
            round=now if self.round.begun else self.round,
            previous=now if now.over else self.previous,
            round_pool=self.round_pool + paid_in,
            round_pool_since=self.round_pool_since if self.round_pool else self.round.number,
            last_drawn=() if isinstance(event, ev.PaidOut) else self.last_drawn,
        )


def _booked(now: Round, entries: tuple[ev.Entry, ...]) -> Round:
    net = dict(now.net)
    for entry in entries:
        net[entry.player] = net.get(entry.player, 0) + entry.amount
    return replace(now, net=net, carried=0)
