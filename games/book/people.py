"""Everyone who has had a place at a table."""

from dataclasses import dataclass

from django.utils.translation import gettext

from games.engine.events import KITTY
from games.engine.table.settling import HOUSE
from games.models import Player, Table


@dataclass(frozen=True, slots=True)
class Party:
    """A side of a payment: a person, or all the computer seats as the House."""

    ref: str
    name: str
    balance: int


class People:
    """A table's players, by id or ref. Looking up a merged entry gives the entry that was kept."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._read()

    def _read(self) -> None:
        rows = sorted(self._table.players.all(), key=lambda row: (len(row.ref), row.ref))
        by_id = {row.id: row for row in rows}
        self.all = [row for row in rows if row.merged_into_id is None]
        self.merges = [(row.id, row.merged_into_id) for row in rows if row.merged_into_id]
        self._kept = {key: by_id[row.merged_into_id or row.id] for row in rows for key in (row.id, row.ref)}

    def __getitem__(self, id_or_ref: str) -> Player:
        if id_or_ref not in self._kept:  # They may have joined while the book was being read.
            self._read()
        return self._kept[id_or_ref]

    def ref(self, id_or_ref: str) -> str:
        return self[id_or_ref].ref

    def party(self, id_or_ref: str) -> str:
        player = self[id_or_ref]
        return HOUSE if player.level else player.ref

    def parties(self) -> list[Party]:
        parties = [Party(row.ref, row.name, row.balance) for row in self.all if not row.level]
        if computers := [row.balance for row in self.all if row.level]:
            parties.append(Party(HOUSE, gettext("The House"), sum(computers)))
        return parties

    @property
    def members(self) -> list[Player]:
        """The people who have not been removed, by name."""
        people = (row for row in self.all if not row.level and row.status not in ("removed", "kitty"))
        return sorted(people, key=lambda row: row.name.casefold())

    @property
    def kitty(self) -> Player | None:
        """The kitty's row, if it has one yet."""
        return self._kept.get(KITTY)

    @property
    def in_pools(self) -> int:
        return -sum(row.balance for row in self.all)
