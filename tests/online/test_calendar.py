"""The planned night, as a calendar library reads it."""

from datetime import UTC, datetime, timedelta
from io import StringIO
from zoneinfo import ZoneInfo

import pytest
from dateutil import rrule, tz
from icalendar import Calendar

from tests.support.client import call, open_table


def plan(host, start, **more):
    at = int(start.timestamp()) * 1000
    host.do("plan_night", starts_at=at, ends_at=at + 2 * 3_600_000, break_s=60, **more)
    answer = call(host.server, f"/tables/{host.code}/night.ics")
    assert answer.headers["Content-Type"] == "text/calendar; charset=utf-8"
    return Calendar.from_ical(answer.text)


def in_two_days(zone):
    return (datetime.now(zone) + timedelta(days=2)).replace(hour=20, minute=0, second=0, microsecond=0)


@pytest.mark.parametrize("name", ["Europe/London", "America/New_York", "Australia/Lord_Howe"])
def test_a_weekly_night_keeps_its_local_time_when_the_clocks_change(server, name):
    (ann,) = open_table(server, "Ann")
    calendar = plan(ann, first := in_two_days(zone := ZoneInfo(name)), weekly=True, zone=name)
    (event,), (changes,) = calendar.events, calendar.timezones
    assert (event.start, event.duration) == (first, timedelta(hours=2))

    # Another library, which knows the zone only from the file, works out a year of nights.
    as_written = tz.tzical(StringIO(changes.to_ical().decode())).get(event["dtstart"].params["TZID"])
    rule = rrule.rrulestr(event["rrule"].to_ical().decode(), dtstart=event.start.replace(tzinfo=as_written))
    nights = [night.astimezone(UTC).astimezone(zone) for night in rule[:53]]
    assert {(night.weekday(), night.hour, night.minute) for night in nights} == {(first.weekday(), 20, 0)}
    assert len({night.utcoffset() for night in nights}) == 2


def test_a_single_night_has_its_name_as_text_and_replaces_itself_when_it_is_moved(server):
    (ann,) = open_table(server, "Ann")
    assert call(server, f"/tables/{ann.code}/night.ics").code == "not_found"
    ann.do("name_table", name="Fox; Hounds, \\n END:VEVENT")
    (first,) = plan(ann, start := in_two_days(UTC)).events
    (moved,) = plan(ann, start + timedelta(hours=1)).events
    assert (first.start, "rrule" in first, first["url"]) == (start, False, f"{server.url}/t/{ann.code}")
    assert first["summary"].startswith("Fox; Hounds, ")
    assert first["summary"].endswith(" END:VEVENT")
    assert (moved["uid"], moved["sequence"] > first["sequence"]) == (first["uid"], True)
