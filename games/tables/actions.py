"""Who may send each command, and what it asks of the engine."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

from games.dice import SeededDice
from games.engine import play
from games.engine.errors import Illegal, NotHost, Unauthorized
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId
from games.engine.table import book, hosting, seating
from games.engine.table import events as tev
from games.engine.table.events import Event
from games.engine.table.state import Table
from games.identity import codes
from games.protocol import commands as c
from games.protocol.settings import in_units
from games.storage.store import Stored


def dice_of(stored: Stored) -> SeededDice:
    game = stored.table.game
    return _salted(stored.seed, game.start.salts if game else ())


_salted = lru_cache(maxsize=2048)(SeededDice.salted)


def check_values(table: Table, command: c.Command) -> None:
    """What makes a command invalid is said first, whoever sent it."""
    if isinstance(command, c.Configure):
        command.settings.onto(table.settings)
    elif isinstance(command, (c.Pay, c.Correct)):
        _amount(table, command)


def no_place() -> Unauthorized:
    return Unauthorized(_("You have no place at this table. Join it first."))


def _amount(table: Table, command: c.Pay | c.Correct) -> int:
    return book.check_amount(in_units(command.amount, table.settings.stakes))


@dataclass(slots=True)
class Action:
    """One player's command at one version of the table."""

    table: Table
    dice: SeededDice
    actor: PlayerId
    present: Collection[PlayerId] = ()
    limit: int | None = None  # For a game that is starting.

    def events(self, command: c.Command) -> Sequence[Event]:
        if isinstance(command, c.Move):
            return self._move(command)
        if isinstance(command, c.Personal):
            return self._personal(command)
        if not isinstance(command, c.GameControl | c.SeatControl | c.TableControl):
            return self._any_players(command)
        self._require_host()
        if isinstance(command, c.GameControl):
            return self._game_control(command)
        if isinstance(command, c.SeatControl):
            return self._seat_control(command)
        return self._table_control(command)

    def _require_host(self, *, unless: bool = False) -> None:
        if self.actor != self.table.host and not unless:
            raise NotHost(_("Only the host can do that."))

    def _move(self, command: c.Move) -> Sequence[Event]:
        if self.actor == self.table.host and command.type == "score":
            game = hosting.at_step(self.table, command.step)
        else:
            game = hosting.at_the_box(self.table, self.actor, command.step)
        match command.type:
            case "roll":
                return play.roll(game, command.dice, self.dice)
            case "shut":
                return play.shut(game, command.tiles, self.dice)
            case "undo":
                return play.undo(game)
            case "hint":
                return play.hint(game)
            case "score":
                return play.score(game, command.open, self.dice)

    def _any_players(self, command: c.Salt | c.Leave | c.TakeHost | c.Pay) -> Sequence[Event]:
        table = self.table
        match command:
            case c.Salt():
                return hosting.salt(table, self.actor, command.value)
            case c.Leave():
                return seating.move(table, self.actor, "left", self.dice, self.present)
            case c.TakeHost():
                self._require_host(unless=self.actor == table.away_host)
                return seating.pass_host(table, self.actor)
            case c.Pay():
                self._require_host(unless=self.actor == command.payee)
                return book.pay(table, command.payer, command.payee, _amount(table, command), self.actor)

    def _personal(self, command: c.Personal) -> Sequence[Event]:
        table, player = self.table, command.player or self.actor
        self._require_host(unless=player == self.actor)
        match command:
            case c.SitIn():
                if player != self.actor and table.member(player).generation and not table.settings.real_dice:
                    raise Illegal(_("Players sit in for themselves, once they have seen the stakes."))
                return seating.move(table, player, "seated", self.dice)
            case c.SitOut():
                return seating.move(table, player, "sitting_out", self.dice)
            case c.Rename():
                return seating.rename(table, player, command.name)
            case c.Forget():
                return seating.forget(table, player, self.dice, self.present)
            case c.SeatPass():
                if table.member(player).level:
                    raise Illegal(_("A computer's seat cannot be given to a phone."))
                return []

    def _game_control(self, command: c.GameControl) -> Sequence[Event]:
        table = self.table
        match command:
            case c.Start():
                return hosting.start(table, self.limit, command.sit_out)
            case c.EndGame():
                return play.end(hosting.game_in_play(table), self.dice)
            case c.Pause():
                return hosting.pause(table, on=command.on)
            case c.StandIn():
                return hosting.stand_in(table, command.step)
            case c.UndoScore():
                return play.undo_score(hosting.at_step(table, command.step), self.dice)
            case c.ConfirmRound():
                return play.confirm_round(hosting.at_step(table, command.step), self.dice)

    def _seat_control(self, command: c.SeatControl) -> Sequence[Event]:
        table = self.table
        match command:
            case c.AddComputer():
                return seating.add_computer(table, command.level, self.dice)
            case c.AddPlayer():
                return seating.add_player(table, command.name, self.dice)
            case c.Remove():
                return seating.move(table, command.player, "removed", self.dice, self.present)
            case c.Reorder():
                return seating.reorder(table, command.order, self.dice)
            case c.PassHost():
                return seating.pass_host(table, command.player)
            case c.Merge():
                return seating.merge(table, command.player, command.into, self.actor, self.dice)

    def _table_control(self, command: c.TableControl) -> Sequence[Event]:
        table = self.table
        match command:
            case c.Configure():
                return hosting.configure(table, command.settings.onto(table.settings))
            case c.Lock():
                return [tev.Locked(command.on)]
            case c.ChangeCode():
                return [tev.CodeChanged(codes.new_code())]
            case c.Correct(debit=debit, credit=credit, note=note, corrects=corrects):
                amount = _amount(table, command)
                return book.correct(table, debit, credit, amount, by=self.actor, note=note, corrects=corrects)
            case c.DeleteTable():
                return [tev.Closed()]
