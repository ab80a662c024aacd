"""The settle-up as the HTTP interface gives it."""

from dataclasses import dataclass

from games.engine.table.settling.payments import Payment
from games.engine.table.state import Table


@dataclass(frozen=True, slots=True)
class Settlement:
    payments: list[Payment]
    claims: list[Payment]  # The parts of `payments` that are claimed as paid, but not yet confirmed.
    pool: int


def settlement_of(table: Table) -> Settlement:
    listed, claims = table.settling.listed(table), table.settling.claims
    return Settlement(
        [Payment(*pair, amount) for pair, amount in listed.items()],
        [Payment(*pair, amount) for pair, amount in claims.items()],
        table.pool,
    )
