"""A table's log: the state that its commits add up to, and the queries that fetch them."""

import logging
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import OuterRef, Subquery
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from games import models
from games.engine.events import PlayerId
from games.engine.table.events import Event
from games.engine.table.state import Table
from games.engine.table.timing import EVENING_BREAK_MS, Timing
from games.protocol import events as codec

logger = logging.getLogger(__name__)

# Raise this when the engine's state changes shape. Older snapshots are then ignored and the log is replayed.
SNAPSHOT_FORMAT = "3:"
REPLAYED_AT_ONCE = 256
TABLES_AT_ONCE = 100  # SQLite caches a compiled query for each length of IN list, and long ones are large.


@dataclass(slots=True)
class Commit:
    version: int
    at: int
    events: Sequence[Event]
    text: str  # The events as stored.
    seed: str = field(repr=False)  # The new seed, if this commit drew one.


@dataclass(frozen=True, slots=True)
class Stored:
    """A table as of one version, with what the engine is not told: the seed and the time."""

    table: Table = field(default_factory=Table)
    version: int = 0
    seed: str = field(default="", repr=False)
    timing: Timing = field(default_factory=Timing)

    def deadline(self, seat: PlayerId) -> int | None:
        return self.timing.deadline(self.table, seat)

    @property
    def clock_is_running(self) -> bool:
        return bool(self.table.settings.clock_s) and any(map(self.deadline, self.table.turns))

    @property
    def night_ends_at(self) -> int | None:
        """When the planned night closes or makes way for next week's, whether or not anyone is there."""
        table, night = self.table, self.table.night
        if night is None:
            return None
        if night.is_on and table.playing:  # A game still in play is abandoned after the evening break.
            return night.ends_at + EVENING_BREAK_MS
        if night.over:  # Its champion stays on show for the rest of the evening.
            return night.ends_at + EVENING_BREAK_MS if night.plan.weekly else None
        if night.closing or (
            night.is_on and night.ends_at <= self.timing.next_game_at and _has_played(table)
        ):
            return 0  # The last game has ended.
        return night.ends_at

    @property
    def alarm(self) -> int | None:
        """When the table next acts with nobody there, in ms since 1970. 0 is at once; None is never."""
        table = self.table
        if table.access.closed:
            return None
        if not table.settings.slow or table.paused or not table.turns:
            return self.night_ends_at
        covered = table.absence.covered
        return min(0 if seat in covered else self.deadline(seat) or 0 for seat in table.turns)

    def after(self, commit: Commit, table: Table | None = None) -> "Stored":
        """The state after a commit. Pass the resulting `table` if it is already known."""
        table = table or self.table.after(commit.events)
        timing = self.timing.after(commit.events, commit.at, table)
        return Stored(table, commit.version, commit.seed or self.seed, timing)


def _has_played(table: Table) -> bool:
    return bool(table.evening and table.game and table.game.number > table.evening.counted)


class Receipt(NamedTuple):
    version: int
    reply: Any  # Whatever was decided with the events. It is stored as JSON.


_STORED = TypeAdapter(Stored)


def snapshot(stored: Stored) -> str:
    return SNAPSHOT_FORMAT + _STORED.dump_json(stored).decode()


def save_snapshot(table_id: str, stored: Stored) -> None:
    """Save a snapshot, but never over a later one, from which a name may have been erased."""
    table = models.Table.with_deleted.filter(pk=table_id, snapshot_version__lte=stored.version)
    table.update(snapshot=snapshot(stored), snapshot_version=stored.version)


def load(table_id: str) -> Stored | None:
    stages = deque(loading(table_id), maxlen=1)
    return stages[0] if stages and stages[0].version else None


def loading(table_id: str) -> Iterator[Stored]:
    """Load in stages: the snapshot, then the state after each batch of commits. The last is current."""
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
    """A table's id and version. Raw SQL, since every hello asks and the ORM takes ten times as long."""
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
    """The tables whose slow games or planned nights have something to do."""
    return list(
        models.Alarm.objects.filter(at__lte=now, table__deleted_at=None)
        .order_by("at")
        .values_list("pk", flat=True)[:TABLES_AT_ONCE]
    )
