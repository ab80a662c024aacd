"""The lowest total, once any total has reached the limit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from games.engine.events import Seats
from games.engine.formats.referee import LONGEST_GAME, Referee, UsualLimit, lowest
from games.engine.round import Round

if TYPE_CHECKING:
    from games.engine.game import Game


class Race(Referee):
    adds_up = True
    reads = ("limit", "equal_turns")
    usual_limit = UsualLimit(standard=100, turns=9)

    def verdict(self, game: Game, last: Round) -> Seats | None:
        reached = game.limit is not None and any(game.totals[seat] >= game.limit for seat in last.stayed)
        return lowest(game, last.stayed) if reached or last.number >= LONGEST_GAME else None
