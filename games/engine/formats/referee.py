"""The base class of the formats. Its defaults are the answers that most of them give."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from fractions import Fraction
from math import inf
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from games.engine.errors import Illegal, Invalid
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId, Seats, TurnStarted
from games.engine.points import places_by
from games.engine.round import Round
from games.engine.rules import Tiles
from games.engine.turn import Turn

if TYPE_CHECKING:
    from games.engine.game import Game
    from games.engine.settings import Settings

Standing: TypeAlias = tuple[float | Fraction, ...]  # Lower is better.
Measure: TypeAlias = Literal["wins", "total", "stage", "tug"]  # What a mark's figure counts.

LAST: Standing = (inf,)
# Even an open-ended game stops somewhere: this many of the worst digital scores still fit in 64 bits.
LONGEST_GAME = 50_000
MOST_REPLAYS = 20  # Consecutive replays that separate nobody. Some boxes can only ever draw.


class UsualLimit(NamedTuple):
    standard: int  # The limit on the standard box.
    turns: int  # On any other box, the limit is this many average turns.


class Mark(NamedTuple):
    """Where a seat stands in a game in play. Lower is better.

    Unlike its place, a seat's mark changes only when that seat plays, which keeps updates small.
    """

    tier: int  # 0 while still in. Higher the earlier it went out; negative in a tie-break or on a win.
    figure: float
    tiebreak: float = 0


class Stage(NamedTuple):
    number: int
    round: int
    through: int  # How many seats go on, unless some are level.
    cut: int | None  # The highest total that would go through so far, once that many have finished.


class Referee(ABC):
    adds_up = False  # The totals decide the game, so every seat must take every turn.
    scored = True  # A turn's score counts, towards the round and the totals.
    in_stages = False  # The totals start afresh every so many rounds.
    has_ante = True
    reads: tuple[str, ...] = ()  # Which of `rounds`, `limit` and `equal_turns` the format uses.
    refuses: tuple[str, ...] = ()  # The settings that `check` requires to stay at their defaults.
    needs_rounds = False
    doubles_earn_spare = False
    fewest_seats = 1
    usual_limit: UsualLimit | None = None

    def check(self, settings: Settings) -> None:
        """Refuse settings that cannot go with this format."""
        if self.needs_rounds and settings.format.rounds is None:
            raise Invalid(_("This kind of game needs a number of rounds."))

    def check_seats(self, seats: Seats) -> None:
        if not seats:
            raise Illegal(_("Nobody is sitting in."))

    def may_play(self, game: Game, seat: PlayerId) -> bool:
        """Whether someone who is sitting in has a part in the next round."""
        return not (self.adds_up and game.totals) or (seat in game.totals and seat not in game.out)

    def is_last_round(self, game: Game) -> bool:
        """Whether this round is known in advance to be the last."""
        return False

    def deals_again(self, game: Game) -> bool:
        """Whether another round may be dealt, so that sitting in or out can still matter."""
        return not (game.round.begun and self.is_last_round(game))

    def takes_latecomers(self, game: Game) -> bool:
        return self.may_play(game, "")

    def lineup(self, game: Game) -> Seats:
        """The seats of the round that is about to begin, in order of play."""
        seats = tuple(seat for seat in game.roster if self.may_play(game, seat))
        return starting_with(seats, _lead(game, seats)) if seats else ()

    def to_play(self, game: Game) -> Seats:
        """Who has still to play in this round, in order. Nobody, once it has been played out."""
        won_at_once = game.round.box_shut and not (game.settings.format.all_play or self.adds_up)
        return () if won_at_once else game.round.waiting

    def standing_box(self, game: Game) -> Tiles:
        """The open tiles that the next seat finds."""
        return game.rules.box

    def new_turn(self, game: Game, started: TurnStarted, step: int) -> Turn:
        return Turn(started.player, started.open, step=step)

    def cut_short(self, game: Game, leaver: PlayerId) -> Seats | None:
        """Whose turns end when someone leaves the round. None if leaving no longer changes anything."""
        return (leaver,) if leaver in game.round.waiting else ()

    def round_winners(self, game: Game) -> Seats:
        now = game.round
        return now.leaders[:1] if now.box_shut and not game.settings.format.all_play else now.leaders

    def knocked_out(self, game: Game) -> Seats:
        """The seats that the ending round knocks out."""
        return ()

    def stage(self, game: Game) -> Stage | None:
        """Where the round stands, in a format that counts its totals afresh in stages."""
        return None

    @abstractmethod
    def verdict(self, game: Game, last: Round) -> Seats | None:
        """Between rounds: the game's winners if it is decided, or None if it goes on."""

    def winners_if_stopped(self, game: Game) -> Seats:
        """The winners if the game is stopped now. With none, it counts as ended early."""
        return ()

    def standing(self, game: Game, seat: PlayerId) -> Standing:
        """The sort key of a seat that has had a turn and has not dropped out."""
        return (game.totals[seat],)

    def dropped_out(self, game: Game) -> set[PlayerId]:
        """The seats that gave up their place, and so can win no prize."""
        return set(game.out).difference(game.exits)

    def dropout_standing(self, game: Game, seat: PlayerId) -> Standing:
        return LAST

    def places(self, game: Game) -> dict[PlayerId, int]:
        """For each seat of a finished game, 1 plus the number that did better."""
        dropped = self.dropped_out(game)

        def rank(seat: PlayerId) -> Standing:
            if seat in game.winners or seat in game.tied:
                return (-inf, seat not in game.winners)
            if seat not in game.turns_taken:
                return LAST
            return self.dropout_standing(game, seat) if seat in dropped else self.standing(game, seat)

        return places_by({seat: rank(seat) for seat in game.totals})

    def measure(self, game: Game) -> Measure:
        return "total"

    def marks(self, game: Game) -> dict[PlayerId, Mark]:
        """The live standings, which every screen follows. A seat with no score yet has no mark."""
        marks = self._own_marks(game)
        ahead = dict.fromkeys(game.tied, -1) | dict.fromkeys(game.winners or game.drawn, -2)
        return marks | {seat: Mark(tier, marks[seat].figure) for seat, tier in ahead.items() if seat in marks}

    def par(self, game: Game) -> int | None:
        """The score assumed for a seat yet to play this round, once others have: the game's mean so far."""
        if not (self.adds_up and game.turns_taken and live_scores(game) and game.round.waiting):
            return None
        return round(sum(game.totals.values()) / sum(game.turns_taken.values()))

    def to_beat(self, game: Game) -> int | None:
        """The best final total so far, where it is known that this round is the last."""
        finished = live_scores(game) if self.is_last_round(game) and self.measure(game) == "total" else {}
        return min(
            (game.totals[s] + score for s, score in finished.items() if s not in game.out), default=None
        )

    def _own_marks(self, game: Game) -> dict[PlayerId, Mark]:
        scores, par = live_scores(game), self.par(game) or 0
        playing, out = set(game.round.seats), set(game.out)
        marks = {}
        for seat in game.totals:
            if seat in scores or seat in game.turns_taken:
                total = game.stage_total(seat) + scores.get(seat, par if seat in playing else 0)
                marks[seat] = self._mark_out(game, seat, total) if seat in out else Mark(0, total)
        return marks

    def _mark_out(self, game: Game, seat: PlayerId, total: int) -> Mark:
        return Mark(1, 0)


def live_scores(game: Game) -> dict[PlayerId, int]:
    """The scores of the round in play, which the totals do not include yet."""
    now = game.round
    return now.scores if now.in_play and not (now.tie_break or game.over) else {}


def starting_with(seats: Seats, lead: PlayerId) -> Seats:
    place = seats.index(lead)
    return seats[place:] + seats[:place]


def lowest(game: Game, seats: Iterable[PlayerId]) -> Seats:
    totals = {seat: game.totals[seat] for seat in seats}
    best = min(totals.values(), default=None)
    return tuple(seat for seat in game.totals if seat in totals and totals[seat] == best)


def _lead(game: Game, seats: Seats) -> PlayerId:
    last = game.round.seats[0]
    order = starting_with(game.roster, last) if last in game.roster else game.round.seats
    if game.round.over:
        order = order[1:] + order[:1]
    return next((seat for seat in order if seat in seats), seats[0])
