"""The one public view of a table. It is built from the engine's state, which never holds a live seed."""

from typing_extensions import TypedDict

from games.engine import formats
from games.engine.events import PlayerId, Seats
from games.engine.game import Game
from games.engine.round import Round
from games.engine.rules import Roll, Tiles
from games.engine.settings import Settings
from games.engine.table.player import Level, Status
from games.engine.table.state import Table


class DoorState(TypedDict):
    locked: bool
    paused: bool
    away_host: PlayerId | None


class PlayerState(TypedDict):
    id: PlayerId
    name: str
    level: Level | None
    host: bool
    balance: int
    status: Status
    phone: bool


class GameState(TypedDict):
    number: int
    round: int
    over: bool
    early: bool
    limit: int | None
    winners: Seats
    totals: dict[PlayerId, int]
    wins: dict[PlayerId, float]
    out: Seats


class RoundState(TypedDict):
    number: int
    seats: Seats
    scores: dict[PlayerId, int]
    to_beat: int | None
    next: PlayerId | None
    winners: Seats
    confirm_step: int | None


class LastRoundState(TypedDict):
    number: int
    seats: Seats
    scores: dict[PlayerId, int]
    winners: Seats
    net: dict[PlayerId, int]
    carried: int


class TurnState(TypedDict):
    player: PlayerId
    step: int
    open: Tiles
    roll: Roll | None
    ways: tuple[Tiles, ...]
    dice: tuple[int, ...]
    can_undo: bool
    reopening: bool
    spare: bool
    stand_in: bool
    deadline: int | None


class State(TypedDict, total=False):
    """A `state` frame has every key, an `update` those that changed."""

    code: str
    settings: Settings
    commitment: str
    door: DoorState
    players: list[PlayerState]
    pool: int
    game: GameState | None
    round: RoundState | None
    last_round: LastRoundState | None
    turn: TurnState | None


def whole(table: Table, deadline: int | None) -> State:
    game = table.game
    return {
        "code": table.code,
        "settings": table.settings,
        "commitment": table.commitment,
        "door": {"locked": table.locked, "paused": table.paused, "away_host": table.away_host},
        "players": _players(table),
        "pool": table.pool,
        "game": _game(game) if game else None,
        "round": _round(game, table.step) if game and not game.over else None,
        "last_round": _last_round(game.previous) if game and game.previous else None,
        "turn": turn(table, deadline),
    }


def turn(table: Table, deadline: int | None) -> TurnState | None:
    if table.game is None or (now := table.game.turn) is None:
        return None
    rules = table.game.rules
    return {
        "player": now.player,
        "step": table.step,
        "open": now.open(rules),
        "roll": now.roll,
        "ways": now.ways(rules),
        "dice": () if now.roll else rules.dice(now.tiles),
        "can_undo": now.last_choice is not None,
        "reopening": now.reopening,
        "spare": now.spare,
        "stand_in": now.stand_in,
        "deadline": deadline,
    }


def _players(table: Table) -> list[PlayerState]:
    in_game = table.game.totals if table.game else {}
    return [
        {
            "id": player.id,
            "name": player.name,
            "level": player.level,
            "host": player.id == table.host,
            "balance": player.balance,
            "status": player.status,
            "phone": player.generation > 0,
        }
        for player in table.players.values()
        if player.is_member or player.balance or player.id in in_game
    ]


def _game(game: Game) -> GameState:
    totals = dict(game.totals) if game.over else {**dict.fromkeys(game.round.seats, 0), **game.totals}
    if game.round.in_play and not game.over and not game.is_tug:
        for seat, score in game.round.scores.items():
            totals[seat] += score
    return {
        "number": game.number,
        "round": game.round.number,
        "over": game.over,
        "early": bool(game.end and game.end.early),
        "limit": game.limit,
        "winners": game.winners,
        "totals": totals,
        "wins": {seat: float(wins) for seat, wins in game.wins.items()},
        "out": game.out,
    }


def _round(game: Game, step: int) -> RoundState:
    now = game.round
    return {
        "number": now.number,
        "seats": now.seats,
        "scores": now.scores,
        "to_beat": None if game.is_tug else now.to_beat,
        "next": formats.seat_after(game),
        "winners": now.winners,
        "confirm_step": None if game.turn else step,
    }


def _last_round(last: Round) -> LastRoundState:
    return {
        "number": last.number,
        "seats": last.seats,
        "scores": last.scores,
        "winners": last.winners,
        "net": dict(last.net),
        "carried": last.carried,
    }
