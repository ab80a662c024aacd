"""What is due at which time, with the time given and nothing sent."""

from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from games.engine.settings import Format, Settings
from games.engine.table.events import Rekeyed
from games.identity import credentials
from games.identity.credentials import Grant
from games.push import outbox, services
from games.push.models import Subscription
from games.storage.changes import Decision, now_ms

MINUTE, HOUR = 60_000, 3_600_000
SLOW = Settings(clock_s=24 * 3600, hints=False, chances=False)


@pytest.fixture
def open_table(desk):
    return desk.open_table


def subscribe(table, phone, *players):
    credentials.add_keys(credentials.key_row(table.id, Grant(player, 1), phone) for player in players)
    Subscription.objects.create(table_id=table.id, phone=phone)


def told(table, at):
    """Who is told what, if nobody looks at the table from this time on."""
    outbox.letters(table.id, at)
    due = outbox.letters(table.id, at + outbox.UNSEEN_FOR_MS)
    return sorted((each.subscription.phone, each.notice.kind) for each in due if outbox.claim(each.delivery))


def test_a_turn_is_told_once_and_then_a_last_call_once(open_table):
    table = open_table("Ann", "Ben", settings=SLOW)
    subscribe(table, "ann", "p1"), subscribe(table, "ben", "p2")
    table.do("p1", "start")
    now = now_ms()
    assert told(table, now) == [("ann", "turn")]
    assert told(table, now + 20 * HOUR) == []
    assert told(table, now + 21 * HOUR) == [("ann", "last_call")]
    assert told(table, now + 22 * HOUR) == []


def test_news_that_no_longer_holds_is_not_told(open_table):
    table = open_table("Ann", "Ben", settings=SLOW)
    subscribe(table, "ann", "p1")
    table.do("p1", "start")
    outbox.plan(table.id, table.room.live.stored, now_ms())
    table.do("p1", "pause", on=True)
    assert told(table, now_ms()) == []
    table.do("p1", "pause", on=False)
    assert told(table, now_ms() + 25 * HOUR) == []


def test_a_quick_game_tells_nobody(open_table):
    table = open_table("Ann", "Ben", settings=replace(SLOW, clock_s=60))
    subscribe(table, "ann", "p1")
    table.do("p1", "start")
    assert told(table, now_ms()) == []


def test_a_shared_phone_is_told_once_and_looking_on_one_phone_quiets_the_other(open_table):
    table = open_table("Ann", "Ben", "Cat", settings=replace(SLOW, format=Format(play="together")))
    subscribe(table, "shared", "p1", "p2"), subscribe(table, "cat's", "p3"), subscribe(table, "tablet", "p3")
    table.do("p1", "start")
    outbox.mark_seen(table.id, table.room.live.stored, ("p3",), now_ms())
    assert told(table, now_ms()) == [("shared", "turn")]


def test_of_two_servers_one_claims_and_one_that_is_behind_undoes_nothing(open_table):
    table = open_table("Ann", "Ben", settings=SLOW)
    subscribe(table, "ann", "p1")
    behind = table.room.live.stored
    table.do("p1", "start")
    outbox.plan(table.id, table.room.live.stored, now := now_ms())
    (ours,), (theirs,) = (outbox.letters(table.id, now + MINUTE) for _server in range(2))
    assert (outbox.claim(ours.delivery), outbox.claim(theirs.delivery)) == (True, False)
    outbox.plan(table.id, behind, now)
    assert told(table, now + MINUTE) == []


def test_a_phone_whose_seat_has_moved_is_dropped(open_table):
    table = open_table("Ann", "Ben", settings=SLOW)
    subscribe(table, "lost", "p1")
    table.desk.run(table.room.live.submit(lambda _stored: Decision([Rekeyed("p1")])))
    table.do("p1", "start")
    assert (told(table, now_ms()), Subscription.objects.count()) == ([], 0)


def test_a_weekly_night_is_called_every_week_though_nobody_comes(open_table):
    table = open_table("Ann")
    subscribe(table, "ann", "p1")
    first = (datetime.now(ZoneInfo("Europe/London")) + timedelta(days=2)).replace(hour=20, microsecond=0)
    starts = [int((first + timedelta(weeks=week)).timestamp()) * 1000 for week in range(40)]
    plan = {"starts_at": starts[0], "ends_at": starts[0] + HOUR, "break_s": 60}
    table.do("p1", "plan_night", **plan, weekly=True, zone="Europe/London")
    assert told(table, starts[0] - 11 * MINUTE) == []
    for start in starts:
        assert list(outbox.due(start - 9 * MINUTE).values()) == [table.id]
        assert told(table, start - 9 * MINUTE) == [("ann", "night")]


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/abc", True),
        ("https://web.push.apple.com/abc", True),
        ("https://db5p.notify.windows.com/w/?token=a%2Bb", True),
        ("http://fcm.googleapis.com/abc", False),
        ("https://fcm.googleapis.com:8443/abc", False),
        ("https://fcm.googleapis.com.other.test/abc", False),
        ("https://fcm.googleapis.com@other.test/abc", False),
        ("https://other.test\\.push.apple.com/abc", False),
        ("https://other.test/.push.apple.com/abc", False),
        ("https://other.test#.push.apple.com/abc", False),
        ("https://web.push.apple.com/abc\r\nHost: other.test", False),
    ],
)
def test_by_default_only_the_browsers_own_services_pass(endpoint, allowed):
    """It only reads the text. Nothing is called."""
    assert bool(services.service_of(endpoint)) is allowed
