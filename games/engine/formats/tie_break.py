"""Further rounds among the seats that drew a game. It takes over from the format's own referee."""

from __future__ import annotations

from typing import TYPE_CHECKING

from games.engine.events import PlayerId, Seats
from games.engine.formats.referee import MOST_REPLAYS, Referee
from games.engine.round import Round

if TYPE_CHECKING:
    from games.engine.game import Game


class TieBreak(Referee):
    has_ante = False

    def may_play(self, game: Game, seat: PlayerId) -> bool:
        return seat in game.drawn

    def verdict(self, game: Game, last: Round) -> Seats | None:
        willing = self.lineup(game)
        if not willing or game.level_for >= MOST_REPLAYS:
            return game.drawn
        return willing if len(willing) == 1 else None

    def winners_if_stopped(self, game: Game) -> Seats:
        return game.drawn


TIE_BREAK = TieBreak()
