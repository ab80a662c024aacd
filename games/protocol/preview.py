"""What a command would do. It is a summary, since the events themselves could give away the seed."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from games.engine import events as ev
from games.engine.events import PlayerId, Seats
from games.engine.table import hosting
from games.engine.table.absence import Covered
from games.engine.table.events import Event, Moved, Reordered
from games.engine.table.night import NightClosed
from games.engine.table.state import Table


class Preview(TypedDict):
    changes: dict[PlayerId, int]  # The change in each balance.
    balances: dict[PlayerId, int]  # The new value of each balance that changes.
    scores: dict[PlayerId, int]
    forfeits: Seats
    sat_out: Seats
    drop_out: Seats  # Who would leave the game for good, now or when the round ends.
    round_winners: Seats
    ends_game: bool
    winners: Seats
    tie_break: Seats
    covered: Seats  # The stand-in would play for them.
    owner: PlayerId | None
    order: Seats  # The next game's order of play, after a reorder.
    night_places: dict[PlayerId, int]


def preview(table: Table, events: Sequence[Event]) -> Preview:
    after = table.after(events)
    before = {player.id: player.balance for player in table.players.values()}
    balances = {p.id: p.balance for p in after.players.values() if p.balance != before.get(p.id, 0)}
    ended = [event for event in events if isinstance(event, ev.GameEnded)]
    return {
        "changes": {player: balance - before.get(player, 0) for player, balance in balances.items()},
        "balances": balances,
        "scores": {e.player: e.score for e in events if isinstance(e, ev.TurnEnded | ev.ScoreMended)},
        "forfeits": tuple(e.player for e in events if isinstance(e, ev.Forfeited)),
        "sat_out": tuple(e.player for e in events if isinstance(e, Moved) and e.status == "sitting_out"),
        "drop_out": _dropping_out(table, after),
        "round_winners": next((e.winners for e in events if isinstance(e, ev.RoundEnded)), ()),
        "ends_game": bool(ended),
        "winners": ended[0].winners if ended else (),
        "tie_break": next((e.seats for e in events if isinstance(e, ev.TieBreakCalled)), ()),
        "covered": tuple(e.player for e in events if isinstance(e, Covered)),
        "owner": after.owner,
        "order": hosting.first_seats(after) if any(isinstance(e, Reordered) for e in events) else (),
        "night_places": next((e.places for e in events if isinstance(e, NightClosed)), {}),
    }


def _dropping_out(before: Table, after: Table) -> Seats:
    game = before.playing
    if game is None or game.referee.takes_latecomers(game) or not game.referee.deals_again(game):
        return ()
    staying = set(after.roster)
    return tuple(seat for seat in game.referee.lineup(game) if seat not in staying)
