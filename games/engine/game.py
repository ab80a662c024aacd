"""The state of a game, and how each event changes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Self

from games.engine import events as ev
from games.engine.events import PlayerId, Seats
from games.engine.formats.referee import Referee
from games.engine.formats.tie_break import TIE_BREAK
from games.engine.points import places_by
from games.engine.round import Round
from games.engine.rules import Rules
from games.engine.settings import Settings
from games.engine.turn import Turn
from games.engine.values import replace


@dataclass(frozen=True)
class Game:
    settings: Settings
    start: ev.GameStarted
    roster: Seats  # Who is sitting in, in seating order.
    round: Round
    previous: Round | None = None  # The latest finished round.
    # The turns in play. One, unless all play at once.
    turns: Mapping[PlayerId, Turn] = field(default_factory=dict)
    step: int = 0  # The highest `Turn.step` so far. It carries on from the table's last game.
    rolls: Mapping[PlayerId, int] = field(default_factory=dict)  # The number of rolls so far, by `thrower`.
    totals: Mapping[PlayerId, int] = field(default_factory=dict)  # Of finished rounds, for all who played.
    turns_taken: Mapping[PlayerId, int] = field(default_factory=dict)  # The number of turns in each total.
    # The number of turns that the stand-in finished.
    stood_in: Mapping[PlayerId, int] = field(default_factory=dict)
    before_stage: Mapping[PlayerId, int] = field(default_factory=dict)  # The totals as this stage began.
    wins: Mapping[PlayerId, Fraction] = field(default_factory=dict)
    out: Seats = ()  # Knocked out, or dropped out.
    # For each seat knocked out: (round, total).
    exits: Mapping[PlayerId, tuple[int, int]] = field(default_factory=dict)
    # For each seat that dropped out: (round, number already out).
    dropouts: Mapping[PlayerId, tuple[int, int]] = field(default_factory=dict)
    tied: Seats = ()  # The seats that went into a tie-break.
    drawn: Seats = ()  # Those of `tied` that are still level.
    level_for: int = 0  # Consecutive stages or tie-breaks that have separated nobody.
    round_pool: int = 0
    round_pool_since: int = 0  # The round whose antes opened it; a carried pool spans several.
    last_drawn: Seats = ()  # Who drew for a carried pool.
    game_pool: int = 0
    net: Mapping[PlayerId, int] = field(default_factory=dict)  # Won or lost in the whole game.
    places_after: Mapping[PlayerId, int] = field(default_factory=dict)  # The places after the latest round.
    # The places after the round before that.
    places_before: Mapping[PlayerId, int] = field(default_factory=dict)
    unbegun: "Game | None" = None  # Real box: a snapshot from before the round's first score, for undo.
    # Real box: a snapshot from before the latest round was confirmed, for reopening it.
    unconfirmed: "Game | None" = None
    booked_since: tuple[ev.Entry, ...] = ()  # The entries since that snapshot, which reopening must reverse.
    reopenings: int = 0
    stopped: bool = False  # The host had ended it after the round that is now reopened.
    revealed: str = ""  # The seed, once revealed. Reopening a game cannot hide it again.
    end: ev.GameEnded | None = None

    @classmethod
    def started(cls, settings: Settings, start: ev.GameStarted, step: int = 0) -> Self:
        return cls(settings, start, roster=start.seats, round=Round(1, start.seats), step=step)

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
    def referee(self) -> Referee:
        return TIE_BREAK if self.tied else self.settings.format.referee

    @property
    def turn(self) -> Turn | None:
        """The turn at the one shared box. There is none where each seat has its own."""
        return None if self.settings.format.together else next(iter(self.turns.values()), None)

    @property
    def over(self) -> bool:
        return self.end is not None

    @property
    def winners(self) -> Seats:
        return self.end.winners if self.end else ()

    @property
    def places(self) -> dict[PlayerId, int]:
        return self.settings.format.referee.places(self) if self.end else {}

    @property
    def latest_round(self) -> Round:
        """The round in play, or the one before it while this has not begun."""
        return self.round if self.round.begun else self.previous or self.round

    @property
    def first_rulings(self) -> bool:
        return self.start.rulings == 1

    def slip(self, seat: PlayerId | None = None) -> ev.TurnEnded | None:
        """The latest turn of the round, or of one seat, that a scorekeeper can change."""
        reasons = ("scored", "left") if self.settings.real_dice and not self.first_rulings else ("scored",)
        latest_first = reversed(self.round.turns)
        return next((t for t in latest_first if t.reason in reasons and seat in (None, t.player)), None)

    def thrower(self, seat: PlayerId) -> PlayerId:
        """The key of a seat's dice: the seat itself when all play at once, or "" for the shared dice."""
        return seat if self.settings.format.together else ""

    def stage_total(self, seat: PlayerId) -> int:
        return self.totals.get(seat, 0) - self.before_stage.get(seat, 0)

    def apply(self, event: ev.GameEvent) -> "Game":
        match event:
            case ev.Rolled() | ev.Shut() | ev.Undone() | ev.StoodIn() | ev.TurnStarted():
                return self._moved(event)
            case ev.TurnEnded() | ev.ScoreUndone() | ev.ScoreMended() | ev.Forfeited():
                return self._scored(event)
            case ev.RoundDealt() | ev.RoundBegan() | ev.RoundWon() | ev.TieBreakCalled():
                return self._round_changed(event)
            case ev.RoundReopened() | ev.RoundRecalled():
                return self._reopened() if isinstance(event, ev.RoundReopened) else self._recalled()
            case ev.RoundEnded():
                return self._reopenable()._round_ended(event)._placed()
            case ev.Staked() | ev.PaidOut() | ev.Carried():
                return self._reopenable()._pool_changed(event)
            case ev.RosterChanged(seats):
                return replace(self, roster=seats)
            case ev.GameEnded():
                return replace(self._played_no_further(), end=event, revealed=event.seed)
            case ev.GameStarted() | ev.Hinted() | ev.Reseeded():
                return self

    def _moved(self, event: ev.Rolled | ev.Shut | ev.Undone | ev.StoodIn | ev.TurnStarted) -> Self:
        seat, step, rolls = event.player, self.step + 1, self.rolls
        match event:
            case ev.Rolled():
                turn = self.turns[seat].rolled(self.rules, event.dice, step, self.referee.doubles_earn_spare)
                rolls = {**rolls, self.thrower(seat): event.n}
            case ev.Shut():
                turn = self.turns[seat].flipped(event.tiles, step)
            case ev.Undone():
                turn = self.turns[seat].undone(step)
            case ev.StoodIn():
                turn = replace(self.turns[seat], stand_in=True, step=step)
            case ev.TurnStarted():
                turn = self.referee.new_turn(self, event, step)
        return replace(self, turns={**self.turns, seat: turn}, step=step, rolls=rolls)

    def _scored(self, event: ev.TurnEnded | ev.ScoreUndone | ev.ScoreMended | ev.Forfeited) -> Self:
        now, seat = self.round, event.player
        if isinstance(event, ev.Forfeited):
            game = self._dropped((seat,)) if self.referee.adds_up else self
            return replace(game, round=replace(now, gone=(*now.gone, seat)))
        if isinstance(event, ev.TurnEnded):
            turns = dict(self.turns)
            step = self.step + (turns.pop(seat, None) is not None)  # A leaver is scored out of turn.
            stood_in = _plus(self.stood_in, {seat: 1}) if event.stand_in else self.stood_in
            now = replace(now, turns=(*now.turns, event))
            return replace(self, turns=turns, step=step, stood_in=stood_in, round=now)
        # Who is next at a shared box depends on the scores, so that turn is started again.
        turns = dict(self.turns) if self.settings.format.together else {}
        slip = self.slip(seat)
        assert slip is not None
        rescored = now.rescored(slip, event)
        back = set(now.gone).difference(rescored.gone)
        return replace(
            self,
            turns=turns,
            step=self.step + 1,
            round=rescored,
            out=tuple(each for each in self.out if each not in back),
            dropouts={each: when for each, when in self.dropouts.items() if each not in back},
        )

    def _dropped(self, seats: Seats) -> Self:
        when = self.round.number, len(self.out)
        return replace(self, out=self.out + seats, dropouts={**self.dropouts, **dict.fromkeys(seats, when)})

    def _round_changed(self, event: ev.RoundDealt | ev.RoundBegan | ev.RoundWon | ev.TieBreakCalled) -> Self:
        match event:
            case ev.RoundDealt(number, seats):
                playing = seats if self.settings.format.together else seats[:1]
                turns = {seat: self.turns[seat] for seat in playing if seat in self.turns}
                return replace(self, round=Round(number, seats, tie_break=bool(self.tied)), turns=turns)
            case ev.RoundBegan():
                return self._round_began()
            case ev.RoundWon(winners):
                return replace(self, round=replace(self.round, winners=winners))
            case ev.TieBreakCalled(seats):
                game = self._played_no_further()
                return replace(game, round=replace(game.round, over=True), tied=seats, drawn=seats)

    def _reopened(self) -> "Game":
        assert self.unconfirmed is not None
        assert self.previous is not None
        decided = self.end is not None or self.tied != self.unconfirmed.tied
        by_host = decided and self.unconfirmed.referee.verdict(self, self.previous) is None
        stopped = by_host and not self.first_rulings
        return replace(self._back_to(self.unconfirmed), reopenings=self.reopenings + 1, stopped=stopped)

    def _recalled(self) -> "Game":
        assert self.unbegun is not None
        return replace(self._back_to(self.unbegun), turns={})

    def _back_to(self, earlier: "Game") -> "Game":
        return replace(earlier, roster=self.roster, step=self.step + 1, revealed=self.revealed)

    def _played_no_further(self) -> Self:
        unconfirmed = None if self.round.in_play else self.unconfirmed
        return replace(self, turns={}, round=self.latest_round, unconfirmed=unconfirmed, unbegun=None)

    def _reopenable(self) -> Self:
        confirming = self.settings.real_dice and self.round.in_play and not self.turns
        if not confirming or self.unconfirmed:
            return self
        return replace(self, unconfirmed=replace(self, unbegun=None), unbegun=None)

    def _round_began(self) -> Self:
        game, seats = self, self.round.seats
        if self.referee.adds_up:  # A total that misses a round can no longer be compared.
            accounted_for = {*seats, *self.out}
            game = self._dropped(tuple(seat for seat in self.totals if seat not in accounted_for))
        totals = {**self.totals, **{seat: 0 for seat in seats if seat not in self.totals}}
        now = replace(self.round, begun=True)
        unbegun = self if self.settings.real_dice and not self.first_rulings else None
        return replace(game, round=now, totals=totals, unbegun=unbegun, unconfirmed=None, booked_since=())

    def _placed(self) -> Self:
        places = places_by(self.settings.format.referee.marks(self))
        return replace(self, places_after=places, places_before=self.places_after, stopped=False)

    def _round_ended(self, event: ev.RoundEnded) -> Self:
        finished = replace(self.round, over=True, winners=event.winners, out=event.out)
        game = replace(self, round=finished, previous=finished, turns={}, out=self.out + event.out)
        if finished.tie_break:
            drawn = tuple(seat for seat in self.drawn if seat in event.winners)
            return replace(game, drawn=drawn, level_for=self.level_for + 1 if drawn == self.drawn else 0)
        scores = finished.scores if self.referee.scored else {}
        totals = _plus(self.totals, scores)
        share = Fraction(1, len(event.winners))
        exits = {seat: (finished.number, self.stage_total(seat) + scores[seat]) for seat in event.out}
        stage = self.referee.stage(self)
        if stage and stage.round == self.settings.format.rounds:
            game = replace(game, before_stage=totals, level_for=0 if event.out else self.level_for + 1)
        return replace(
            game,
            totals=totals,
            turns_taken=_plus(self.turns_taken, dict.fromkeys(scores, 1)),
            wins={**self.wins, **{seat: self.wins.get(seat, 0) + share for seat in event.winners}},
            exits={**self.exits, **exits},
        )

    def _pool_changed(self, event: ev.Staked | ev.PaidOut | ev.Carried) -> Self:
        if isinstance(event, ev.Carried):
            return replace(self, last_drawn=event.seats, round=replace(self.round, carried=self.round_pool))
        paid_in = -sum(entry.amount for entry in event.entries)
        booked = self.booked_since + event.entries if self.unconfirmed else ()
        net = ev.net((entry for entry in event.entries if entry.player != ev.KITTY), self.net)
        if event.pool == "game":
            return replace(self, game_pool=self.game_pool + paid_in, booked_since=booked, net=net)
        # A carried pool that is shared out at the end belongs to the round that last drew for it.
        now = replace(self.latest_round, net=ev.net(event.entries, self.latest_round.net), carried=0)
        return replace(
            self,
            round=now if self.round.begun else self.round,
            previous=now if now.over else self.previous,
            round_pool=self.round_pool + paid_in,
            round_pool_since=self.round_pool_since if self.round_pool else self.round.number,
            last_drawn=() if isinstance(event, ev.PaidOut) else self.last_drawn,
            booked_since=booked,
            net=net,
        )


def _plus(counts: Mapping[PlayerId, int], more: Mapping[PlayerId, int]) -> dict[PlayerId, int]:
    return {**counts, **{seat: counts.get(seat, 0) + count for seat, count in more.items()}}
