"""Getting a place at a table, and the list of those who have had one."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from ninja import Query, Router, Schema
from pydantic import Field, PositiveInt
from typing_extensions import TypedDict

from games import database, limits
from games.engine.errors import Invalid
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId
from games.engine.settings import Settings, SoloGoal
from games.engine.table import hosting
from games.engine.table.player import Level, Status
from games.identity import credentials, host_password, permissions, recovery
from games.identity.credentials import Caller
from games.protocol.commands import Name
from games.protocol.parsing import Message
from games.protocol.settings import SettingsChange
from games.protocol.state import PlayerState, player_state
from games.realtime.registry import the_registry
from games.realtime.room import Room
from games.tables import admission, reclaim, solo, upkeep
from games.web import console, requester
from games.web.api import common
from games.web.api.common import answer

router = Router(tags=["tables"])

PLAYERS_A_PAGE = 200

AttemptId = Annotated[
    str,
    Field(min_length=22, max_length=64, description="Random and secret. It makes sending this again safe."),
]


class Arriving(Message):
    name: Name
    id: AttemptId | None = None


class Joining(Arriving):
    seated: bool = True
    terms: int | None = Field(
        None, description="`door.terms` as the person saw it. If stakes have risen since, they are asked."
    )
    team: Name | None = Field(
        None, description="One of `door.teams.names`, while the owner lets people pick."
    )


class Opening(Arriving):
    seated: bool = True
    settings: SettingsChange | None = None
    password: str | None = Field(None, max_length=1000, description="If the server has one for hosting.")


class PlayingAlone(Message):
    name: Name | None = None
    id: AttemptId | None = None
    level: Level | None = None
    goal: SoloGoal | None = None


class Claiming(Message):
    seat_pass: str | None = Field(None, alias="pass", max_length=400, description="From `seat_pass`.")
    key: str | None = Field(None, max_length=400, description="The owner's recovery key, in place of a pass.")
    keep: bool = Field(False, description="With a key: whether the owner's other phones go on working.")


class Place(TypedDict):
    code: str
    player: PlayerId
    token: str


class Listing(Schema):
    page: PositiveInt = 1
    status: Status | None = None


class Everyone(TypedDict):
    players: list[PlayerState]
    next: int | None


@router.post("/tables", response={201: Place}, summary="Open a table")
async def open_table(request: HttpRequest, body: Opening) -> HttpResponse:
    settings = body.settings.onto(Settings()) if body.settings else Settings()
    console.require_may_host(request)
    host_password.check_host_password(body.password, requester.address(request))
    limits.NEW_TABLES.spend(requester.address(request))
    newcomer = Newcomer(request, body.id)
    room = await the_registry().open_table(body.name, settings, newcomer.keys, seated=body.seated)
    return newcomer.welcome(room, hosting.FOUNDER)


@router.post("/solo", include_in_schema=False)
async def play_alone(request: HttpRequest, body: PlayingAlone) -> HttpResponse:
    registry, phone, address = the_registry(), common.digest(request), requester.address(request)
    limits.JOINS.spend(address)
    newcomer, room = Newcomer(request, body.id), None
    if code := await database.run(solo.usual_code, phone, body.level, share=address):
        room, _caller = await registry.enter(code, phone, address)
    if room is None or room.live.table.settings.real_dice:
        limits.NEW_TABLES.spend(address)
        name = body.name or gettext("Player")
        room = await registry.open_table(name, Settings(), newcomer.keys, seated=True, solo=True)
    await room.finish(solo.lay_out(room.live, body.name, body.level, body.goal), address)
    return newcomer.with_cookie(answer({"code": room.live.table.code}))


@router.post("/tables/{code}/players", response={201: Place}, summary="Join a table")
async def join(request: HttpRequest, code: str, body: Joining) -> HttpResponse:
    room, _caller = await arrive(request, code)
    newcomer = Newcomer(request, body.id)
    joining = admission.join(
        room.live, body.name, newcomer.keys, seated=body.seated, terms=body.terms, team=body.team
    )
    return newcomer.welcome(room, await room.finish(joining, requester.address(request)))


@router.get("/tables/{code}/players", response=Everyone, summary="Everyone who has been at a table")
async def everyone(request: HttpRequest, code: str, asked: Query[Listing]) -> HttpResponse:
    """In the order of joining, with those whom the state leaves out. `next` numbers the next page."""
    room, caller = await the_registry().enter(code, common.digest(request), requester.address(request))
    permissions.require_reader(table := room.live.table, caller)
    page, status = asked.page, asked.status
    people = (p for p in table.players.values() if p.status != "kitty" and not p.merged_into)
    listed = sorted((p for p in people if status in (None, p.status)), key=lambda player: player.number)
    shown = listed[(page - 1) * PLAYERS_A_PAGE : page * PLAYERS_A_PAGE]
    more = len(listed) > page * PLAYERS_A_PAGE
    return answer(Everyone(players=[player_state(table, p) for p in shown], next=page + 1 if more else None))


@router.post("/tables/{code}/claims", response={201: Place}, summary="Bring a seat to this phone")
async def claim(request: HttpRequest, code: str, body: Claiming) -> HttpResponse:
    newcomer = Newcomer(request)
    if body.key is not None and body.seat_pass is None:
        room, number = await _arrive_by_key(request, code, body.key)
        entering = reclaim.by_key(room.live, number, newcomer.keys, keep=body.keep)
    elif body.seat_pass is not None and body.key is None:
        room, _caller = await arrive(request, code)
        entering = reclaim.by_pass(room.live, body.seat_pass, newcomer.keys)
    else:
        raise Invalid(_("Send either “pass” or “key”."))
    return newcomer.welcome(room, await room.finish(entering, requester.address(request)))


async def arrive(request: HttpRequest, code: str) -> tuple[Room, Caller]:
    """For a phone that wants a place, by any way but the owner's key. One that was removed is refused."""
    room, caller = await the_registry().enter(code, common.digest(request), requester.address(request))
    limits.JOINS.spend(requester.address(request))
    permissions.require_not_removed(room.live.table, caller)
    await solo.require_guests_allowed(room.live.id)
    return room, caller


async def _arrive_by_key(request: HttpRequest, code: str, key: str) -> tuple[Room, int]:
    address = requester.address(request)
    limits.JOINS.spend(address)
    row, number = await database.run(recovery.find, code, key, address, share=address)
    if row.deleted_at:
        await database.run_long(
            upkeep.undelete, row.pk, lambda table: table.access.key == number, share=address
        )
    room, _caller = await the_registry().enter(row.code, None, address)
    return room, number


class Newcomer:
    """Everyone gets a token. A request from our own pages also ties the place to that phone's cookie."""

    def __init__(self, request: HttpRequest, attempt: str | None = None) -> None:
        self._request = request
        self._cookie = (
            (common.cookie(request) or credentials.new_secret()) if common.from_our_page(request) else None
        )
        phone = self._cookie and credentials.phone_digest(self._cookie)
        self.keys = credentials.NewKeys.for_phone(phone, attempt)

    def welcome(self, room: Room, player: PlayerId) -> HttpResponse:
        place: Place = {"code": room.live.table.code, "player": player, "token": self.keys.token}
        return self.with_cookie(answer(place, 201))

    def with_cookie(self, response: HttpResponse) -> HttpResponse:
        if self._cookie:
            requester.give_cookie(self._request, response, self._cookie)
        return response
