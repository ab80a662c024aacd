"""Who plays next, and who wins, in each format."""

from collections.abc import Iterable

from games.engine.events import PlayerId, Seats
from games.engine.game import Game
from games.engine.rules import Tiles

# Even an open-ended game stops somewhere: this many of the worst digital scores still fit in 64 bits.
LONGEST_GAME = 50_000


def lineup(game: Game) -> Seats:
    """The seats of the round that is about to begin, in order of play."""
    seats = game.roster
    if game.is_tug:
        seats = tuple(seat for seat in seats if seat in game.start.seats)
    elif game.settings.format.adds_up and game.totals:
        seats = tuple(seat for seat in seats if seat in game.totals and seat not in game.out)
    return starting_with(seats, _lead(game, seats)) if seats else ()


def starting_with(seats: Seats, lead: PlayerId) -> Seats:
    place = seats.index(lead)
    return seats[place:] + seats[:place]


def _lead(game: Game, seats: Seats) -> PlayerId:
    last = game.round.seats[0]
    order = starting_with(game.roster, last) if last in game.roster else game.round.seats
    if game.round.over:
        order = order[1:] + order[:1]
    return next((seat for seat in order if seat in seats), seats[0])


def next_seat(game: Game) -> PlayerId | None:
    """Who should be at the box, or None once the round has been played out."""
    now, format_ = game.round, game.settings.format
    if game.is_tug:
        return None if _tug_winners(game) else now.seats[len(now.turns) % 2]
    if now.box_shut and not (format_.equal_turns or format_.adds_up):
        return None
    return next(iter(now.waiting), None)


def seat_after(game: Game) -> PlayerId | None:
    """Who follows the seat at the box, if the round goes on."""
    if game.turn is None:
        return None
    others = game.round.seats if game.is_tug else game.round.waiting
    return next((seat for seat in others if seat != game.turn.player), None)


def standing_box(game: Game) -> Tiles:
    """The open tiles that the next seat finds. Only a tug's box is not reset."""
    return game.round.turns[-1].open if game.is_tug and game.round.turns else game.rules.box


def round_winners(game: Game) -> Seats:
    now = game.round
    if game.is_tug:
        return _tug_winners(game)
    if now.box_shut and not game.settings.format.equal_turns:
        return now.leaders[:1]
    return now.leaders


def _tug_winners(game: Game) -> Seats:
    now = game.round
    if now.gone:
        return tuple(seat for seat in now.seats if seat not in now.gone)
    if now.box_shut:
        return now.seats[:1]
    return now.seats[1:] if now.turns and now.turns[-1].open == game.rules.box else ()


def knocked_out(game: Game) -> Seats:
    """Those whom the round that is ending takes to the limit."""
    if game.settings.format.kind != "knockout" or game.limit is None:
        return ()
    return tuple(
        seat
        for seat, score in game.round.scores.items()
        if game.totals[seat] + score >= game.limit and seat not in game.out
    )


def verdict(game: Game) -> Seats | None:
    """Between rounds: the game's winners if it is decided, or None if it goes on."""
    last, format_ = game.previous, game.settings.format
    if last is None:
        return None
    stayed = [seat for seat in last.seats if seat not in last.gone]
    no_more = last.number >= LONGEST_GAME
    match format_.kind:
        case "tug":
            return last.winners
        case "rounds":
            return most_wins(game) if no_more or last.number == format_.rounds else None
        case "totals":
            return _lowest(game, stayed) if last.number == format_.rounds else None
        case "race":
            reached = game.limit is not None and any(game.totals[seat] >= game.limit for seat in stayed)
            return _lowest(game, stayed) if no_more or reached else None
        case "knockout":
            return _lowest(game, stayed) if no_more else _last_standing(game, stayed)


def _last_standing(game: Game, stayed: list[PlayerId]) -> Seats | None:
    standing = tuple(seat for seat in stayed if seat not in game.out)
    if not standing:
        return _lowest(game, stayed)
    if len(game.totals) == 1:  # Alone, the game is to last as long as possible.
        return None
    left = standing if len(standing) == 1 else lineup(game)
    return left if len(left) == 1 else None


def most_wins(game: Game) -> Seats:
    best = max(game.wins.values(), default=None)
    return tuple(seat for seat in game.totals if seat in game.wins and game.wins[seat] == best)


def _lowest(game: Game, seats: Iterable[PlayerId]) -> Seats:
    totals = {seat: game.totals[seat] for seat in seats}
    best = min(totals.values(), default=None)
    return tuple(seat for seat in game.totals if seat in totals and totals[seat] == best)
