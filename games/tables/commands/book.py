"""Entries in the book that no game makes."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator

from games.engine.names import clean_note
from games.engine.table import book
from games.engine.table.events import Event
from games.engine.table.state import Table
from games.protocol.commands import Id
from games.protocol.settings import Amount, in_units
from games.tables.actions import Action, Command, Role


class Transfer(Command):
    role = Role.OWNER
    amount: Amount

    def check(self, table: Table) -> None:
        self.units(table)

    def units(self, table: Table) -> int:
        return book.check_amount(in_units(self.amount, table.settings.stakes))


class Pay(Transfer):
    type: Literal["pay"]
    payer: Id
    payee: Id

    def needs(self, at: Action) -> Role:
        return Role.PLAYER if at.actor == self.payee else self.role

    def events(self, at: Action) -> Sequence[Event]:
        return book.pay(at.table, self.payer, self.payee, self.units(at.table), at.actor)


class Correct(Transfer):
    type: Literal["correct"]
    debit: Id
    credit: Id
    note: Annotated[str, AfterValidator(clean_note)]
    corrects: int | None = None

    def events(self, at: Action) -> Sequence[Event]:
        table, amount = at.table, self.units(at.table)
        return book.correct(
            table, self.debit, self.credit, amount, by=at.actor, note=self.note, corrects=self.corrects
        )
