"""Django signals, by which an app above the storage layer keeps its own rows in step."""

from django.dispatch import Signal

# Sent inside the transaction that erases a name, with `table_id` and the player's ids as `refs`.
player_forgotten = Signal()
