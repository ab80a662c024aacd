"""Running the table: games, settings and the door."""

from functools import partial
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from games.engine.errors import Illegal, NotHost
from games.engine.errors import gettext_noop as _
from games.engine.names import clean_note
from games.engine.settings import usual_limit
from games.engine.table import events as tev
from games.engine.table import guests, hosting, nights, roles, seating
from games.engine.table.state import Table
from games.engine.table.timing import EVENING_BREAK_MS
from games.identity import codes
from games.protocol.commands import Id, Ids, Name
from games.protocol.links import clean_call_link
from games.protocol.settings import SettingsChange
from games.tables import planned
from games.tables.actions import Action, Command, Events, Role
from games.workers import solving


class Salt(Command):
    role = Role.PLAYER
    is_a_tap = False
    type: Literal["salt"]
    value: str = Field(pattern=r"^[0-9a-fA-F]{16,64}$")

    def events(self, at: Action) -> Events:
        return hosting.salt(at.table, at.actor, self.value)


class KeepsGameGoing(Command):
    """A command for a host, or for a seated guest once no host is there."""

    role = Role.HOST

    def needs(self, at: Action) -> Role:
        if not at.by_host:
            guests.require_unattended(at.table, at.actor, at.attendance)
            self.check_guest(at)
        return Role.PLAYER

    def check_guest(self, at: Action) -> None:
        raise NotImplementedError


class Start(KeepsGameGoing):
    type: Literal["start"]
    sit_out: Ids = []

    def check_guest(self, at: Action) -> None:
        if self.sit_out:
            raise NotHost(_("Only a host can sit other people out."))
        guests.require_may_start(at.table, at.stored.timing, at.actor, at.now)

    def events(self, at: Action) -> Events:
        settings = at.table.settings
        limit = settings.format.limit if settings.format.has_limit else None
        events = self._started(at, limit)
        if settings.format.has_limit and limit is None:
            odds = at.solved(settings.rules, partial(solving.odds, settings.rules, asker=at.table_id))
            return self._started(at, usual_limit(settings, odds.mean_score))
        return events

    def _started(self, at: Action, limit: int | None) -> Events:
        table, night = at.table, at.table.night
        due = night and not night.begun and night.starts_at <= at.now < night.ends_at and at.by_host
        opening = [planned.begin(at.stored, night, at.now)] if night and due and not table.playing else []
        if night and night.is_on and at.now >= night.ends_at and not table.playing:
            raise Illegal(_("It is past last orders."))
        if at.by_host:
            resting, by = self.sit_out, at.actor
            self._spare_entrants(at)
        else:
            resting, by = [seat for seat in guests.left_out(table, at.attendance) if seat != at.actor], None
        long_break = at.now - at.stored.timing.game_ended_at > EVENING_BREAK_MS
        return [
            *opening,
            *hosting.start(table.after(opening), limit, resting, by, after_long_break=long_break),
        ]

    def _spare_entrants(self, at: Action) -> None:
        """Refuse to start without someone who has paid for the night, is here, and was sat out by a host."""
        for player in at.table.players.values():
            put_out = player.status == "sitting_out" and player.benched and player.benched.why == "host"
            unwilling = player.id != at.actor and (put_out or player.id in self.sit_out)
            if unwilling and nights.has_entered(at.table, player.id) and at.attendance.is_here(player.id):
                raise Illegal(
                    _("%(name)s has paid tonight's entry and is here, so this game cannot leave them out."),
                    name=player.name,
                )


class Pause(KeepsGameGoing):
    type: Literal["pause"]
    on: bool

    def check_guest(self, at: Action) -> None:
        if self.on:
            raise NotHost(_("Only a host can pause the game."))
        if not guests.may_resume(at.table, at.stored.timing, at.now):
            raise NotHost(_("A guest can end a pause once it has lasted half an hour."))

    def events(self, at: Action) -> Events:
        return hosting.pause(at.table, on=self.on)


class StandIn(KeepsGameGoing):
    type: Literal["stand_in"]
    step: int

    def check_guest(self, at: Action) -> None:
        _game, seat = hosting.seat_at_step(at.table, self.step)
        guests.require_may_stand_in(at.table, seat, at.attendance)

    def events(self, at: Action) -> Events:
        return hosting.stand_in(at.table, self.step, at.actor)


class EndGame(Command):
    role = Role.HOST
    type: Literal["end_game"]

    def events(self, at: Action) -> Events:
        return hosting.end(at.table, at.actor, at.dice)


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
        return hosting.configure(at.table, self.settings.onto(at.table.settings), at.phone)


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


class NameKitty(Command):
    role = Role.OWNER
    type: Literal["name_kitty"]
    name: Name

    def events(self, at: Action) -> Events:
        return seating.name_kitty(at.table, self.name)


class SetNote(Command):
    role = Role.HOST
    type: Literal["set_note"]
    text: str | None
    link: Annotated[str, AfterValidator(clean_call_link)] | None = None

    def check(self, table: Table) -> None:
        self._note()

    def events(self, at: Action) -> Events:
        return [tev.NoteSet(self._note())]

    def _note(self) -> tev.Note | None:
        text = clean_note(self.text) if self.text and not self.text.isspace() else ""
        return tev.Note(text, self.link) if text or self.link else None


class PassHost(Command):
    role = Role.OWNER
    type: Literal["pass_host"]
    player: Id

    def events(self, at: Action) -> Events:
        return roles.give_away(at.table, self.player)


class SetCohost(Command):
    role = Role.OWNER
    type: Literal["set_cohost"]
    player: Id
    on: bool

    def needs(self, at: Action) -> Role:
        return Role.HOST if self.player == at.actor and not self.on else self.role

    def events(self, at: Action) -> Events:
        return roles.set_cohost(at.table, self.player, on=self.on)
