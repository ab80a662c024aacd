"""What the operator can do about one table. Each function does its work and gives the lines to print."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime

from games import models
from games.book.units import Unit
from games.engine.names import likeness
from games.engine.table import reentry
from games.engine.table.state import Table
from games.identity import codes, my_tables
from games.storage import deletion, sqlite_file, store
from games.tables import upkeep
from shutbox.operations.errors import CannotProceed

MOST_NAMES = 5
SCRUB_PAUSES = (0, 0.1, 0.5, 1, 2)  # Seconds. A backup or a long read may be in the way.


def listing(text: str | None) -> Iterator[str]:
    """The tables that match `text`. A table's name is only in its state, so each is loaded in turn."""
    wanted, found = likeness(text or ""), False
    code = codes.normalise(text) if text and text.isascii() else ""
    for row in list(my_tables.by_use(deletion.not_gone().defer("snapshot"))):
        if (stored := store.load(row.pk)) is None:
            continue
        table = stored.table
        names = [table.name or "", *(player.name for player in table.players.values() if not player.level)]
        if (code and code in row.code + row.former_codes) or any(wanted in likeness(name) for name in names):
            found = True
            used = datetime.fromtimestamp(vars(row)["used_ms"] / 1000, UTC)
            parts = [row.code, f"{used:%Y-%m-%d %H:%M}", table.name, _people(table), _deleted(row)]
            yield "  ".join(filter(None, parts))
    if not found:
        yield "No table matches." if text else "There are no tables."


def show(code: str) -> Iterator[str]:
    row, table = find(code)
    yield "  ".join(filter(None, [row.code, table.name, _deleted(row)]))
    games = f"{table.game.number if table.game else 0}{', one in play' if table.playing else ''}"
    yield f"Opened {row.opened_at:%Y-%m-%d}. Games: {games}. Entries in the book: {table.entries}."
    yield f"Recovery key: {'made' if table.access.key else 'none'}."
    unit = Unit(table.settings.stakes.unit, table.settings.stakes.decimals)
    for player in table.players.values():
        role = "owner" if player.id == table.owner else "co-host" if player.id in table.cohosts else None
        remarks = [role, player.level and f"{player.level} computer", player.status.replace("_", " ")]
        balance = unit.show(player.balance, signed=True) if player.balance else None
        yield f"  {player.id:<5} {player.name}: {', '.join(filter(None, [*remarks, balance]))}"


def new_key(code: str) -> Iterator[str]:
    row, table = find(code)
    key = upkeep.new_key(row.pk)
    owner = table.players[table.owner].name if table.owner else "its owner"
    yield f"Give this only to {owner}, to type at /recover with the code {row.code}. Any older key has ended."
    yield key


def delete(code: str, *, now: bool) -> Iterator[str]:
    row, _table = find(code)
    upkeep.delete(row.pk)
    if now:
        deletion.condemn(models.Table.with_deleted.filter(pk=row.pk))
        deletion.purge()
        yield f"Erased {row.code} for good. Backups that were made before now still hold it."
        yield from _scrub()
    else:
        last_day = deletion.last_day(models.Table.with_deleted.get(pk=row.pk))
        yield f"Deleted {row.code}."
        yield f"Its owner, or `shutbox table undelete`, can bring it back until {last_day:%Y-%m-%d}."


def undelete(code: str) -> Iterator[str]:
    row, _table = find(code)
    if row.deleted_at is None:
        raise CannotProceed(f"{row.code} is not deleted.")
    upkeep.undelete(row.pk)
    yield f"{row.code} is back."


def erase(code: str, name: str) -> Iterator[str]:
    row, table = find(code)
    found = reentry.named(table, name) or [p for p in table.players.values() if p.id == name and not p.level]
    people = sorted({player.kept for player in found})
    if not people:
        raise CannotProceed(f"Nobody at {row.code} is called {name}. `shutbox table show` lists them.")
    if len(people) > 1:
        raise CannotProceed(f"Several at {row.code} are called {name}. Name one by id: {', '.join(people)}.")
    upkeep.erase_name(row.pk, people[0])
    yield f"Erased that name from {row.code}. Their scores and balance stay, with no name on them."
    yield from _scrub()


def _scrub() -> Iterator[str]:
    if sqlite_file.in_use() and not any(map(_scrubbed_after, SCRUB_PAUSES)):
        yield "The database's files are being read, so the server will clear the last traces from them."


def _scrubbed_after(seconds: float) -> bool:
    time.sleep(seconds)
    return sqlite_file.scrub()


def find(code: str) -> tuple[models.Table, Table]:
    row = deletion.not_gone().filter(code=codes.normalise(code)).defer("snapshot").first()
    if row is None or (stored := store.load(row.pk)) is None:
        raise CannotProceed(f"No table has the code {code}. Try `shutbox table list --find TEXT`.")
    return row, stored.table


def _people(table: Table) -> str:
    people = [player for player in table.players.values() if player.is_member and not player.level]
    people.sort(key=lambda player: player.id != table.owner)
    names = [f"{p.name} (owner)" if p.id == table.owner else p.name for p in people[:MOST_NAMES]]
    more = len(people[MOST_NAMES:])
    return ", ".join(names) + (f" and {more} more" if more else "")


def _deleted(row: models.Table) -> str | None:
    last_day = deletion.last_day(row)
    return f"[deleted; can be brought back until {last_day:%Y-%m-%d}]" if last_day else None
