"""Running the table: its settings, the start of a game, and who may move when."""

from collections.abc import Collection, Sequence

from games.engine import play
from games.engine.errors import Illegal, NotYourTurn, Stale
from games.engine.errors import gettext_noop as _
from games.engine.events import RULINGS, GameStarted, PlayerId, Seats
from games.engine.formats.referee import starting_with
from games.engine.game import Game
from games.engine.settings import Settings
from games.engine.table import events as tev
from games.engine.table import nights, seating
from games.engine.table.absence import Intervened, TimedOut
from games.engine.table.evening import EveningBegan
from games.engine.table.events import Event
from games.engine.table.ownership import HostPassed
from games.engine.table.player import Player
from games.engine.table.state import Table

FOUNDER = "p1"


def open_table(code: str, settings: Settings, host: str, *, seated: bool) -> list[Event]:
    return [
        tev.Opened(code, settings),
        tev.Joined(FOUNDER, host, None, seated, phone=True),
        HostPassed(FOUNDER, owner=FOUNDER),
    ]


def configure(table: Table, settings: Settings, agreed: Collection[PlayerId] = ()) -> list[Event]:
    """Higher stakes sit out everyone with a phone, except those who `agreed` by setting them."""
    if table.playing:
        raise Illegal(_("The settings can only change between games."))
    old, new = table.settings.stakes, settings.stakes
    unsettled = any(p.balance for p in table.players.values())
    if unsettled and (old.unit, old.decimals) != (new.unit, new.decimals):
        raise Illegal(_("Settle up before you change the table's unit."))
    if table.night and (not table.night.over or table.night.plan.weekly):
        nights.check_settings(settings)
    events: list[Event] = [tev.Configured(settings)]
    seated = [p for p in table.players.values() if p.status == "seated" and not p.level]
    if table.settings.real_dice and not settings.real_dice:
        events += [tev.Moved(p.id, "sitting_out") for p in seated if not p.generation]
    others = (p for p in seated if p.generation and p.id not in agreed)
    asked = (p for p in others if _must_agree(p, table.settings, settings))
    return events + [tev.Moved(player.id, "sitting_out", "stakes") for player in asked]


def _must_agree(player: Player, old: Settings, new: Settings) -> bool:
    """Whether a player must agree to the stakes again.

    They must after a raise, when an ante that a tug ignored comes into force, or when a host seated them at a
    real box and the table now rolls its own dice.
    """
    unseen_ante = new.ante > max(old.ante, player.agreed_ante)
    unchosen_seat = player.vouched and new.staked and old.real_dice and not new.real_dice
    return new.asks_more_than(old) or unseen_ante or unchosen_seat


def salt(table: Table, player: PlayerId, value: str) -> list[Event]:
    if table.playing:
        raise Illegal(_("The salts were frozen when the game started."))
    return [tev.Salted(player, value)]


def start(
    table: Table,
    limit: int | None = None,
    sit_out: Sequence[PlayerId] = (),
    by: PlayerId | None = None,
    *,
    after_long_break: bool = False,
) -> list[Event]:
    """Start a game. `by` is the host who chose `sit_out`; if None, they are sat out for being absent."""
    if table.playing:
        raise Illegal(_("A game is already in play."))
    night = table.night
    if table.settings.stakes.night and (night is None or night.over):
        raise Illegal(
            _("There is an entry to pay, but no night is planned. Plan one, or take the entry away.")
        )
    resting = (player for player in dict.fromkeys(sit_out) if table.member(player).status == "seated")
    events: list[Event] = [_left_out(table, player, by) for player in resting]
    if not (night and night.is_on) and (after_long_break or not table.evening or table.evening.closed):
        events.append(EveningBegan())
    table = table.after(events)
    number, salts = table.game.number + 1 if table.game else 1, tuple(table.salts.values())
    started = GameStarted(number, first_seats(table), limit, table.commitment, salts, RULINGS, table.restored)
    return [*events, *play.begin(table.settings, started)]


def _left_out(table: Table, player: PlayerId, by: PlayerId | None) -> tev.Moved:
    if by is None:
        return tev.Moved(player, "sitting_out", "missed" if player in table.absence.missed else "away")
    return tev.Moved(player, "sitting_out") if player == by else tev.Moved(player, "sitting_out", "host", by)


def end(table: Table, by: PlayerId, dice: play.Dice) -> list[Event]:
    game = game_in_play(table)
    return [Intervened(by, "end_game", None, game.round.number), *play.end(game, dice)]


def first_seats(table: Table) -> Seats:
    """The seats of the next game, its lead first."""
    order = tuple(table.players)
    if table.last_lead:
        order = (*starting_with(order, table.last_lead)[1:], table.last_lead)
    roster = set(table.roster)
    return tuple(seat for seat in order if seat in roster)


def pause(table: Table, *, on: bool) -> list[Event]:
    if not (table.night and table.night.is_on):
        game_in_play(table)
    return [tev.Paused(on)]


def stand_in(table: Table, step: int, by: PlayerId | None = None) -> list[Event]:
    game, seat = seat_at_step(table, step)
    if seat and table.players[seat].level:
        raise Illegal(_("A computer seat needs no stand-in."))
    named = [Intervened(by, "stand_in", seat, game.round.number)] if by and by != seat else []
    return [*play.stand_in(game, seat), *named]


def time_out(table: Table, seat: PlayerId) -> list[Event]:
    """The stand-in takes a turn that the table has waited for long enough."""
    missed = [] if table.settings.slow else [TimedOut(seat)]
    return [*stand_in(table, table.turns[seat].step), *missed]


def after_missed_turn(table: Table, seat: PlayerId, dice: play.Dice) -> list[Event]:
    """Sit out a seat that missed its turn, so that it stakes no more, if it could rejoin at any round."""
    game = table.game
    rejoinable = game and not game.tied and game.settings.format.referee.takes_latecomers(game)
    # In the last round there is no ante left to save, and sitting out would only forfeit a tie-break.
    may_tie = game and not game.over and game.settings.format.tie_break and not game.referee.deals_again(game)
    if rejoinable and not may_tie and seat in table.absence.missed and table.players[seat].status == "seated":
        return seating.followed(table, [tev.Moved(seat, "sitting_out", "missed")], dice)
    return []


def reopen_round(table: Table, by: PlayerId, dice: play.Dice) -> list[Event]:
    if (game := table.game) is None:
        raise Illegal(_("No round has been played yet."))
    reopened: list[Event] = [*play.reopen_round(game, by)]
    if not can_reopen(table):
        raise Illegal(_("The settings or players have changed since that round. Make a correction."))
    return seating.followed(table, reopened, dice)


def can_reopen(table: Table) -> bool:
    game = table.game
    if not (game and game.unconfirmed and game.settings == table.settings):
        return False
    return not any(table.players[seat].merged_into for seat in game.totals)


def game_in_play(table: Table) -> Game:
    if (game := table.playing) is None:
        raise Illegal(_("No game is in play."))
    return game


def at_step(table: Table, step: int) -> Game:
    """The game in play. Raises `Stale` unless the table is still at `step` (optimistic concurrency)."""
    return _current(table, fresh=step == table.step)


def seat_at_step(table: Table, step: int) -> tuple[Game, PlayerId | None]:
    """The game, and the seat whose turn is at `step`. The seat is None if a round awaits confirmation."""
    seat = next((turn.player for turn in table.turns.values() if turn.step == step), None)
    return _current(table, fresh=bool(seat) or (step == table.step and not table.turns)), seat


def at_the_box(table: Table, player: PlayerId, step: int) -> Game:
    """The game, if this player may move in it now."""
    if (turn := table.turns.get(player)) is None:
        raise NotYourTurn(_("It is not your turn."))
    game = _current(table, fresh=step == turn.step)
    if turn.stand_in:
        raise Illegal(_("The stand-in is finishing this turn."))
    return game


def _current(table: Table, *, fresh: bool) -> Game:
    game = game_in_play(table)
    if not fresh:
        raise Stale(_("The game has moved on since then."))
    if table.paused:
        raise Illegal(_("The host has paused the game."))
    return game
