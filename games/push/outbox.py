"""Who is owed which notice, kept in the database so that restarts and several servers agree.

A notice waits a few seconds before it goes. A page that has the table on screen uses them to say that it
has been seen, which an open socket would not prove: a tab in the background has one too.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from django.db.models import F

from games.engine.events import Seats
from games.engine.table.state import Table
from games.identity import credentials
from games.identity.credentials import Caller, Grant
from games.models import Key
from games.push import notices
from games.push.models import Delivery, Subscription, subscriptions_of
from games.push.notices import Notice
from games.storage import store
from games.storage.store import Stored

UNSEEN_FOR_MS = 3000
RETRY_MS = 60_000


class Outcome(Enum):
    DONE = auto()
    LATER = auto()  # The service did not take it.
    GONE = auto()  # The subscription has ended.


@dataclass(frozen=True, slots=True)
class Letter:
    """A notice that is due at one browser."""

    delivery: Delivery
    subscription: Subscription
    notice: Notice
    table: Table


def plan(table_id: str, stored: Stored, now: int) -> None:
    """Line up the table's notices, and drop those that no longer hold. It is idempotent."""
    wanted = _wanted(table_id, stored, now)
    kept = {
        (row.subscription_id, row.topic): row for row in Delivery.objects.filter(subscription__table=table_id)
    }
    # A row of a later version is another server's, which knows more.
    if spent := [row.pk for key, row in kept.items() if key not in wanted and row.version <= stored.version]:
        Delivery.objects.filter(pk__in=spent).delete()
    new = [
        Delivery(subscription_id=key[0], topic=key[1], version=stored.version, due_at=_due_at(notice, now))
        for key, notice in wanted.items()
        if key not in kept
    ]
    Delivery.objects.bulk_create(new, ignore_conflicts=True)


def plan_subscribed(tables: Mapping[str, Stored], now: int) -> None:
    """`plan` for those of these tables at which anyone has subscribed."""
    for table_id in set(Subscription.objects.filter(table__in=tables).values_list("table", flat=True)):
        plan(table_id, tables[table_id], now)


def mark_seen(table_id: str, stored: Stored, players: Seats, now: int) -> int | None:
    """These players are looking, so none of their browsers is told what holds now. Gives when more will."""
    news, coming = notices.of(stored, now), list[int]()
    for subscription in subscriptions_of(table_id, players):
        theirs = credentials.grants(table_id, subscription.phone).players(stored.table)
        seen = [notice for notice in notices.for_phone(news, theirs) if notice.to in (None, *players)]
        coming += [notice.from_ms for notice in seen if notice.from_ms > now]
        Delivery.objects.bulk_create(
            (
                Delivery(subscription=subscription, topic=notice.topic, version=stored.version, due_at=None)
                for notice in seen
                if notice.from_ms <= now
            ),
            update_conflicts=True,
            unique_fields=["subscription", "topic"],
            update_fields=["due_at"],
        )
    return min(coming, default=None)


def due(now: int) -> dict[int, str]:
    """The table of each delivery whose time has come."""
    waiting = Delivery.objects.filter(due_at__lte=now, subscription__table__deleted_at=None)
    return dict(waiting.values_list("pk", "subscription__table"))


def slow_tables() -> set[str]:
    """Those with subscribers and a slow game in play."""
    playing = Subscription.objects.filter(table__alarms__at__isnull=False, table__deleted_at=None)
    return set(playing.values_list("table", flat=True))


def letters(table_id: str, now: int) -> list[Letter]:
    """What is due at a table, checked against the table as it is in the database."""
    if (stored := store.load(table_id)) is None:
        return []
    plan(table_id, stored, now)
    return list(_letters(table_id, stored, now))


def claim(delivery: Delivery) -> bool:
    """A compare-and-swap, which only one server wins, and which fails if the news has been seen meanwhile."""
    return bool(Delivery.objects.filter(pk=delivery.pk, due_at=delivery.due_at).update(due_at=None))


def settle(letter: Letter, outcome: Outcome, now: int) -> None:
    if outcome is Outcome.LATER:
        Delivery.objects.filter(pk=letter.delivery.pk).update(due_at=now + RETRY_MS)
    elif outcome is Outcome.GONE:
        drop(letter.subscription)


def drop(subscription: Subscription) -> None:
    """Unless the browser has given a new address since."""
    Subscription.objects.filter(pk=subscription.pk, endpoint=subscription.endpoint).delete()


def _letters(table_id: str, stored: Stored, now: int) -> Iterator[Letter]:
    wanted = _wanted(table_id, stored, now)
    for row in Delivery.objects.filter(subscription__table=table_id, due_at__lte=now).select_related(
        "subscription"
    ):
        if (notice := wanted.get((row.subscription_id, row.topic))) is None:
            continue
        if notice.from_ms > now:  # An outage has moved the deadline.
            Delivery.objects.filter(pk=row.pk, due_at=row.due_at).update(due_at=_due_at(notice, now))
        else:
            yield Letter(row, row.subscription, notice, stored.table)


def _due_at(notice: Notice, now: int) -> int:
    return max(notice.from_ms, now) + UNSEEN_FOR_MS


def _wanted(table_id: str, stored: Stored, now: int) -> dict[tuple[int, str], Notice]:
    news = notices.of(stored, now)
    return {
        (subscription, notice.topic): notice
        for subscription, grants in _subscribers(table_id).items()
        for notice in notices.for_phone(news, Caller(tuple(grants)).players(stored.table))
    }


def _subscribers(table_id: str) -> Mapping[int, Collection[Grant]]:
    """Each subscription's seats. One whose seats have all moved to other phones is deleted."""
    phones = dict(Subscription.objects.filter(table=table_id).values_list("phone", "pk"))
    keys = Key.objects.filter(player__table=table_id, generation=F("player__generation"), digest__in=phones)
    grants = defaultdict(list)
    for phone, player, generation in keys.values_list("digest", "player__ref", "generation"):
        grants[phones[phone]].append(Grant(player, generation))
    if seatless := set(phones.values()) - set(grants):
        Subscription.objects.filter(pk__in=seatless).delete()
    return grants
