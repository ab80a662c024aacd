"""Running the night: games, settings and the door."""

from functools import partial
from typing import Literal

from pydantic import Field

from games import solving
from games.engine import play
from games.engine.errors import NotHost
from games.engine.errors import gettext_noop as _
from games.engine.settings import usual_limit
from games.engine.table import events as tev
from games.engine.table import hosting, roles
from games.engine.table.state import Table
from games.identity import codes
from games.protocol.commands import Id, Ids, Name
from games.protocol.settings import SettingsChange
from games.tables.actions import Action, Command, Events, Role


class Salt(Command):
    role = Role.PLAYER
    type: Literal["salt"]
    value: str = Field(pattern=r"^[0-9a-fA-F]{16,64}$")

    def events(self, at: Action) -> Events:
        return hosting.salt(at.table, at.actor, self.value)


class Start(Command):
    role = Role.HOST
    type: Literal["start"]
    sit_out: Ids = []

    def events(self, at: Action) -> Events:
        table, settings = at.table, at.table.settings
        resting = list(self.sit_out)
        if settings.staked and not at.by_owner:  # Or an acting host could stake people who are not there.
            here = {at.actor, *at.present, *resting}
            resting += [seat for seat in table.roster if table.players[seat].generation and seat not in here]
        limit = settings.format.limit if settings.format.has_limit else None
        events = hosting.start(table, limit, resting)
        if settings.format.has_limit and limit is None:
            odds = at.solved(settings.rules, partial(solving.odds, settings.rules, asker=at.table_id))
            return hosting.start(table, usual_limit(settings, odds.mean_score), resting)
        return events


class EndGame(Command):
    role = Role.HOST
    type: Literal["end_game"]

    def events(self, at: Action) -> Events:
        return play.end(hosting.game_in_play(at.table), at.dice)


class Pause(Command):
    role = Role.HOST
    type: Literal["pause"]
    on: bool

    def events(self, at: Action) -> Events:
        return hosting.pause(at.table, on=self.on)


class StandIn(Command):
    role = Role.HOST
    type: Literal["stand_in"]
    step: int

    def events(self, at: Action) -> Events:
        return hosting.stand_in(at.table, self.step)


class Configure(Command):
    role = Role.HOST
    type: Literal["configure"]
    settings: SettingsChange

    def check(self, table: Table) -> None:
        self.settings.onto(table.settings)

    def needs(self, at: Action) -> Role:
        old, new = at.table.settings, self.settings.onto(at.table.settings)
        return self.role if (old.stakes, old.real_dice) == (new.stakes, new.real_dice) else Role.OWNER

    def events(self, at: Action) -> Events:
        return hosting.configure(at.table, self.settings.onto(at.table.settings))


class Lock(Command):
    role = Role.HOST
    type: Literal["lock"]
    on: bool

    def events(self, at: Action) -> Events:
        return [tev.Locked(self.on)]


class ChangeCode(Command):
    role = Role.OWNER
    type: Literal["change_code"]

    def events(self, at: Action) -> Events:
        return [tev.CodeChanged(codes.new_code())]


class NameTable(Command):
    role = Role.OWNER
    type: Literal["name_table"]
    name: Name | None

    def events(self, at: Action) -> Events:
        return [tev.Named(self.name)]


class PassHost(Command):
    """The owner gives the table away. An acting host passes on only the acting role."""

    role = Role.HOST
    type: Literal["pass_host"]
    player: Id

    def events(self, at: Action) -> Events:
        return roles.pass_host(at.table, self.player, for_good=at.by_owner)


class TakeHost(Command):
    role = Role.HOST
    type: Literal["take_host"]

    def needs(self, at: Action) -> Role:
        return Role.PLAYER if at.actor == at.table.away_host else self.role

    def events(self, at: Action) -> Events:
        if at.table.players[at.actor].status == "left":  # Even the owner sits in first.
            raise NotHost(_("Only the host can do that."))
        return roles.pass_host(at.table, at.actor)
