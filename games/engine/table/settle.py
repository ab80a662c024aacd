"""A payment, as the settlement's route names it."""

from games.engine.table.settling.payments import Payment

__all__ = ["Payment"]
