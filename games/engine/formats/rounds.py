"""Most rounds won, over a set number or until the host ends it."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from games.engine.events import PlayerId, Seats
from games.engine.formats.referee import LONGEST_GAME, Mark, Measure, Referee, Standing
from games.engine.round import Round

if TYPE_CHECKING:
    from games.engine.game import Game


class Rounds(Referee):
    reads = ("rounds", "equal_turns")

    def is_last_round(self, game: Game) -> bool:
        return game.round.number == game.settings.format.rounds

    def verdict(self, game: Game, last: Round) -> Seats | None:
        return _most_wins(game) if last.number in (game.settings.format.rounds, LONGEST_GAME) else None

    def winners_if_stopped(self, game: Game) -> Seats:
        return _most_wins(game) if game.settings.format.rounds is None else ()

    def standing(self, game: Game, seat: PlayerId) -> Standing:
        return -game.wins.get(seat, Fraction()), Fraction(game.totals[seat], game.turns_taken[seat])

    def measure(self, game: Game) -> Measure:
        return "total" if game.settings.format.rounds == 1 else "wins"

    def _own_marks(self, game: Game) -> dict[PlayerId, Mark]:
        """Marks by finished rounds won, with the leaders level. A one-round game is marked by live scores."""
        if self.measure(game) == "total":
            return super()._own_marks(game)
        leaders = set(_most_wins(game))
        return {
            seat: Mark(
                0,
                -round(float(game.wins.get(seat, 0)), 9),
                0 if seat in leaders else round(game.totals[seat] / turns, 6),
            )
            for seat, turns in game.turns_taken.items()
        }


def _most_wins(game: Game) -> Seats:
    best = max(game.wins.values(), default=None)
    return tuple(seat for seat in game.totals if seat in game.wins and game.wins[seat] == best)
