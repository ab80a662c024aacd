"""What the kitty has taken in and what has gone out, in the table's present unit."""

from dataclasses import dataclass

from games.book.units import Unit
from games.engine.events import KITTY
from games.engine.table.state import Table


@dataclass(frozen=True, slots=True)
class Statement:
    taken_in: int
    awarded: int
    left: int
    balance: int
    in_former_units: list[str]  # What it had left in each former unit, formatted.


def statement(table: Table) -> Statement:
    account = table.settling.kitty
    left, balance = account.left(table), table.players[KITTY].balance if KITTY in table.players else 0
    former = [Unit(unit, decimals).show(each.cash) for unit, decimals, each in table.settling.former_kitties]
    return Statement(left + account.awarded, account.awarded, left, balance, former)
