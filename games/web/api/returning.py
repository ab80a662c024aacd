"""Ways back to a table, for our own pages. None of these routes is public."""

from contextlib import suppress

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from games.engine.errors import Unauthorized
from games.engine.errors import gettext_noop as _
from games.identity import codes, credentials, guesses, links, lookup, passes
from games.protocol.commands import Name
from games.protocol.errors import UnknownTable
from games.protocol.parsing import Message
from games.realtime.registry import the_registry
from games.storage import deletion
from games.tables import returning, upkeep
from games.tables.actions import require_owner
from games.web import asking
from games.web.api import common
from games.web.api.common import answer
from games.web.api.tables import Newcomer, arrive

router = Router()


class TakingLink(Message):
    link: str = Field(max_length=400)
    keep: bool


class Asking(Message):
    name: Name


class Collecting(Message):
    ticket: str = Field(max_length=400)


class Forwarding(Message):
    screen_pass: str | None = Field(None, alias="pass", max_length=400)


@router.post("/me/link", include_in_schema=False)
def make_link(request: HttpRequest) -> HttpResponse:
    phone = _phone(request)
    guesses.PERSONAL_LINKS.spend(asking.address(request))
    return answer({"link": links.make(phone)}, 201)


@router.post("/me/tables", include_in_schema=False)
async def take_link(request: HttpRequest, body: TakingLink) -> HttpResponse:
    phone, address = _phone(request), asking.address(request)
    guesses.PERSONAL_LINKS.spend(address)
    old = await sync_to_async(links.take)(body.link, phone)
    for code in [] if body.keep else await sync_to_async(links.codes_of)(old):
        with suppress(UnknownTable):  # It has just been deleted.
            room, caller = await the_registry().enter(code, old, address)
            moving = returning.move_seats(room.live, caller, credentials.NewKeys.for_phone(phone))
            await room.see_through(moving, address)
    if not body.keep:
        await sync_to_async(links.retire)(old)
    return HttpResponse(status=204)


@router.post("/tables/{code}/asks", include_in_schema=False)
async def ask(request: HttpRequest, code: str, body: Asking) -> HttpResponse:
    room = await arrive(request, code)
    guesses.SEAT_REQUESTS.spend((asking.address(request), room.live.id))
    number = await room.see_through(returning.ask(room.live, body.name), asking.address(request))
    return answer({"number": number, "ticket": passes.ticket(room.live.id, number), "name": body.name}, 201)


@router.post("/tables/{code}/asks/claims", include_in_schema=False)
async def collect(request: HttpRequest, code: str, body: Collecting) -> HttpResponse:
    room, newcomer = await arrive(request, code), Newcomer(request)
    entering = returning.by_ticket(room.live, body.ticket, newcomer.keys)
    return newcomer.welcome(room, await room.see_through(entering, asking.address(request)))


@router.post("/tables/{code}/undelete", include_in_schema=False)
def undelete(request: HttpRequest, code: str) -> HttpResponse:
    digest = common.digest(request)
    mine = deletion.not_gone().filter(pk__in=lookup.players_with(digest).values("table"))
    if (table_id := mine.filter(code=codes.normalise(code)).values_list("pk", flat=True).first()) is None:
        raise UnknownTable
    caller = credentials.grants(table_id, digest)
    upkeep.undelete(table_id, lambda table: table.owner in caller.players(table))
    return HttpResponse(status=204)


@router.post("/tables/{code}/screens", include_in_schema=False)
async def screen_pass(request: HttpRequest, code: str) -> HttpResponse:
    room, caller = await the_registry().enter(code, common.digest(request), asking.address(request))
    require_owner(room.live.table, caller)
    return answer({"pass": passes.screen_pass(room.live.id, room.live.table)}, 201)


@router.post("/tables/{code}/forwarding", include_in_schema=False)
def forward(request: HttpRequest, code: str, body: Forwarding) -> HttpResponse:
    new_code = lookup.new_code_for(code, common.digest(request))
    if new_code is None and body.screen_pass:
        new_code = passes.code_for_screen(code, body.screen_pass)
    return answer({"code": new_code})


def _phone(request: HttpRequest) -> str:
    if (cookie := common.cookie(request)) is None:
        raise Unauthorized(_("Allow cookies for this site: one keeps your seat."))
    return credentials.phone_digest(cookie)
