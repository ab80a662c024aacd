"""Settling up, and entries in the book that no game makes."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from games.engine.errors import Illegal, Invalid
from games.engine.errors import gettext_noop as _
from games.engine.names import clean_note
from games.engine.table import book
from games.engine.table.settling.events import BankerChosen, LinkShown, SaidPaid
from games.engine.table.state import Table
from games.protocol.commands import Id
from games.protocol.links import clean_link
from games.protocol.settings import Amount, in_units
from games.tables.actions import Action, Command, Events, Role


class WithAmount(Command):
    role = Role.OWNER
    amount: Amount

    def check(self, table: Table) -> None:
        self.units(table)

    def units(self, table: Table) -> int:
        return book.check_amount(in_units(self.amount, table.settings.stakes))


class Pay(WithAmount):
    type: Literal["pay"]
    payer: Id
    payee: Id
    advance: bool = False

    def needs(self, at: Action) -> Role:
        """The payee or the owner records a payment.

        A payer never can, even the banker: the payee may be away.
        """
        return Role.PLAYER if at.actor == self.payee else self.role

    def events(self, at: Action) -> Events:
        amount = self.units(at.table)
        return book.pay(at.table, self.payer, self.payee, amount, at.actor, now=at.now, advance=self.advance)


class UndoPayment(Command):
    role = Role.OWNER
    type: Literal["undo_payment"]
    entry: int

    def needs(self, at: Action) -> Role:
        others = any(tick.entry == self.entry and tick.by != at.actor for tick in at.table.settling.ticks)
        return self.role if others else Role.PLAYER

    def events(self, at: Action) -> Events:
        return book.undo_payment(at.table, self.entry, at.actor, now=at.now)


class Award(WithAmount):
    type: Literal["award"]
    player: Id
    note: Annotated[str, AfterValidator(clean_note)] | None = None

    def events(self, at: Action) -> Events:
        return book.award(at.table, self.player, self.units(at.table), by=at.actor, note=self.note or "")


class Correct(WithAmount):
    """Correct the ledger.

    With `was`, the amount is what an entry should have been, and the difference moves.
    """

    type: Literal["correct"]
    debit: Id
    credit: Id
    note: Annotated[str, AfterValidator(clean_note)]
    corrects: int | None = None
    was: Annotated[int, Field(gt=0, le=book.MAX_AMOUNT)] | None = None

    def units(self, table: Table) -> int:
        if self.was is None:
            return super().units(table)
        if (should_be := in_units(self.amount, table.settings.stakes)) == self.was:
            raise Invalid(_("That is what the book says already."))
        return self.was - (should_be and book.check_amount(should_be))

    def events(self, at: Action) -> Events:
        amount = self.units(at.table)
        debit, credit = (self.debit, self.credit) if amount > 0 else (self.credit, self.debit)
        return book.correct(
            at.table, debit, credit, abs(amount), by=at.actor, note=self.note, corrects=self.corrects
        )


class SayPaid(WithAmount):
    role = Role.PLAYER
    type: Literal["say_paid"]
    payee: Id

    def events(self, at: Action) -> Events:
        return book.say_paid(at.table, at.actor, self.payee, self.units(at.table))


class UnsayPaid(Command):
    role = Role.OWNER
    type: Literal["unsay_paid"]
    payer: Id
    payee: Id

    def needs(self, at: Action) -> Role:
        return Role.PLAYER if at.actor in (self.payer, self.payee) else self.role

    def events(self, at: Action) -> Events:
        said = (self.payer, self.payee) in at.table.settling.claims
        return [SaidPaid(self.payer, self.payee, 0)] if said else []


class ShowLink(Command):
    """Set one's own payment link. Not even the owner can set someone else's."""

    role = Role.PLAYER
    type: Literal["show_link"]
    link: Annotated[str, AfterValidator(clean_link)] | None

    def events(self, at: Action) -> Events:
        return [LinkShown(at.actor, self.link)]


class SettleThrough(Command):
    role = Role.OWNER
    type: Literal["settle_through"]
    player: Id | None

    def events(self, at: Action) -> Events:
        if self.player and at.table.member(self.player).level:
            raise Illegal(_("Choose a person to settle through."))
        return [BankerChosen(self.player)]
