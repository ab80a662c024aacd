"""The tables at which a phone has a place, and how things stand for it at each."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from games import models
from games.engine.events import Seats
from games.engine.table.player import Player
from games.engine.table.state import Table
from games.identity import credentials, lookup
from games.storage import deletion, store

MOST_DELETED = 12


@dataclass(frozen=True, slots=True)
class MyTable:
    table: Table
    mine: Seats
    used: datetime
    last_day: datetime | None  # If it is deleted: the last day on which it can be brought back.

    @property
    def players(self) -> list[Player]:
        return [self.table.players[player] for player in self.mine]

    @property
    def others(self) -> list[Player]:
        """The other members, people before computers."""
        members = (player for player in self.table.players.values() if player.is_member)
        return sorted((p for p in members if p.id not in self.mine), key=lambda p: p.level is not None)

    @property
    def my_turn(self) -> bool:
        return not self.table.paused and any(player in self.table.turns for player in self.mine)

    @property
    def owned(self) -> bool:
        return self.table.owner in self.mine

    @property
    def asked(self) -> bool:
        """Whether someone is waiting for this phone to let them in."""
        return self.owned and not all(ask.approved for ask in self.table.access.asks)

    @property
    def waiting(self) -> bool:
        return self.my_turn or self.asked


def by_use(tables: QuerySet[models.Table]) -> QuerySet[models.Table]:
    """The tables by last use, newest first, annotated with `used_ms`. Changing phones is not a use."""
    moves = Q(events__endswith='"type":"rekeyed"}]') | Q(events__endswith='"type":"phone_added"}]')
    uses = models.Commit.objects.filter(table=OuterRef("pk")).exclude(moves)
    latest = uses.order_by("-version").values("at")[:1]
    return tables.annotate(used_ms=Subquery(latest)).order_by("-used_ms")


def shared(phone: str | None) -> QuerySet[models.Table]:
    return _held(models.Table.objects.exclude(_alone()), phone)


def solo(phone: str | None) -> QuerySet[models.Table]:
    return _held(models.Table.objects.filter(_alone()), phone)


def deleted(phone: str | None) -> list[MyTable]:
    """The deleted tables that this phone may bring back."""
    found = read(_held(deletion.recoverable(), phone)[:MOST_DELETED], phone)
    return [table for table in found if table.owned]


def read(rows: Iterable[models.Table], phone: str | None) -> list[MyTable]:
    found = []
    for row in rows:
        if stored := store.load(row.pk):
            mine = credentials.grants(row.pk, phone).players(stored.table)
            used = datetime.fromtimestamp(vars(row)["used_ms"] / 1000, UTC)
            found.append(MyTable(stored.table, mine, used, deletion.last_day(row)))
    return found


def _alone() -> Q:
    """A filter for solo tables. One stops being solo once a friend has joined it."""
    guests = models.Player.objects.filter(table=OuterRef("pk"), level="").exclude(ref="p1")
    return Q(~Exists(guests), solo=True)


def _held(tables: QuerySet[models.Table], phone: str | None) -> QuerySet[models.Table]:
    return by_use(tables.filter(pk__in=lookup.players_with(phone).values("table")).only("code", "deleted_at"))
