"""The planned night as an iCalendar file (RFC 5545)."""

from datetime import UTC, date, datetime
from functools import lru_cache
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from ninja import Router

from games.engine.errors import gettext_noop as _
from games.identity import credentials
from games.protocol.errors import NotFound
from games.storage import store
from games.web.address import own_url, phone_url
from games.web.api import common

if TYPE_CHECKING:
    from icalendar import Timezone

router = Router(tags=["tables"])

YEARS_OF_CLOCK_CHANGES = 12
AS_A_CALENDAR = {
    "responses": {200: {"description": "OK", "content": {"text/calendar": {"schema": {"type": "string"}}}}}
}


@router.get(
    "/tables/{code}/night.ics", summary="The planned night, for a calendar", openapi_extra=AS_A_CALENDAR
)
def night_ics(request: HttpRequest, code: str) -> HttpResponse:
    from icalendar import Calendar, Event  # noqa: PLC0415 (slow to load, and seldom wanted)

    row = common.find_table(request, code)
    stored = store.load(row.pk)
    if stored is None or (night := stored.table.night) is None:
        raise NotFound(_("No night is planned at this table."))
    plan, link = night.plan, (phone_url(request) or own_url(request)) + reverse("table", args=[row.code])
    # A repeat keeps its local time only if it is written in its zone. A single night needs none.
    zone = ZoneInfo(plan.zone) if plan.weekly and plan.zone else UTC
    start, end = (datetime.fromtimestamp(ms // 1000, zone) for ms in (plan.starts_at, plan.ends_at))

    event = Event()
    # A table has one plan at a time, so a new one replaces the old in the calendar too.
    event.add("uid", credentials.digest("calendar", row.pk))
    event.add("sequence", stored.version)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", start)
    event.add("dtend", end)
    event.add("summary", stored.table.name or gettext("Shut the Box"))
    event.add("description", link)
    event.add("url", link)
    if plan.weekly:
        event.add("rrule", {"freq": "weekly"})

    calendar = Calendar()
    calendar.add("prodid", "-//Shutbox//Shutbox//EN")
    calendar.add("version", "2.0")
    if isinstance(zone, ZoneInfo) and "TZID" in event["dtstart"].params:
        calendar.add_component(_clock_changes(zone, start.year))
    calendar.add_component(event)
    headers = {
        "Content-Disposition": f'attachment; filename="shutbox-{row.code}.ics"',
        "Cache-Control": "no-store",
    }
    return HttpResponse(calendar.to_ical(), "text/calendar; charset=utf-8", headers=headers)


@lru_cache(maxsize=64)
def _clock_changes(zone: ZoneInfo, year: int) -> "Timezone":
    from icalendar import Timezone  # noqa: PLC0415

    return Timezone.from_tzinfo(
        zone, zone.key, date(year - 1, 1, 1), date(year + YEARS_OF_CLOCK_CHANGES, 1, 1)
    )
