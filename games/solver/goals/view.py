"""What the solver takes from the engine's `Game`."""

from games.engine.events import Seats
from games.engine.game import Game
from games.engine.settings import MAX_LIMIT
from games.solver.goals.position import Position
from games.solver.sweep.turn import Spot


def position_of(game: Game) -> Position:
    assert game.turn is not None
    now, settings = game.round, game.settings
    if game.is_tug:
        return Position(settings, now.seats, (game.turn.player,), {}, {})
    scores, rounds = now.scores, settings.format.rounds
    return Position(
        settings,
        seats=now.seats,
        to_play=now.waiting,
        scores=scores,
        totals={
            seat: game.totals.get(seat, 0) + scores.get(seat, 0) for seat in now.seats if seat not in now.gone
        },
        rounds_after=1 if rounds is None else max(rounds - now.number, 0),
        limit=game.limit or MAX_LIMIT,
        carried=max(game.round_pool - settings.ante * len(now.seats) * now.begun, 0),
    )


def spot_of(game: Game) -> Spot:
    assert game.turn is not None
    return Spot(game.turn.tiles, game.turn.roll, spare=game.turn.spare)


def result_of(game: Game) -> dict[str, float]:
    """The round's shares once nobody is at the box. One that was broken off goes to its leaders."""
    now = game.round
    if len(now.seats) == 1:
        return {now.seats[0]: float(now.box_shut)}
    leaders = () if game.is_tug else now.leaders
    return dict.fromkeys(now.seats, 0.0) | equal_shares(now.winners or leaders or now.seats)


def equal_shares(winners: Seats) -> dict[str, float]:
    return {winner: 1 / len(winners) for winner in winners}
