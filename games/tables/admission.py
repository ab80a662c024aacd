"""Getting a place: opening a table, joining one, or moving a seat to another phone."""

import secrets
from datetime import UTC, datetime

from games import models
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId
from games.engine.settings import Settings
from games.engine.table import hosting, seating
from games.engine.table.events import Rekeyed
from games.identity import codes, credentials
from games.identity.credentials import Grant, NewKeys
from games.protocol.errors import Unavailable
from games.storage import changes
from games.storage.changes import Decision
from games.storage.rows import Row
from games.storage.store import Stored
from games.storage.writer import Conflict, Writer
from games.tables.actions import dice_of
from games.tables.live import ATTEMPTS, LiveTable


async def open_table(
    writer: Writer, name: str, settings: Settings, new_keys: NewKeys, *, seated: bool
) -> tuple[str, Stored]:
    for _attempt in range(ATTEMPTS):
        table_id, code = secrets.token_hex(6), codes.new_code()
        table = {
            "id": table_id,
            "code": code,
            "former_codes": "",
            "opened_at": datetime.now(UTC),
            "snapshot": "",
            "snapshot_version": 0,
        }
        rows = [Row(models.Table, table), *new_keys.rows(table_id, Grant(hosting.FOUNDER, 1))]
        decision = Decision(hosting.open_table(code, settings, name, seated=seated), rows=rows)
        change = changes.prepare(table_id, Stored(), decision, None)
        try:
            await writer.write(change.rows, change.edits)
        except Conflict:  # The code is taken.
            continue
        return table_id, change.after
    raise Unavailable(_("No free code was found for a new table. Try again."))


async def join(live: LiveTable, name: str, new_keys: NewKeys, *, seated: bool) -> PlayerId:
    def decide(stored: Stored) -> Decision:
        player = seating.next_id(stored.table)
        events = seating.join(stored.table, name, dice_of(stored), seated=seated)
        return Decision(events, player, new_keys.rows(live.id, Grant(player, 1)))

    return (await live.submit(decide)).reply


async def claim(live: LiveTable, seat_pass: str, new_keys: NewKeys) -> PlayerId:
    def decide(stored: Stored) -> Decision:
        player, generation = credentials.read_pass(live.id, stored.table, seat_pass)
        return Decision([Rekeyed(player)], player, new_keys.rows(live.id, Grant(player, generation + 1)))

    return (await live.submit(decide)).reply
