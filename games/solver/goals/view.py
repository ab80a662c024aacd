"""What the solver takes from the engine's `Game`. With no seat named, it is the seat at the box."""

from functools import lru_cache

from games.engine.events import PlayerId, Seats
from games.engine.game import Game
from games.engine.play import turn_of
from games.engine.settings import MAX_LIMIT
from games.solver.goals.position import Position
from games.solver.sweep.turn import Spot

_spot = lru_cache(maxsize=8192)(Spot)  # Interned, since a review holds every seat's spot at every move.


def position_of(game: Game, seat: PlayerId | None = None) -> Position:
    now, settings, mover = game.round, game.settings, turn_of(game, seat).player
    if not game.referee.scored:
        return Position(settings, now.seats, (mover,), {}, {})
    scores, waiting, stage, rounds = now.scores, now.waiting, game.referee.stage(game), settings.format.rounds
    position = Position(
        settings,
        seats=now.seats,
        to_play=waiting,
        scores=scores,
        totals={each: game.stage_total(each) + scores.get(each, 0) for each in now.stayed},
        rounds_after=1 if rounds is None else max(rounds - (stage.round if stage else now.number), 0),
        limit=game.limit or MAX_LIMIT,
        carried=max(game.round_pool - settings.ante * len(now.seats) * now.begun, 0),
        boxes=tuple(spot_of(game, each) for each in waiting) if settings.format.together else (),
        at=waiting.index(mover),
    )
    return position.as_round() if now.tie_break else position


def spot_of(game: Game, seat: PlayerId | None = None) -> Spot:
    turn = turn_of(game, seat)
    return _spot(turn.tiles, turn.roll, None, turn.spare)


def result_of(game: Game) -> dict[str, float]:
    """The round's shares once nobody is at a box. One that was broken off goes to its leaders."""
    now = game.round
    if len(now.seats) == 1:
        return {now.seats[0]: float(now.box_shut)}
    leaders = now.leaders if game.referee.scored else ()
    return dict.fromkeys(now.seats, 0.0) | equal_shares(now.winners or leaders or now.seats)


def equal_shares(winners: Seats) -> dict[str, float]:
    return {winner: 1 / len(winners) for winner in winners}
