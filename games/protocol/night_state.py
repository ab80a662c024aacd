"""The public state of the pools, the planned night and the evening."""

from typing_extensions import TypedDict

from games.engine.events import PlayerId, Seats
from games.engine.points import team_points
from games.engine.prizes import first_prize
from games.engine.table.state import Table
from games.engine.table.timing import Timing


class Pools(TypedDict):
    round: int
    game: int
    night: int


class NightState(TypedDict):
    number: int
    starts_at: int
    ends_at: int
    break_s: int
    weekly: bool
    zone: str | None
    begun: bool
    closing: bool
    over: bool
    next_game_at: int | None
    next_starts_at: int | None
    games: int
    last_game: int | None
    entrants: Seats
    # Once the pool is open these are its own terms, which a later change of settings does not alter.
    prizes: tuple[int, ...]
    kitty: int
    places: dict[PlayerId, int]


class Tonight(TypedDict):
    games: int
    net: dict[PlayerId, int]
    points: dict[PlayerId, float]
    places: dict[PlayerId, int]
    teams: dict[str, float]


def pools(table: Table) -> Pools:
    game = table.game
    return {
        "round": game.round_pool if game else 0,
        "game": game.game_pool if game else 0,
        "night": table.night.held if table.night else 0,
    }


def first_prizes(table: Table) -> Pools:
    """What first place alone would take from each pool as it stands."""
    prizes, game, pool = pools(table), table.game, table.night.pool if table.night else None
    if game and prizes["game"]:
        stakes = game.settings.stakes
        prizes["game"] = first_prize(prizes["game"], stakes.kitty, stakes.prizes, len(game.totals))
    if pool and prizes["night"]:
        prizes["night"] = first_prize(prizes["night"], pool.kitty, pool.prizes, len(pool.paid))
    return prizes


def night(table: Table, timing: Timing) -> NightState | None:
    if (planned := table.night) is None:
        return None
    terms = planned.pool if planned.pool and planned.is_on else table.settings.stakes
    its_own = table.evening and (planned.is_on or (planned.over and table.evening.closed))
    return {
        "number": planned.number,
        "starts_at": planned.starts_at,
        "ends_at": planned.ends_at,
        "break_s": planned.plan.break_s,
        "weekly": planned.plan.weekly,
        "zone": planned.plan.zone,
        "begun": planned.begun,
        "closing": planned.closing,
        "over": planned.over,
        "next_game_at": timing.next_game(table),
        "next_starts_at": planned.next_starts_at if planned.over else None,
        "games": table.evening.so_far(table).games if table.evening and its_own else 0,
        "last_game": planned.last_game,
        "entrants": tuple(planned.pool.paid) if planned.pool else (),
        "prizes": terms.prizes,
        "kitty": terms.kitty,
        "places": dict(planned.places),
    }


def tonight(table: Table) -> Tonight | None:
    if table.evening is None:
        return None
    evening = table.evening.so_far(table)
    teams = team_points(evening.points, table.league.teams)
    return {
        "games": evening.games,
        "net": dict(evening.net),
        "points": dict(evening.points),
        "places": evening.places,
        "teams": {team: round(float(points), 2) for team, points in teams.items()},
    }
