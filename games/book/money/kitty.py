"""What the kitty has taken in and what has gone out, since the table's unit last changed."""

from dataclasses import dataclass

from games.engine.events import KITTY
from games.engine.table.state import Table


@dataclass(frozen=True, slots=True)
class Statement:
    taken_in: int
    awarded: int
    left: int
    cash: int  # What has been handed to it, less what it has handed over.
    balance: int


def statement(table: Table) -> Statement:
    account = table.settling.kitty
    left, balance = account.left(table), table.players[KITTY].balance if KITTY in table.players else 0
    return Statement(left + account.awarded, account.awarded, left, account.cash, balance)
