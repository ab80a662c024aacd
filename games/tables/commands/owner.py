"""Ways in to a table, and the end of one."""

from collections.abc import Sequence
from typing import Literal

from games.engine.errors import Illegal
from games.engine.errors import gettext_noop as _
from games.engine.table.access import Closed
from games.engine.table.events import Event
from games.identity import credentials
from games.tables.actions import AboutSomeone, Action, Command, Role


class SeatPass(AboutSomeone):
    role = Role.OWNER
    type: Literal["seat_pass"]

    def events(self, at: Action) -> Sequence[Event]:
        if (player := at.table.member(self.who(at))).level:
            raise Illegal(_("A computer's seat cannot be given to a phone."))
        at.reply["pass"] = credentials.seat_pass(at.table_id, player, own=player.id == at.actor)
        return []


class DeleteTable(Command):
    role = Role.OWNER
    type: Literal["delete_table"]

    def events(self, at: Action) -> Sequence[Event]:
        return [Closed()]
