"""Ways back to a seat from another phone."""

from collections.abc import Callable, Sequence

from games.engine.events import PlayerId
from games.engine.table import reentry
from games.engine.table.events import Event, Rekeyed
from games.engine.table.state import Table
from games.identity import passes
from games.identity.credentials import Caller, Grant, NewKeys
from games.storage.changes import Decision
from games.storage.store import Stored
from games.tables.live import LiveTable

Entry = tuple[PlayerId, Sequence[Event]]


async def by_pass(live: LiveTable, seat_pass: str, new_keys: NewKeys) -> PlayerId:
    def entry(table: Table) -> Entry:
        player = passes.read_seat_pass(live.id, table, seat_pass).player
        return player, [Rekeyed(player)]

    return await _let_in(live, entry, new_keys)


async def by_key(live: LiveTable, number: int, new_keys: NewKeys, *, keep: bool) -> PlayerId:
    return await _let_in(live, lambda table: reentry.by_key(table, number, keep=keep), new_keys)


async def by_ticket(live: LiveTable, ticket: str, new_keys: NewKeys) -> PlayerId:
    number = passes.read_ticket(live.id, ticket)
    return await _let_in(live, lambda table: reentry.let_in(table, number), new_keys)


async def ask(live: LiveTable, name: str) -> int:
    """Ask for a seat by name. Returns the request's number, which the asker and the owner are both shown."""

    def decide(stored: Stored) -> Decision:
        return Decision(reentry.ask(stored.table, name), stored.table.access.asks_made + 1)

    return int((await live.submit(decide)).reply)


async def withdraw(live: LiveTable, ticket: str) -> None:
    number = passes.read_ticket(live.id, ticket)
    await live.submit(lambda stored: Decision(reentry.withdraw(stored.table, number)))


async def ask_as_screen(live: LiveTable, fingerprint: str, screen_pass: str | None) -> None:
    """Ask to be one of the table's screens. With the owner's pass, it is approved at once."""

    def decide(stored: Stored) -> Decision:
        if screen_pass:
            passes.check_screen_pass(live.id, stored.table, screen_pass)
        return Decision(stored.table.access.screens.ask(fingerprint, approved=bool(screen_pass)))

    await live.submit(decide)


async def move_seats(live: LiveTable, caller: Caller, new_keys: NewKeys) -> None:
    """Move the caller's players to the new keys, which revokes all their other keys."""

    def decide(stored: Stored) -> Decision:
        players = [stored.table.players[player] for player in caller.players(stored.table)]
        grants = [Grant(player.id, player.generation + 1) for player in players]
        rows = [row for grant in grants for row in new_keys.rows(live.id, grant)]
        return Decision([Rekeyed(player.id) for player in players], rows=rows)

    await live.submit(decide)


async def _let_in(live: LiveTable, entry: Callable[[Table], Entry], new_keys: NewKeys) -> PlayerId:
    def decide(stored: Stored) -> Decision:
        player, events = entry(stored.table)
        generation = stored.table.after(events).players[player].generation
        return Decision(events, player, new_keys.rows(live.id, Grant(player, generation)))

    return PlayerId((await live.submit(decide)).reply)
