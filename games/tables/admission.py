"""Getting a place: opening a table, or joining one. Both are idempotent, given a request id."""

import secrets
import time
from datetime import UTC, datetime
from typing import NamedTuple

from games import database, models
from games.engine.errors import Unauthorized
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId
from games.engine.settings import Settings
from games.engine.table import hosting, league, seating
from games.engine.table.state import Table
from games.identity import codes, credentials
from games.identity.credentials import Grant, NewKeys
from games.protocol.errors import Unavailable
from games.storage import changes, store
from games.storage.changes import Decision
from games.storage.rows import Row
from games.storage.store import Stored
from games.storage.writer import Conflict, Writer
from games.tables.actions import dice_of
from games.tables.live import ATTEMPTS, LiveTable

REPEAT_SECONDS = 600
TABLE_ID_BYTES = 6


class Admitted(NamedTuple):
    """The reply stored with the commit, which a retry of the request gets back."""

    player: PlayerId
    at: float
    mark: str = ""  # A nonce that tells the original request from its retries.

    @property
    def recent(self) -> bool:
        return time.time() - self.at < REPEAT_SECONDS


async def open_table(
    writer: Writer, name: str, settings: Settings, new_keys: NewKeys, *, seated: bool, solo: bool = False
) -> tuple[str, Stored]:
    # The table's id is derived from the request's, so a retry collides even on another server.
    attempt = new_keys.attempt
    for _try in range(ATTEMPTS):
        table_id = attempt[: 2 * TABLE_ID_BYTES] if attempt else secrets.token_hex(TABLE_ID_BYTES)
        code = codes.new_code()
        table = {
            "id": table_id,
            "code": code,
            "former_codes": "",
            "opened_at": datetime.now(UTC),
            "snapshot": "",
            "snapshot_version": 0,
            "solo": solo,
        }
        decision = Decision(
            hosting.open_table(code, settings, name, seated=seated),
            Admitted(hosting.FOUNDER, time.time()),
            [Row(models.Table, table), *new_keys.rows(table_id, Grant(hosting.FOUNDER, 1))],
        )
        change = changes.prepare(table_id, Stored(), decision, attempt)
        try:
            await writer.write(change.rows, change.edits)
        except Conflict:  # The code or the id is taken.
            if attempt and (stored := await database.run_long(store.load, table_id, share=table_id)):
                receipt = await database.run(store.receipt, table_id, attempt, share=table_id)
                if receipt and Admitted(*receipt.reply).recent:
                    await _admit_again(table_id, stored.table, hosting.FOUNDER, new_keys)
                    return table_id, stored
                attempt = None
        else:
            return table_id, change.after
    raise Unavailable(_("No free code was found for a new table. Try again."))


async def join(
    live: LiveTable,
    name: str,
    new_keys: NewKeys,
    *,
    seated: bool,
    terms: int | None = None,
    team: str | None = None,
) -> PlayerId:
    mark = secrets.token_hex(4)

    def decide(stored: Stored) -> Decision:
        player = seating.next_id(stored.table)
        gone = stored.timing.gone(changes.now_ms())
        events = seating.join(stored.table, name, dice_of(stored), seated=seated, terms=terms, gone=gone)
        events += league.pick_team(stored.table, player, team)
        return Decision(events, Admitted(player, time.time(), mark), new_keys.rows(live.id, Grant(player, 1)))

    admitted = Admitted(*(await live.submit(decide, new_keys.attempt)).reply)
    if admitted.mark == mark:
        return admitted.player
    if not admitted.recent:
        return Admitted(*(await live.submit(decide)).reply).player
    await _admit_again(live.id, live.table, admitted.player, new_keys)
    return admitted.player


async def _admit_again(table_id: str, table: Table, player: PlayerId, new_keys: NewKeys) -> None:
    """Give a retried request a second token, since the first is stored only as a hash."""
    grant = Grant(player, 1)
    if table.access.closed or table.holder(*grant) != player:
        raise Unauthorized(_("That seat has since been moved or removed."))
    await database.run(credentials.add_keys, new_keys.rows(table_id, grant), share=table_id)
