"""What goes into the pools and who takes it out."""

from collections.abc import Iterable, Iterator

from games.engine import prizes
from games.engine.events import Carried, Entry, EntryKind, GameEnded, PaidOut, PlayerId, Seats, Staked
from games.engine.game import Game


def antes(game: Game) -> Iterator[Staked]:
    """The stakes due as a round begins. A latecomer can win the game's pool, so pays into it too."""
    seats, settings = game.round.seats, game.settings
    newcomers = [seat for seat in seats if seat not in game.totals]
    if settings.stakes.game and newcomers:
        yield Staked("game", _each("ante", newcomers, -settings.stakes.game))
    if settings.ante and game.referee.has_ante:
        yield Staked("round", _each("ante", seats, -settings.ante))


def settle_round(game: Game, winners: Seats) -> Iterator[Staked | PaidOut | Carried]:
    if not game.round_pool:
        return
    now, pool, ante = game.round, game.round_pool, game.settings.ante
    losers = [seat for seat in now.seats if seat not in winners]
    if now.box_shut and losers:
        yield Staked("round", _each("double", losers, -ante))
        pool += ante * len(losers)
    if len(winners) > 1 and game.settings.stakes.tie == "carry" and not now.box_shut:
        yield Carried(winners)
    else:
        yield PaidOut("round", _shares(pool, winners))


def empty_round_pool(game: Game) -> Iterator[PaidOut]:
    """Empty the round's pool when no more rounds will be played: refund antes, and share what was carried."""
    if game.round_pool:
        refunds = _each("refund", game.round.seats, game.settings.ante) if game.round.in_play else ()
        carried = game.round_pool - sum(entry.amount for entry in refunds)
        yield PaidOut("round", refunds + _shares(carried, game.last_drawn))


def empty_game_pool(game: Game, winners: Seats) -> Iterator[PaidOut]:
    """Pay the game's pool by places or, with no winners, refund it."""
    if game.game_pool and winners:
        ended, terms = game.apply(GameEnded(winners, "")), game.settings.stakes
        places = dict.fromkeys(winners, 1) | ended.places
        dropped = game.settings.format.referee.dropped_out(ended).union(ended.round.gone)
        yield PaidOut("game", prizes.payout(game.game_pool, terms.kitty, terms.prizes, places, dropped))
    elif game.game_pool:
        yield PaidOut("game", _each("refund", game.totals, game.settings.stakes.game))


def _each(kind: EntryKind, seats: Iterable[PlayerId], amount: int) -> tuple[Entry, ...]:
    return tuple(Entry(kind, seat, amount) for seat in seats)


def _shares(pool: int, winners: Seats) -> tuple[Entry, ...]:
    """Equal shares, the odd units going one each to the first."""
    if not pool:
        return ()
    share, odd = divmod(pool, len(winners))
    return tuple(Entry("win", seat, share + (place < odd)) for place, seat in enumerate(winners))
