"""Who is at the table, and who is sitting in."""

from typing import Literal

from pydantic import Field

from games.engine.errors import Illegal
from games.engine.errors import gettext_noop as _
from games.engine.table import roles, seating
from games.engine.table.player import Level
from games.protocol.commands import Id, Ids, Name
from games.tables.actions import AboutSomeone, Action, Command, Events, Role


class SitIn(AboutSomeone):
    role = Role.OWNER
    type: Literal["sit_in"]
    terms: int | None = None  # `door.terms` as the person saw it.

    def needs(self, at: Action) -> Role:
        player = at.table.players.get(self.who(at))
        return Role.HOST if player and player.level else super().needs(at)

    def events(self, at: Action) -> Events:
        table, player = at.table, self.who(at)
        if player != at.actor and table.member(player).generation and not table.settings.real_dice:
            raise Illegal(_("Players sit in for themselves, once they have seen the stakes."))
        return seating.sit_in(table, player, at.dice, self.terms, at.gone, at.actor)


class SitOut(AboutSomeone):
    role = Role.HOST
    type: Literal["sit_out"]

    def events(self, at: Action) -> Events:
        return seating.bench(at.table, self.who(at), "sitting_out", at.dice, at.actor)


class Leave(Command):
    role = Role.PLAYER
    type: Literal["leave"]

    def events(self, at: Action) -> Events:
        return seating.move(at.table, at.actor, "left", at.dice)


class Rename(AboutSomeone):
    role = Role.OWNER
    type: Literal["rename"]
    name: Name

    def events(self, at: Action) -> Events:
        return seating.rename(at.table, self.who(at), self.name)


class Forget(AboutSomeone):
    role = Role.OWNER
    type: Literal["forget"]
    heir: Id | None = None

    def events(self, at: Action) -> Events:
        return seating.forget(at.table, self.who(at), at.dice, at.actor, self.heir)


class AddComputer(Command):
    role = Role.HOST
    type: Literal["add_computer"]
    level: Level

    def events(self, at: Action) -> Events:
        at.reply["player"] = seating.next_id(at.table)
        return seating.add_computer(at.table, self.level, at.dice, at.gone)


class AddPlayer(Command):
    role = Role.HOST
    type: Literal["add_player"]
    name: Name

    def events(self, at: Action) -> Events:
        at.reply["player"] = seating.next_id(at.table)
        joined = seating.add_players(at.table, [self.name], at.dice, at.gone)
        if not at.table.settings.real_dice:
            raise Illegal(_("A player with no phone can only play on a real box."))
        return joined


class AddPlayers(Command):
    role = Role.HOST
    type: Literal["add_players"]
    names: list[Name] = Field(min_length=1, max_length=seating.MAX_SEATS)

    def events(self, at: Action) -> Events:
        return seating.add_players(at.table, self.names, at.dice, at.gone)


class Remove(Command):
    role = Role.HOST
    type: Literal["remove"]
    player: Id

    def needs(self, at: Action) -> Role:
        kept = self.player in at.table.hosts or roles.in_the_book(at.table, self.player)
        return Role.OWNER if kept else self.role

    def events(self, at: Action) -> Events:
        return seating.bench(at.table, self.player, "removed", at.dice, at.actor)


class Restore(Command):
    role = Role.OWNER
    type: Literal["restore"]
    player: Id

    def events(self, at: Action) -> Events:
        return seating.restore(at.table, self.player, at.dice)


class Reorder(Command):
    role = Role.HOST
    type: Literal["reorder"]
    order: Ids

    def events(self, at: Action) -> Events:
        return seating.reorder(at.table, self.order, at.dice)


class Merge(Command):
    role = Role.OWNER
    type: Literal["merge"]
    player: Id
    into: Id

    def events(self, at: Action) -> Events:
        return seating.merge(at.table, self.player, self.into, at.actor, at.dice)
