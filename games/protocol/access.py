"""What the state says of the ways in to a table."""

from typing_extensions import TypedDict

from games.engine.table.state import Table


class AccessState(TypedDict):
    locked: bool


def access_state(table: Table) -> AccessState:
    return {"locked": table.locked}
