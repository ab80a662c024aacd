"""The one public view of a table. It is built from the engine's state, which never holds a live seed."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from games.engine.events import KITTY, PlayerId, Seats
from games.engine.settings import Settings
from games.engine.table import league, reentry
from games.engine.table.access import Ask, Screen
from games.engine.table.events import Note, TakenDown
from games.engine.table.player import Benched, Level, Player, Status
from games.engine.table.state import UNNAMED_KITTY, Table
from games.engine.table.timing import GONE_AFTER_DAYS, Timing
from games.protocol import night_state
from games.protocol.game_state import (
    GameState,
    LastRoundState,
    RoundState,
    TurnState,
    game_state,
    last_round_state,
    round_state,
    turn_state,
)
from games.protocol.night_state import NightState, Pools, Tonight


class Teams(TypedDict):
    names: tuple[str, ...]
    open: bool


class DoorState(TypedDict):
    locked: bool
    has_key: bool
    offer_key: bool
    asks: tuple[Ask, ...]
    asks_made: int
    screens: tuple[Screen, ...]
    paused: bool
    owner: PlayerId | None
    cohosts: Seats
    terms: int
    kitty: str | None
    teams: Teams
    taken_down: tuple[TakenDown, ...]


class Offers(TypedDict):
    """What the settings come to, so that no client has to know the rules."""

    hints: bool
    chances: bool
    staked: bool
    ante: int
    most_lost: int
    scored: bool
    slow: bool


class PlayerState(TypedDict):
    id: PlayerId
    name: str
    level: Level | None
    host: bool
    balance: int
    status: Status
    phone: bool
    played: bool
    # Only where they apply, since most players have none.
    benched: NotRequired[Benched]
    missed: NotRequired[Literal[True]]
    team: NotRequired[str]
    picks_team: NotRequired[Literal[True]]
    kitty: NotRequired[Literal[True]]


class State(TypedDict, total=False):
    """A `state` frame has every key, an `update` those that changed."""

    code: str
    name: str | None
    settings: Settings
    offers: Offers
    note: Note | None
    commitment: str
    restored: str | None
    door: DoorState
    players: list[PlayerState]
    pool: int
    pools: Pools
    first_prize: Pools
    night: NightState | None
    tonight: Tonight | None
    game: GameState | None
    round: RoundState | None
    last_round: LastRoundState | None
    turn: TurnState | None
    turns: dict[PlayerId, TurnState]


def whole(table: Table, timing: Timing) -> State:
    game, settings, access = table.game, table.settings, table.access
    kitty = table.players.get(KITTY)
    return {
        "code": table.code,
        "name": table.name,
        "settings": settings,
        "offers": {
            "hints": settings.gives_hints,
            "chances": settings.shows_chances,
            "staked": settings.staked,
            "ante": settings.ante,
            "most_lost": settings.most_lost,
            "scored": settings.format.referee.scored,
            "slow": settings.slow,
        },
        "note": table.note,
        "commitment": table.commitment,
        "restored": table.restored,
        "door": {
            "locked": table.locked,
            "has_key": access.key is not None,
            "offer_key": access.key is None and reentry.worth_a_key(table),
            "asks": access.asks,
            "asks_made": access.asks_made,
            "screens": access.screens.known,
            "paused": table.paused,
            "owner": table.owner,
            "cohosts": table.cohosts,
            "terms": table.terms,
            "kitty": kitty.name if kitty and kitty.name != UNNAMED_KITTY.name else None,
            "teams": {"names": table.league.team_names, "open": table.league.picking},
            "taken_down": table.taken_down,
        },
        "players": _players(table, timing),
        "pool": table.pool,
        "pools": night_state.pools(table),
        "first_prize": night_state.first_prizes(table),
        "night": night_state.night(table, timing),
        "tonight": night_state.tonight(table),
        "game": game_state(table, game) if game else None,
        "round": round_state(game) if game and not game.over else None,
        "last_round": last_round_state(game, game.previous) if game and game.previous else None,
        "turn": None,
        "turns": {},
        **in_play(table, timing),
    }


def in_play(table: Table, timing: Timing) -> State:
    """The one key that a move within a turn changes."""
    if (game := table.game) is None:
        return {}
    if game.settings.format.together:
        return {"turns": {seat: turn_state(game, seat, timing.deadline(table, seat)) for seat in game.turns}}
    seat = next(iter(game.turns), None)
    return {"turn": turn_state(game, seat, timing.deadline(table, seat)) if seat else None}


def _players(table: Table, timing: Timing) -> list[PlayerState]:
    """The players to publish.

    Long-gone ones are left out, so that an old table loads as fast as a new one.
    """
    since, seen = timing.today - GONE_AFTER_DAYS, timing.seen
    named = {*table.hosts, *(ask.player for ask in table.access.asks)}
    named.update(table.game.totals if table.game else (), table.evening.points if table.evening else ())
    return [
        player_state(table, p)
        for p in table.players.values()
        if p.balance
        or p.status == "seated"
        or p.id in named
        or (p.played if p.id == KITTY else p.is_member and seen.get(p.id, 0) >= since)
    ]


def player_state(table: Table, player: Player) -> PlayerState:
    state: PlayerState = {
        "id": player.id,
        "name": player.name,
        "level": player.level,
        "host": player.id == table.owner,
        "balance": player.balance,
        "status": player.status,
        "phone": player.generation > 0,
        "played": player.played and player.id != KITTY,
    }
    if player.benched:
        state["benched"] = player.benched
    if player.id in table.absence.missed:
        state["missed"] = True
    if team := table.league.teams.get(player.id):
        state["team"] = team
    if player.id == KITTY:
        state["kitty"] = True
    elif table.league.picking and league.may_pick_team(table, player.id):
        state["picks_team"] = True
    return state
