"""Getting a place at a table."""

import asyncio

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from games import limits
from games.engine.events import PlayerId
from games.engine.settings import Settings
from games.engine.table import hosting
from games.identity import credentials
from games.protocol.commands import Name
from games.protocol.parsing import Message
from games.protocol.settings import SettingsChange
from games.realtime.registry import the_registry
from games.realtime.room import Room
from games.tables import admission
from games.web import asking
from games.web.api import common
from games.web.api.common import REFUSALS, answer
from games.web.asking import give_cookie

router = Router(tags=["tables"])


class Joining(Message):
    name: Name
    seated: bool = True


class Opening(Joining):
    settings: SettingsChange | None = None


class Claiming(Message):
    seat_pass: str = Field(alias="pass", max_length=400)


class Place(TypedDict):
    code: str
    player: PlayerId
    token: str


@router.post("/tables", response={201: Place, **REFUSALS}, summary="Open a table")
async def open_table(request: HttpRequest, body: Opening) -> HttpResponse:
    settings = body.settings.onto(Settings()) if body.settings else Settings()
    limits.NEW_TABLES.spend(asking.address(request))
    newcomer = _Newcomer(request)
    room = await the_registry().open_table(body.name, settings, newcomer.keys, seated=body.seated)
    return newcomer.welcome(room, hosting.FOUNDER)


@router.post("/tables/{code}/players", response={201: Place, **REFUSALS}, summary="Join a table")
async def join(request: HttpRequest, code: str, body: Joining) -> HttpResponse:
    room, newcomer = await _arrive(request, code)
    # Shielded here and below: a phone that hangs up must not leave a stored change unannounced.
    player = await asyncio.shield(admission.join(room.live, body.name, newcomer.keys, seated=body.seated))
    return newcomer.welcome(room, player)


@router.post("/tables/{code}/claims", response={201: Place, **REFUSALS}, summary="Move a seat to this phone")
async def claim(request: HttpRequest, code: str, body: Claiming) -> HttpResponse:
    room, newcomer = await _arrive(request, code)
    return newcomer.welcome(
        room, await asyncio.shield(admission.claim(room.live, body.seat_pass, newcomer.keys))
    )


async def _arrive(request: HttpRequest, code: str) -> tuple[Room, "_Newcomer"]:
    room, _caller = await the_registry().enter(code, common.digest(request), asking.address(request))
    limits.JOINS.spend(asking.address(request))
    return room, _Newcomer(request)


class _Newcomer:
    """Everyone gets a token. A request from our own pages also ties the place to that phone's cookie."""

    def __init__(self, request: HttpRequest) -> None:
        self._request = request
        self._cookie = (
            (common.cookie(request) or credentials.new_secret()) if common.from_our_page(request) else None
        )
        self.keys = credentials.NewKeys.for_phone(self._cookie and credentials.phone_digest(self._cookie))

    def welcome(self, room: Room, player: PlayerId) -> HttpResponse:
        place: Place = {"code": room.live.table.code, "player": player, "token": self.keys.token}
        response = answer(place, 201)
        if self._cookie:
            give_cookie(self._request, response, self._cookie)
        return response
