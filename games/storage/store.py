"""A table's log: the state that its commits add up to, and the queries that fetch them."""

import logging
from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import OuterRef, Subquery
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from games import models
from games.engine import events as ev
from games.engine.events import PlayerId
from games.engine.table.events import Event, Paused
from games.engine.table.state import Table
from games.protocol import events as codec

logger = logging.getLogger(__name__)

# Raise this when the engine's state changes shape. Older snapshots are then ignored and the log is replayed.
SNAPSHOT_FORMAT = "2:"
REPLAYED_AT_ONCE = 256
TABLES_AT_ONCE = 100  # SQLite keeps a compiled query for each length of list, and long ones are large.


@dataclass(slots=True)
class Commit:
    version: int
    at: int
    events: Sequence[Event]
    text: str  # The events as stored.
    seed: str = field(repr=False)  # Of the next game, if this commit drew it.


@dataclass(frozen=True, slots=True)
class Stored:
    """A table as of one version, with what the engine is not told: the seed and the time."""

    table: Table = field(default_factory=Table)
    version: int = 0
    seed: str = field(default="", repr=False)
    clock_from: Mapping[PlayerId, int] = field(default_factory=dict)  # For each turn in play, with a clock.

    def deadline(self, seat: PlayerId) -> int | None:
        """When a seat's clock runs out, in ms, if it is running."""
        table, seconds = self.table, self.table.settings.clock_s
        if seconds is None or (turn := table.turns.get(seat)) is None:
            return None
        if table.paused or table.settings.real_dice or turn.stand_in or table.players[seat].level:
            return None
        return self.clock_from[seat] + seconds * 1000

    @property
    def alarm(self) -> int | None:
        """When a slow game next does something by itself, in ms. 0 is at once: a computer is to move."""
        table = self.table
        if not table.settings.slow or table.paused or table.access.closed:
            return None
        return min((self.deadline(seat) or 0 for seat in table.turns), default=None)

    def after(self, commit: Commit, table: Table | None = None) -> "Stored":
        """Pass the resulting `table` if it is already known."""
        table, clock_from = table or self.table.after(commit.events), self.clock_from
        if table.settings.clock_s:
            paused = any(isinstance(event, Paused) for event in commit.events)
            started = {event.player for event in commit.events if isinstance(event, ev.TurnStarted)}
            if paused or started:
                clock_from = {s: commit.at if paused or s in started else clock_from[s] for s in table.turns}
        return Stored(table, commit.version, commit.seed or self.seed, clock_from)


class Receipt(NamedTuple):
    version: int
    reply: Any  # Whatever was decided with the events. It is stored as JSON.


_STORED = TypeAdapter(Stored)


def snapshot(stored: Stored) -> str:
    return SNAPSHOT_FORMAT + _STORED.dump_json(stored).decode()


def save_snapshot(table_id: str, stored: Stored) -> None:
    """Never over a later one, from which a name may have been erased."""
    table = models.Table.with_deleted.filter(pk=table_id, snapshot_version__lte=stored.version)
    table.update(snapshot=snapshot(stored), snapshot_version=stored.version)


def load(table_id: str) -> Stored | None:
    stages = deque(loading(table_id), maxlen=1)
    return stages[0] if stages and stages[0].version else None


def loading(table_id: str) -> Iterator[Stored]:
    """The snapshot, and then the state after each few ms of replaying. The last is the table as it stands."""
    text = models.Table.with_deleted.filter(pk=table_id).values_list("snapshot", flat=True).first()
    if text is None:
        return
    yield (stored := from_snapshot(table_id, text))
    for commit in commits_after(table_id, stored.version, REPLAYED_AT_ONCE):
        stored = stored.after(commit)
        if stored.version % REPLAYED_AT_ONCE == 0:
            yield stored
    yield stored


def from_snapshot(table_id: str, text: str) -> Stored:
    if text.startswith(SNAPSHOT_FORMAT):
        try:
            return _STORED.validate_json(text.removeprefix(SNAPSHOT_FORMAT))
        except ValidationError:
            logger.warning("The snapshot of table %s is damaged, so its whole log is replayed.", table_id)
    return Stored()


def commits_after(table_id: str, version: int, page: int = 2000) -> Iterator[Commit]:
    while True:
        later = models.Commit.objects.filter(table_id=table_id, version__gt=version).order_by("version")
        found = list(later.values_list("version", "at", "events", "seed")[:page])
        for version, at, text, seed in found:
            yield Commit(version, at, codec.decode(text), text, seed)
        if len(found) < page:
            return


def receipt(table_id: str, command: str) -> Receipt | None:
    found = models.Commit.objects.filter(table_id=table_id, command=command).values_list("version", "reply")
    return next((Receipt(version, from_json(reply or "null")) for version, reply in found), None)


def by_code(code: str) -> tuple[str, int] | None:
    """A table's id and version. Every hello asks, and the ORM would take ten times as long to."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT id, (SELECT MAX(version) FROM games_commit WHERE table_id = games_table.id)"
            " FROM games_table WHERE code = %s AND deleted_at IS NULL",
            [code],
        )
        found: tuple[str, int] | None = cursor.fetchone()
    return found


def versions(table_ids: Collection[str]) -> dict[str, int]:
    """The newest version of each table that still exists."""
    ids = list(table_ids)
    newest = models.Commit.objects.filter(table=OuterRef("pk")).order_by("-version").values("version")[:1]
    found: dict[str, int] = {}
    for start in range(0, len(ids), TABLES_AT_ONCE):
        tables = models.Table.objects.filter(pk__in=ids[start : start + TABLES_AT_ONCE])
        found.update(tables.annotate(version=Subquery(newest)).values_list("pk", "version"))
    return found


def alarms_due(now: int) -> list[str]:
    """The tables whose slow games have something to do."""
    return list(
        models.Alarm.objects.filter(at__lte=now, table__deleted_at=None)
        .order_by("at")
        .values_list("pk", flat=True)[:TABLES_AT_ONCE]
    )
