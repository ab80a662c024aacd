"""What a table notes when a phone opens it."""

from contextlib import suppress

from games.engine.errors import Refusal
from games.engine.table.events import Event
from games.engine.table.timing import DAY_MS, GONE_AFTER_DAYS, PhoneShared, Visited
from games.identity.credentials import Caller
from games.storage.changes import Decision, now_ms
from games.storage.store import Stored
from games.tables.live import LiveTable

# Note a visit a week before a player would drop off the list, so that none does while watching.
FADING_DAYS = GONE_AFTER_DAYS - 7


async def note_arrival(live: LiveTable, caller: Caller) -> None:
    """Record a long-absent player's visit, or a shared phone. Usually there is none, and no query is made."""
    if _news(live.stored, caller):
        with suppress(Refusal):  # The table can still be read, and the next visit tries again.
            await live.submit(lambda stored: Decision(_news(stored, caller)))


def _news(stored: Stored, caller: Caller) -> list[Event]:
    table, timing = stored.table, stored.timing
    players, since = caller.players(table), now_ms() // DAY_MS - FADING_DAYS
    idle = (p for p in players if table.players[p].status != "seated")
    events: list[Event] = [Visited(player) for player in idle if timing.seen.get(player, 0) < since]
    if len(players) > 1 and not timing.share_a_phone(players):
        events.append(PhoneShared(players))
    return events
