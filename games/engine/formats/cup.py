"""A knockout in which each stage halves the field."""

from __future__ import annotations

from typing import TYPE_CHECKING

from games.engine.events import PlayerId, Seats
from games.engine.formats.knockout import Knockout
from games.engine.formats.referee import MOST_REPLAYS, Measure, Stage
from games.engine.round import Round

if TYPE_CHECKING:
    from games.engine.game import Game


class Cup(Knockout):
    in_stages = True
    needs_rounds = True
    reads = ("rounds", "equal_turns")
    usual_limit = None

    def measure(self, game: Game) -> Measure:
        return "stage"

    def stage(self, game: Game) -> Stage:
        rounds = game.settings.format.rounds or 1
        before, played = divmod(game.round.number - 1, rounds)
        through = -(-len(game.round.stayed) // 2)
        best_first = sorted(_totals(game).values()) if played + 1 == rounds else []
        return Stage(
            before + 1,
            played + 1,
            through,
            best_first[through - 1] if len(best_first) >= through > 0 else None,
        )

    def knocked_out(self, game: Game) -> Seats:
        cut, totals = self.stage(game).cut, _totals(game)
        if cut is None or len(set(totals.values())) < 2:
            return ()
        worst = max(totals.values())
        return tuple(seat for seat, total in totals.items() if total > cut or total == worst)

    def verdict(self, game: Game, last: Round) -> Seats | None:
        # The first drawn stage is not itself a replay, hence `>` rather than `>=`.
        if game.level_for > (MOST_REPLAYS if len(game.totals) > 1 else 0):
            return tuple(seat for seat in game.totals if seat in last.stayed)
        return super().verdict(game, last)


def _totals(game: Game) -> dict[PlayerId, int]:
    """The stage totals so far, for the seats that have had their turn in this round."""
    scores = game.round.scores
    return {seat: game.stage_total(seat) + scores[seat] for seat in game.round.stayed if seat in scores}
