"""The one public view of a table. It is built from the engine's state, which never holds a live seed."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from games.engine.events import KITTY, PlayerId, Seats
from games.engine.formats.referee import Measure
from games.engine.game import Game
from games.engine.round import Round
from games.engine.rules import Throw, Tiles
from games.engine.settings import Settings
from games.engine.table import hosting, league, reentry
from games.engine.table.absence import Intervened
from games.engine.table.access import Ask, Screen
from games.engine.table.events import Note, TakenDown
from games.engine.table.player import Benched, Level, Player, Status
from games.engine.table.state import UNNAMED_KITTY, Table
from games.engine.table.timing import GONE_AFTER_DAYS, Timing
from games.protocol import night_state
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


class StageState(TypedDict):
    number: int
    round: int
    rounds: int | None
    through: int
    cut: int | None
    totals: dict[PlayerId, int]
    going: Seats


class Standing(TypedDict):
    by: Measure
    par: int | None
    to_beat: int | None
    marks: dict[PlayerId, tuple[int, float, float]]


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
    settings: Settings
    places: dict[PlayerId, int]
    stage: StageState | None
    tied: Seats
    stood_in: dict[PlayerId, int]
    admits: bool
    next_lead: PlayerId | None
    can_reopen: bool
    standing: Standing
    net: dict[PlayerId, int]
    covered: Seats
    interventions: tuple[Intervened, ...]
    restored: bool


class AnyRound(TypedDict):
    number: int
    seats: Seats
    scores: dict[PlayerId, int]
    boxes: dict[PlayerId, Tiles]
    winners: Seats
    tie_break: bool


class RoundState(AnyRound):
    to_beat: int | None
    next: PlayerId | None
    order: Seats
    step: int | None
    confirm_step: int | None
    markable: Tiles
    undoable: PlayerId | None
    skipped: Seats


class LastRoundState(AnyRound):
    net: dict[PlayerId, int]
    carried: int
    out: Seats
    places: dict[PlayerId, int]
    places_before: dict[PlayerId, int]


class TurnState(TypedDict):
    player: PlayerId
    step: int
    open: Tiles
    roll: Throw | None
    ways: tuple[Tiles, ...]
    needs: list[int]
    dice: tuple[int, ...]
    can_undo: bool
    reopening: bool
    spare: bool
    stand_in: bool
    deadline: int | None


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
        "last_round": _last_round(game, game.previous) if game and game.previous else None,
        "turn": None,
        "turns": {},
        **in_play(table, timing),
    }


def in_play(table: Table, timing: Timing) -> State:
    """The one key that a move within a turn changes."""
    if (game := table.game) is None:
        return {}
    if game.settings.format.together:
        return {"turns": {seat: turn(game, seat, timing.deadline(table, seat)) for seat in game.turns}}
    seat = next(iter(game.turns), None)
    return {"turn": turn(game, seat, timing.deadline(table, seat)) if seat else None}


def turn(game: Game, seat: PlayerId, deadline: int | None) -> TurnState:
    now, rules = game.turns[seat], game.rules
    ways = now.ways(rules)
    return {
        "player": seat,
        "step": now.step,
        "open": now.open(rules),
        "roll": now.roll,
        "ways": ways,
        "needs": sorted(set(map(sum, ways))),
        "dice": () if now.roll else rules.dice(now.tiles),
        "can_undo": now.last_choice is not None,
        "reopening": now.reopening,
        "spare": now.spare,
        "stand_in": now.stand_in,
        "deadline": deadline,
    }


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


def game_state(table: Table, game: Game) -> GameState:
    totals = dict(game.totals) if game.over else {**dict.fromkeys(game.round.seats, 0), **game.totals}
    if game.round.in_play and not game.over and game.referee.scored and not game.round.tie_break:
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
        "settings": game.settings,
        "places": game.places,
        "stage": None if game.over else _stage(game, totals),
        "tied": game.tied,
        "stood_in": dict(game.stood_in),
        "admits": not game.over and game.referee.deals_again(game) and game.referee.takes_latecomers(game),
        "next_lead": next(iter(hosting.first_seats(table)), None) if game.over else None,
        "can_reopen": hosting.can_reopen(table),
        "standing": _standing(game),
        "net": dict(game.net),
        "covered": tuple(table.absence.covered),
        "interventions": table.absence.interventions,
        "restored": table.restored_game == game.number,
    }


def _standing(game: Game) -> Standing:
    referee = game.settings.format.referee
    return {
        "by": referee.measure(game),
        "par": referee.par(game),
        "to_beat": referee.to_beat(game),
        "marks": {seat: (*mark,) for seat, mark in referee.marks(game).items()},
    }


def _stage(game: Game, totals: dict[PlayerId, int]) -> StageState | None:
    if (stage := game.referee.stage(game)) is None:
        return None
    return {
        "number": stage.number,
        "round": stage.round,
        "rounds": game.settings.format.rounds,
        "through": stage.through,
        "cut": stage.cut,
        "totals": {seat: totals[seat] - game.before_stage.get(seat, 0) for seat in game.round.stayed},
        "going": game.referee.knocked_out(game) if game.round.in_play else (),
    }


def _any_round(now: Round) -> AnyRound:
    return {
        "number": now.number,
        "seats": now.seats,
        "scores": now.scores,
        "boxes": {turn.player: turn.open for turn in now.turns},
        "winners": now.winners,
        "tie_break": now.tie_break,
    }


def round_state(game: Game) -> RoundState:
    order = tuple(seat for seat in game.referee.to_play(game) if seat not in game.turns)
    slip = game.slip() if game.settings.real_dice else None
    return {
        **_any_round(game.round),
        "to_beat": game.round.to_beat if game.referee.scored else None,
        "next": order[0] if order else None,
        "order": order,
        "step": game.step if game.settings.real_dice else None,
        "confirm_step": None if game.turns else game.step,
        "markable": _markable(game),
        "undoable": slip.player if slip else None,
        "skipped": tuple(turn.player for turn in game.round.turns if turn.reason == "left") if slip else (),
    }


def _markable(game: Game) -> Tiles:
    if not game.settings.real_dice:
        return ()
    return game.turn.tiles if game.turn else game.rules.box


def _last_round(game: Game, last: Round) -> LastRoundState:
    return {
        **_any_round(last),
        "net": dict(last.net),
        "carried": last.carried,
        "out": last.out,
        "places": game.places if game.winners else dict(game.places_after),
        "places_before": dict(game.places_before),
    }
