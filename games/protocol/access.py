"""What the state says of the ways in to a table."""

from typing_extensions import TypedDict

from games.engine.events import PlayerId
from games.engine.table import returns
from games.engine.table.access import Ask
from games.engine.table.state import Table


class AccessState(TypedDict):
    locked: bool
    has_key: bool
    offer_key: bool
    asks: tuple[Ask, ...]
    asks_made: int
    relief: PlayerId | None
    reliefs: int


def access_state(table: Table) -> AccessState:
    access = table.access
    return {
        "locked": table.locked,
        "has_key": access.key is not None,
        "offer_key": access.key is None and returns.worth_a_key(table),
        "asks": access.asks,
        "asks_made": access.asks_made,
        "relief": access.relief,
        "reliefs": access.reliefs,
    }
