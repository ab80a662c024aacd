"""Everyone who has had a place at a table, and what they owe one another."""

from dataclasses import dataclass

from django.utils.translation import gettext

from games.engine.table.book import HOUSE
from games.engine.table.settle import settle
from games.models import Player, Table


@dataclass(frozen=True, slots=True)
class Party:
    """A side of a payment: a person, or all the computer seats as the House."""

    ref: str
    name: str
    balance: int


@dataclass(frozen=True, slots=True)
class Debt:
    payer: Party
    payee: Party
    amount: int


class People:
    """A table's players. An entry that was merged into another is looked up as that other."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._read()

    def _read(self) -> None:
        rows = sorted(self._table.players.all(), key=lambda row: (len(row.ref), row.ref))
        by_id = {row.id: row for row in rows}
        self.all = [row for row in rows if row.merged_into_id is None]
        self._kept = {key: by_id[row.merged_into_id or row.id] for row in rows for key in (row.id, row.ref)}

    def __getitem__(self, id_or_ref: str) -> Player:
        if id_or_ref not in self._kept:  # They may have joined while the book was being read.
            self._read()
        return self._kept[id_or_ref]

    def party(self, id_or_ref: str) -> str:
        player = self[id_or_ref]
        return HOUSE if player.level else player.ref

    def parties(self) -> list[Party]:
        parties = [Party(row.ref, row.name, row.balance) for row in self.all if not row.level]
        if computers := [row.balance for row in self.all if row.level]:
            parties.append(Party(HOUSE, gettext("The House"), sum(computers)))
        return parties

    def debts(self) -> list[Debt]:
        parties = {party.ref: party for party in self.parties()}
        plan = settle({ref: party.balance for ref, party in parties.items()})
        return [Debt(parties[payment.payer], parties[payment.payee], payment.amount) for payment in plan]

    @property
    def in_pools(self) -> int:
        return -sum(row.balance for row in self.all)
