"""A seat is out on reaching the limit, and the last one left wins."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING

from games.engine.events import PlayerId, Seats
from games.engine.formats.referee import LAST, LONGEST_GAME, Mark, Referee, Standing, UsualLimit, lowest
from games.engine.round import Round

if TYPE_CHECKING:
    from games.engine.game import Game


class Knockout(Referee):
    adds_up = True
    reads = ("limit", "equal_turns")
    usual_limit: UsualLimit | None = UsualLimit(standard=45, turns=4)

    def knocked_out(self, game: Game) -> Seats:
        return tuple(
            seat
            for seat, score in game.round.scores.items()
            if game.limit is not None and game.totals[seat] + score >= game.limit and seat not in game.out
        )

    def verdict(self, game: Game, last: Round) -> Seats | None:
        standing = tuple(seat for seat in last.stayed if seat not in game.out)
        if not standing or last.number >= LONGEST_GAME:
            return lowest(game, last.stayed)
        if len(game.totals) == 1:  # Played alone, the aim is to last as long as possible.
            return None
        left = standing if len(standing) == 1 else self.lineup(game)
        return left if len(left) == 1 else None

    def standing(self, game: Game, seat: PlayerId) -> Standing:
        if seat in game.exits:
            lasted, total = game.exits[seat]
            return -lasted, total
        return -LONGEST_GAME - 1, game.stage_total(seat)

    def dropped_out(self, game: Game) -> set[PlayerId]:
        """The dropouts, including a finalist who ended the game by sitting out."""
        absent = set(game.totals).difference(game.roster, game.exits, game.winners, game.tied)
        return super().dropped_out(game) | absent

    def dropout_standing(self, game: Game, seat: PlayerId) -> Standing:
        """A dropout ranks last of the seats that were still in when they left."""
        if game.first_rulings:
            return LAST
        next_round = game.previous.number + 1 if game.previous else 1
        lasted, earlier = game.dropouts.get(seat, (next_round, len(game.out)))
        return -lasted, inf, -earlier

    def _mark_out(self, game: Game, seat: PlayerId, total: int) -> Mark:
        if seat in game.exits:
            lasted, total = game.exits[seat]
            return Mark(2 * (LONGEST_GAME + 1 - lasted), total)
        lasted, earlier = game.dropouts[seat]
        return Mark(2 * (LONGEST_GAME + 1 - lasted) + 1, 0, -earlier)
