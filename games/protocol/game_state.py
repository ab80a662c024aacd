"""The public state of a game, its rounds and its turns."""

from typing_extensions import TypedDict

from games.engine.events import PlayerId, Seats
from games.engine.formats.referee import Measure
from games.engine.game import Game
from games.engine.round import Round
from games.engine.rules import Throw, Tiles
from games.engine.settings import Settings
from games.engine.table import hosting
from games.engine.table.absence import Intervened
from games.engine.table.state import Table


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


def turn_state(game: Game, seat: PlayerId, deadline: int | None) -> TurnState:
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


def last_round_state(game: Game, last: Round) -> LastRoundState:
    return {
        **_any_round(last),
        "net": dict(last.net),
        "carried": last.carried,
        "out": last.out,
        "places": game.places if game.winners else dict(game.places_after),
        "places_before": dict(game.places_before),
    }
