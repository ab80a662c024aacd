"""Finding a table by its code as typed, together with the caller's keys for it."""

from threading import Lock
from typing import NamedTuple

from cachetools import TTLCache
from django.db.models import F, Q, QuerySet

from games import limits, models
from games.engine.events import Seats
from games.engine.table.state import Table
from games.identity import codes, credentials, permissions, states
from games.identity.credentials import Caller
from games.protocol.errors import RateLimited, UnknownTable
from games.storage import store

MISSES_KEPT, MISS_SECONDS = 10_000, 3600

# Recent misses. A deleted table's open pages keep retrying its code, and that should count as one guess.
_misses: TTLCache[tuple[str, str], None] = TTLCache(MISSES_KEPT, MISS_SECONDS)
_misses_lock = Lock()


class Found(NamedTuple):
    table_id: str
    version: int
    caller: Caller

    def state(self) -> Table:
        return states.as_of(self.table_id, self.version)


class Readable(NamedTuple):
    """A table that the caller may read."""

    row: models.Table
    state: Table
    players: Seats  # The caller's own. Empty for a watcher or a screen.

    @property
    def hosts(self) -> bool:
        return any(player in self.players for player in self.state.hosts)


def find(code: str, digest: str | None, address: str) -> Found:
    """Find a table. It does not check read access, since some callers come only to ask for a way in."""
    code = codes.normalise(code)
    if not (table := store.by_code(code)):
        _count_miss(code, address)
        raise UnknownTable
    found = Found(*table, credentials.grants(table[0], digest))
    if not found.caller.grants:
        # A rate-limited address is refused for a right guess too, or it could still tell which codes exist.
        try:
            limits.WRONG_CODES.check(address)
        except RateLimited:
            if not permissions.belongs(found.state(), found.caller):
                raise
    return found


def _count_miss(code: str, address: str) -> None:
    with _misses_lock:
        limits.WRONG_CODES.check(address)
        if (address, code) not in _misses:
            limits.WRONG_CODES.spend(address)
        _misses[address, code] = None


def readable(code: str, digest: str | None, address: str) -> Readable:
    found = find(code, digest, address)
    state = found.state()
    permissions.require_reader(state, found.caller)
    if (row := models.Table.objects.defer("snapshot").filter(pk=found.table_id).first()) is None:
        raise UnknownTable  # Deleted since it was found.
    return Readable(row, state, found.caller.players(state))


def players_with(digest: str | None) -> QuerySet[models.Player]:
    """The players that a key now authenticates, at every table."""
    if digest is None:
        return models.Player.objects.none()
    held = models.Key.objects.filter(digest=digest, generation=F("player__generation"))
    mine = Q(pk__in=held.values("player")) | Q(pk__in=held.values("player__merged_into"))
    return models.Player.objects.filter(mine).exclude(status=models.Player.Status.REMOVED)


def ever_had(code: str, tables: QuerySet[models.Table]) -> QuerySet[models.Table]:
    """Those of these tables that have this code, or had it before it was changed."""
    code = codes.normalise(code)
    if len(code) != codes.LENGTH:
        return tables.none()
    return tables.filter(Q(code=code) | Q(former_codes__contains=f" {code}"))


def known_to(code: str, digest: str | None) -> tuple[Table, Caller] | None:
    """The table that has or had this code, if the caller has a key to it or has asked to be its screen."""
    had_it = ever_had(code, models.Table.objects.all()).values_list("pk", flat=True) if digest else []
    for table_id, version in store.versions(list(had_it)).items():
        table, caller = states.as_of(table_id, version), credentials.grants(table_id, digest)
        if caller.grants or table.access.screens.of(caller.fingerprint):
            return table, caller
    return None


def new_code_for(code: str, digest: str | None) -> str | None:
    """A table's current code, for one of its players or screens that arrives with a former code."""
    known = known_to(code, digest)
    moved = known and permissions.belongs(*known) and known[0].code != codes.normalise(code)
    return known[0].code if known and moved else None
