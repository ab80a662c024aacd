"""A cache of tables' states, for requests that are answered off the event loop and so have no live table."""

from threading import Lock

from cachetools import TTLCache

from games.engine.table.state import Table
from games.protocol.errors import UnknownTable
from games.storage import store
from games.storage.changes import SNAPSHOT_EVERY
from games.storage.store import Stored

MOST_KEPT, SECONDS_KEPT = 64, 600

_kept: TTLCache[str, Stored] = TTLCache(MOST_KEPT, SECONDS_KEPT)
_lock = Lock()


def as_of(table_id: str, version: int) -> Table:
    """The table at this version or a later one. Each commit is replayed once, however many ask."""
    with _lock:
        stored = _kept.get(table_id)
    if stored is None or version - stored.version > SNAPSHOT_EVERY:
        if (stored := store.load(table_id)) is None:
            raise UnknownTable
    elif stored.version < version:
        for commit in store.commits_after(table_id, stored.version):
            stored = stored.after(commit)
    with _lock:
        _kept[table_id] = stored
    return stored.table
