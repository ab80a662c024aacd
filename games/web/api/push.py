"""Notifications, for our own pages. None of these routes is public."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from ninja import Router
from pydantic import Field

from games import database
from games.engine.events import Seats
from games.identity import credentials
from games.protocol.parsing import Message
from games.push import outbox, services, subscriptions
from games.realtime.registry import the_registry
from games.storage.changes import now_ms
from games.storage.store import Stored
from games.tables import actions
from games.web import requester
from games.web.address import own_url
from games.web.api import common

router = Router()


class Keys(Message):
    p256dh: str = Field(pattern=r"^[A-Za-z0-9_-]{87}=?$")
    auth: str = Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")


class Subscribing(Message):
    """A `PushSubscription`, as a browser writes it."""

    endpoint: str = Field(max_length=2048)
    keys: Keys


class Place(NamedTuple):
    table_id: str
    stored: Stored
    phone: str
    players: Seats


@router.post("/tables/{code}/push", include_in_schema=False)
async def subscribe(request: HttpRequest, code: str, body: Subscribing) -> HttpResponse:
    place, origin = await _place(request, code), settings.PUBLIC_URL or own_url(request)
    language = translation.get_language() or settings.LANGUAGE_CODE
    browser = subscriptions.Browser(body.endpoint, body.keys.p256dh, body.keys.auth, language, origin)
    return common.answer(await database.run(_subscribe, place, browser, share=place.table_id))


@router.post("/tables/{code}/push/off", include_in_schema=False)
async def unsubscribe(request: HttpRequest, code: str) -> HttpResponse:
    place = await _place(request, code)
    await database.run(subscriptions.unsubscribe, place.table_id, place.phone, share=place.table_id)
    return HttpResponse(status=204)


@router.post("/tables/{code}/push/seen", include_in_schema=False)
async def seen(request: HttpRequest, code: str) -> HttpResponse:
    """The table is on this phone's screen. The answer says how its notifications stand."""
    place = await _place(request, code)
    return common.answer(await database.run(_look, place, share=place.table_id))


async def _place(request: HttpRequest, code: str) -> Place:
    phone = credentials.phone_digest(cookie) if (cookie := common.cookie(request)) else None
    room, caller = await the_registry().enter(code, phone, requester.address(request))
    if phone is None or not (players := caller.players(room.live.table)):
        raise actions.no_place()
    return Place(room.live.id, room.live.stored, phone, players)


def _subscribe(place: Place, browser: subscriptions.Browser) -> dict[str, object]:
    subscriptions.subscribe(place.table_id, place.phone, place.players, browser)
    outbox.plan(place.table_id, place.stored, now_ms())
    return _look(place)


def _look(place: Place) -> dict[str, object]:
    mine = subscriptions.find(place.table_id, place.phone)
    return {
        "key": services.site_keys().for_browsers if services.is_on() else None,
        "endpoint": mine and mine.endpoint,
        "language": mine and mine.language,
        "next_at": outbox.mark_seen(place.table_id, place.stored, place.players, now_ms()),
    }
