"""Ways in to a table, and the end of one."""

from typing import Literal

from games.engine.errors import Illegal
from games.engine.errors import gettext_noop as _
from games.engine.table import reentry
from games.engine.table.access import Closed, KeyMade
from games.identity import credentials, passes, recovery
from games.protocol.frames import Reply
from games.tables.actions import AboutSomeone, Action, Command, Events, Role


class SeatPass(AboutSomeone):
    role = Role.OWNER
    type: Literal["seat_pass"]

    def events(self, at: Action) -> Events:
        if (player := at.table.member(self.who(at))).level:
            raise Illegal(_("A computer's seat cannot be given to a phone."))
        at.reply["pass"] = passes.seat_pass(at.table_id, at.table, player, own=player.id == at.actor)
        return []


class RecoveryKey(Command):
    """Make a new recovery key.

    Acks are stored, so the reply holds a salt from which this server derives it.
    """

    role = Role.OWNER
    type: Literal["recovery_key"]

    def events(self, at: Action) -> Events:
        salt = at.reply["key"] = credentials.new_secret()
        at.rows.append(recovery.row(at.table_id, at.table, recovery.key_from(salt)))
        return [KeyMade()]

    def answer(self, reply: Reply) -> Reply:
        return {"key": recovery.key_from(reply["key"])} if "key" in reply else reply


class AnswerAsk(Command):
    role = Role.OWNER
    type: Literal["answer_ask"]
    ask: int
    approve: bool

    def events(self, at: Action) -> Events:
        return reentry.answer(at.table, self.ask, approve=self.approve)


class AnswerScreen(Command):
    role = Role.HOST
    type: Literal["answer_screen"]
    screen: int
    approve: bool

    def events(self, at: Action) -> Events:
        return at.table.access.screens.answer(self.screen, approve=self.approve)


class DeleteTable(Command):
    role = Role.OWNER
    type: Literal["delete_table"]

    def events(self, at: Action) -> Events:
        return [Closed()]
