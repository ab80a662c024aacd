"""A cache of each table's book, shared by all readers so that each figure is computed once.

Most commits are moves, which the book does not show. Any other commit invalidates the edition. Every reader
checks the log for one, so no server can show an erased name or miss another server's payment.
"""

import re
from collections.abc import Callable, Hashable, Iterable
from threading import Lock, RLock
from typing import Any, TypeVar

from cachetools import Cache, LRUCache, TTLCache
from django.db.models.functions import Left
from django.utils.translation import get_language, gettext

from games.book.league.seasons import League
from games.book.levels import shown_name
from games.book.money import ledger
from games.book.money.debts import club_of
from games.book.nights import Night, nights
from games.book.people import People
from games.book.units import Unit
from games.engine.settings import Stakes
from games.engine.table import state
from games.identity import states
from games.models import Club, Commit, Table

T = TypeVar("T")

# Events that never change the book. Any other type, including one added later, invalidates the cache.
MOVES = frozenset(
    {"rolled", "shut", "undone", "hinted", "turn_started", "turn_ended", "stood_in", "salted"}
    | {"timed_out", "came_back", "clocks_held", "phone_shared", "visited"}
)

MOST_EDITIONS = 32
LIFE_SECONDS = 600  # Words such as "tonight" depend on the time as well.
MOST_VALUES = 128
MOST_CHARACTERS = 2_000_000
# Scanning more of the log than this would cost as much as building a new edition.
MOST_COMMITS, COMMIT_CHARACTERS = 500, 1000

_EVENT_TYPE = re.compile(r'"type":"(\w+)"')

_editions: TTLCache[tuple[str, str | None], "Edition"] = TTLCache(MOST_EDITIONS, LIFE_SECONDS)
_lock = Lock()  # Guards every cache in this module. It is never held during a query.


def is_news(event_types: Iterable[str]) -> bool:
    """Whether a commit with these events may change what the book shows."""
    return not MOVES.issuperset(event_types)


class Edition:
    """One table's book in one language. What it returns is shared, and must not be changed."""

    def __init__(self, table: Table, version: int, at: int) -> None:
        self.table, self.version = table, version
        self._checked = version, at
        self._values: Cache[Hashable, Any] = LRUCache(MOST_VALUES)
        self._texts: Cache[Hashable, str] = LRUCache(MOST_CHARACTERS, len)
        self._working = RLock()

    def once(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """The cached value for a key. Concurrent readers wait while one computes it (single-flight)."""
        value: T = self._once(self._values, key, work_out)
        return value

    def text(self, key: Hashable, render: Callable[[], str]) -> str:
        """Like `once`, for a rendered fragment. This cache is bounded by characters, not entries."""
        return self._once(self._texts, key, render)

    def _once(self, cache: Cache[Hashable, T], key: Hashable, work_out: Callable[[], T]) -> T:
        with _lock:
            if key in cache:
                return cache[key]
        with self._working:
            with _lock:
                if key in cache:
                    return cache[key]
            value = work_out()
            with _lock:
                if cache.getsizeof(value) <= cache.maxsize:
                    cache[key] = value
            return value

    @property
    def exact_until(self) -> int:
        """The latest table version at which this edition is known to be up to date."""
        return self._checked[0]

    def still_holds(self) -> bool:
        """Whether the edition is still valid, that is, every later commit holds only moves."""
        version, at = self._checked
        later = Commit.objects.filter(table=self.table.id, version__gte=version).order_by("version")
        found = list(later.values_list("version", "at", Left("events", COMMIT_CHARACTERS))[:MOST_COMMITS])
        # A table that was restored or imported again has other commits under the same numbers.
        if not found or found[0][:2] != (version, at) or len(found) == MOST_COMMITS:
            return False
        for _version, _at, events in found[1:]:
            if len(events) == COMMIT_CHARACTERS or is_news(_EVENT_TYPE.findall(events)):
                return False
        self._checked = found[-1][:2]
        return True

    @property
    def people(self) -> People:
        def named() -> People:
            people = People(self.table)
            for player in people.all:
                player.name = shown_name(player.name, player.level)
            if people.kitty and people.kitty.name == state.UNNAMED_KITTY.name:
                people.kitty.name = gettext("The kitty")
            return people

        return self.once("people", named)

    @property
    def club(self) -> Club:
        return self.once("club", lambda: club_of(self.table))

    @property
    def league(self) -> League:
        return self.once("league", lambda: League(self.table, self.people))

    @property
    def nights(self) -> list[Night]:
        return self.once("nights", lambda: nights(self.table.id))

    @property
    def entries(self) -> int:
        """The number of entries in the ledger."""
        return self.once("last entry", lambda: ledger.latest(self.table))[0]

    @property
    def unit(self) -> Unit:
        """The unit of the latest entry, which is that of every balance."""
        return self.once("last entry", lambda: ledger.latest(self.table))[1]

    @property
    def state(self) -> state.Table:
        """The engine's state, for facts that have no row. Its turns in play may be stale."""
        return self.once("state", lambda: states.as_of(self.table.id, self.version))

    @property
    def owner(self) -> str | None:
        return self.state.owner

    @property
    def stakes(self) -> Stakes:
        return self.state.settings.stakes

    @property
    def has_money(self) -> bool:
        """Whether to show money. True as soon as there are stakes, since people may pay in advance."""
        return bool(self.entries or self.stakes.round or self.stakes.game or self.stakes.night)


def current(table: Table) -> Edition:
    """The table's edition in the active language. The caller has checked that this reader may see it."""
    key = table.id, get_language()
    with _lock:
        known = _editions.get(key)
    if known and known.still_holds():
        return known
    newest = table.commits.order_by("-version").values_list("version", "at").first() or (0, 0)
    with _lock:
        rival = _editions.get(key)
        if rival is None or rival is known or rival.version < newest[0]:
            rival = _editions[key] = Edition(table, *newest)
        return rival


def discard(table_id: str) -> None:
    """Drop a table's editions, so that an erased name does not linger in memory."""
    with _lock:
        for key in [key for key in _editions if key[0] == table_id]:
            _editions.pop(key, None)
