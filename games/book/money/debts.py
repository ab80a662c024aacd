"""Who pays whom, and what they have said about it."""

from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import urlsplit

from games.book.people import Party, People
from games.engine.table.settling.payments import direct_payments, payments_through
from games.models import Club, Table


@dataclass(frozen=True, slots=True)
class Debt:
    payer: Party
    payee: Party
    amount: int  # 0 if later play has changed who pays whom since the payer said that they had paid.
    said_paid: int
    link: str

    @property
    def site(self) -> str:
        return urlsplit(self.link).hostname or ""


def club_of(table: Table) -> Club:
    return table.clubs.first() or Club(said=[], links={})


class Debts:
    def __init__(self, club: Club, people: People) -> None:
        parties = {party.ref: party for party in people.parties()}
        self.banker = parties.get(club.banker)
        self.links: dict[str, str] = club.links
        self.balances = sorted((each for each in parties.values() if each.balance), key=lambda p: -p.balance)
        balances = {ref: party.balance for ref, party in parties.items()}
        self.payments = (
            payments_through(balances, self.banker.ref) if self.banker else direct_payments(balances)
        )
        owed = {(payment.payer, payment.payee): payment.amount for payment in self.payments}
        said = {(payer, payee): amount for payer, payee, amount in club.said}
        self.all = [
            Debt(
                parties[payer],
                parties[payee],
                owed.get(pair, 0),
                said.get(pair, 0),
                self.links.get(payee, ""),
            )
            for pair in said | owed
            for payer, payee in [pair]
            if payer in parties and payee in parties
        ]

    def of(self, refs: Collection[str]) -> list[Debt]:
        return [debt for debt in self.all if debt.payer.ref in refs or debt.payee.ref in refs]
