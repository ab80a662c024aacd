"""Two seats at one box that is never reset: the first shuts tiles, and the second reopens them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from games.engine.errors import Illegal, Invalid
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId, Seats, TurnStarted
from games.engine.formats.referee import Mark, Measure, Referee
from games.engine.round import Round
from games.engine.rules import Tiles, without
from games.engine.turn import Turn

if TYPE_CHECKING:
    from games.engine.game import Game
    from games.engine.settings import Settings


class Tug(Referee):
    scored = False
    has_ante = False
    doubles_earn_spare = True
    fewest_seats = 2
    refuses = ("play", "first", "unlucky")

    def check(self, settings: Settings) -> None:
        if settings.format.together:
            raise Invalid(_("A tug is played in turns, because both players share one box."))
        if settings.rules.first is not None or settings.rules.unlucky is not None:
            raise Invalid(_("A tug cannot be played with a first tile or an unlucky number."))

    def check_seats(self, seats: Seats) -> None:
        super().check_seats(seats)
        if len(seats) != 2:
            raise Illegal(_("A tug needs exactly two players sitting in, not %(count)s."), count=len(seats))

    def may_play(self, game: Game, seat: PlayerId) -> bool:
        return seat in game.start.seats

    def is_last_round(self, game: Game) -> bool:
        return True

    def to_play(self, game: Game) -> Seats:
        seats = game.round.seats
        return () if self.round_winners(game) else seats[::-1] if len(game.round.turns) % 2 else seats

    def standing_box(self, game: Game) -> Tiles:
        return game.round.turns[-1].open if game.round.turns else game.rules.box

    def new_turn(self, game: Game, started: TurnStarted, step: int) -> Turn:
        if started.player == game.round.seats[0]:
            return super().new_turn(game, started, step)
        return Turn(started.player, without(game.rules.box, started.open), reopening=True, step=step)

    def cut_short(self, game: Game, leaver: PlayerId) -> Seats | None:
        return tuple(game.turns) or None

    def round_winners(self, game: Game) -> Seats:
        now = game.round
        if now.gone:
            return now.stayed
        if now.box_shut:
            return now.seats[:1]
        return now.seats[1:] if now.turns and now.turns[-1].open == game.rules.box else ()

    def measure(self, game: Game) -> Measure:
        return "tug"

    def _own_marks(self, game: Game) -> dict[PlayerId, Mark]:
        """Nobody leads a tug until they have won it."""
        return dict.fromkeys(game.totals, Mark(0, 0)) if game.winners else {}

    def verdict(self, game: Game, last: Round) -> Seats | None:
        return last.winners
