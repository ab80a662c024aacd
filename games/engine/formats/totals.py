"""The lowest total after a set number of rounds."""

from __future__ import annotations

from typing import TYPE_CHECKING

from games.engine.events import Seats
from games.engine.formats.referee import Referee, lowest
from games.engine.round import Round

if TYPE_CHECKING:
    from games.engine.game import Game


class Totals(Referee):
    adds_up = True
    reads = ("rounds", "equal_turns")
    needs_rounds = True

    def is_last_round(self, game: Game) -> bool:
        return game.round.number == game.settings.format.rounds

    def verdict(self, game: Game, last: Round) -> Seats | None:
        return lowest(game, last.stayed) if last.number == game.settings.format.rounds else None
