"""Who pays whom, and what they have said about it, from the engine's state."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlsplit

from django.utils.translation import gettext

from games.book.people import Party, People
from games.book.units import Unit
from games.engine.table import state
from games.engine.table.settling.parties import HOUSE, balances
from games.models import Club, Table


@dataclass(frozen=True, slots=True)
class Debt:
    payer: Party
    payee: Party
    amount: int
    said_paid: int  # The part of `amount` that is claimed as paid, but not yet confirmed.

    @property
    def left(self) -> int:
        """What the payer is told to pay."""
        return self.amount - self.said_paid


class Link(NamedTuple):
    url: str
    site: str


def club_of(table: Table) -> Club:
    return table.clubs.first() or Club(said=[], links={})


class Debts:
    def __init__(self, table: state.Table, people: People) -> None:
        settling, stakes = table.settling, table.settings.stakes
        self.unit, self.pool = Unit(stakes.unit, stakes.decimals), table.pool
        self.parties = {
            ref: Party(ref, gettext("The House") if ref == HOUSE else people[ref].name, balance)
            for ref, balance in balances(table).items()
        }
        self.banker = self.parties.get(settling.banker or "")
        self.balances = sorted((p for p in self.parties.values() if p.balance), key=lambda p: -p.balance)
        self.links = {ref: Link(url, urlsplit(url).hostname or "") for ref, url in settling.links.items()}
        claims = settling.claims
        self.all = [
            Debt(self.parties[payer], self.parties[payee], amount, claims.get((payer, payee), 0))
            for (payer, payee), amount in settling.listed(table).items()
        ]
        self._by_party: dict[str, list[Debt]] = defaultdict(list)
        for debt in self.all:
            self._by_party[debt.payer.ref].append(debt)
            self._by_party[debt.payee.ref].append(debt)

    def of(self, refs: Collection[str]) -> list[Debt]:
        return list(dict.fromkeys(debt for ref in refs for debt in self._by_party.get(ref, ())))

    def as_text(self, title: str, *, with_links: bool) -> str:
        """The list as text for a chat. A payment that awaits confirmation is not asked for again."""
        lines = [gettext("Settling up at %(name)s") % {"name": title}]
        for debt in self.all:
            names = {"payer": debt.payer.name, "payee": debt.payee.name}
            if debt.left:
                line = gettext("%(payer)s pays %(payee)s %(amount)s")
                link = self.links.get(debt.payee.ref) if with_links else None
                lines.append(
                    line % {**names, "amount": self.unit.show(debt.left)} + (f" {link.url}" if link else "")
                )
            if debt.said_paid:
                line = gettext("%(payer)s says that they have paid %(payee)s %(amount)s")
                lines.append(line % {**names, "amount": self.unit.show(debt.said_paid)})
        return "\n".join(lines)
