"""Ways back to a seat from another phone."""

from games.engine.table.events import Rekeyed
from games.identity.credentials import Caller, Grant, NewKeys
from games.storage.changes import Decision
from games.storage.store import Stored
from games.tables.live import LiveTable


async def move_seats(live: LiveTable, caller: Caller, new_keys: NewKeys) -> None:
    """Have the new keys, and no others, stand for the caller's players."""

    def decide(stored: Stored) -> Decision:
        players = [stored.table.players[player] for player in caller.players(stored.table)]
        grants = [Grant(player.id, player.generation + 1) for player in players]
        rows = [row for grant in grants for row in new_keys.rows(live.id, grant)]
        return Decision([Rekeyed(player.id) for player in players], rows=rows)

    await live.submit(decide)
