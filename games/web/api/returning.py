"""Ways back to a table, for our own pages. None of these routes is public."""

from contextlib import suppress
from typing import TypedDict

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from games import database, limits
from games.engine.errors import Unauthorized
from games.engine.errors import gettext_noop as _
from games.engine.table.state import Table
from games.identity import codes, credentials, links, lookup, passes, permissions
from games.identity.credentials import Caller
from games.protocol.commands import Name
from games.protocol.errors import UnknownTable
from games.protocol.parsing import Message
from games.realtime.registry import the_registry
from games.refusals import explain
from games.storage import deletion
from games.tables import reclaim, upkeep
from games.tables.actions import require_owner
from games.web import requester
from games.web.api import common
from games.web.api.common import answer
from games.web.api.tables import Newcomer, arrive

router = Router()


class TakingLink(Message):
    link: str = Field(max_length=400)
    keep: bool


class Asking(Message):
    name: Name


class WithTicket(Message):
    ticket: str = Field(max_length=400)


class AskingAsScreen(Message):
    screen_pass: str | None = Field(None, alias="pass", max_length=400)


class Whereabouts(TypedDict):
    """What a page that has been cut off is told."""

    code: str | None  # The table's present code, for one of its own players or screens.
    screen: int | None  # This screen's number, while it waits for a host's answer.
    removed: str | None  # Who removed this phone, as a sentence.


@router.post("/me/link", include_in_schema=False)
def make_link(request: HttpRequest) -> HttpResponse:
    phone = _phone(request)
    limits.JOINS.spend(requester.address(request))
    return answer({"link": links.make(phone)}, 201)


@router.post("/me/tables", include_in_schema=False)
async def take_link(request: HttpRequest, body: TakingLink) -> HttpResponse:
    phone, address = _phone(request), requester.address(request)
    limits.JOINS.spend(address)
    old = await database.run(links.take, body.link, phone, share=address)
    for code in [] if body.keep else await database.run(links.codes_of, old, share=address):
        with suppress(UnknownTable):  # It has just been deleted.
            room, caller = await the_registry().enter(code, old, address)
            moving = reclaim.move_seats(room.live, caller, credentials.NewKeys.for_phone(phone))
            await room.finish(moving, address)
    if not body.keep:
        await database.run(links.retire, old, share=address)
    return HttpResponse(status=204)


@router.post("/tables/{code}/asks", include_in_schema=False)
async def ask(request: HttpRequest, code: str, body: Asking) -> HttpResponse:
    room, _caller = await arrive(request, code)
    number = await room.finish(reclaim.ask(room.live, body.name), requester.address(request))
    return answer({"number": number, "ticket": passes.ticket(room.live.id, number), "name": body.name}, 201)


@router.post("/tables/{code}/asks/claims", include_in_schema=False)
async def collect(request: HttpRequest, code: str, body: WithTicket) -> HttpResponse:
    room, _caller = await arrive(request, code)
    newcomer = Newcomer(request)
    entering = reclaim.by_ticket(room.live, body.ticket, newcomer.keys)
    return newcomer.welcome(room, await room.finish(entering, requester.address(request)))


@router.post("/tables/{code}/asks/answers", include_in_schema=False)
async def answer_so_far(request: HttpRequest, code: str, body: WithTicket) -> HttpResponse:
    """The status of a request for a seat. A phone at a locked table cannot read it from the state."""
    room, _caller = await the_registry().enter(code, common.digest(request), requester.address(request))
    asked = room.live.table.access.ask(passes.read_ticket(room.live.id, body.ticket))
    return answer({"answer": "refused" if asked is None else "approved" if asked.approved else "waiting"})


@router.post("/tables/{code}/asks/withdrawals", include_in_schema=False)
async def withdraw(request: HttpRequest, code: str, body: WithTicket) -> HttpResponse:
    room, _caller = await the_registry().enter(code, common.digest(request), requester.address(request))
    await room.finish(reclaim.withdraw(room.live, body.ticket), requester.address(request))
    return HttpResponse(status=204)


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
    room, caller = await the_registry().enter(code, common.digest(request), requester.address(request))
    require_owner(room.live.table, caller)
    return answer({"pass": passes.screen_pass(room.live.id, room.live.table)}, 201)


@router.post("/tables/{code}/screens/asks", include_in_schema=False)
async def ask_as_screen(request: HttpRequest, code: str, body: AskingAsScreen) -> HttpResponse:
    room, caller = await arrive(request, code)
    if caller.fingerprint is None:
        raise _no_cookie()
    if not permissions.belongs(room.live.table, caller):
        adding = reclaim.ask_as_screen(room.live, caller.fingerprint, body.screen_pass)
        await room.finish(adding, requester.address(request))
    return answer(_whereabouts(room.live.table, caller), 201)


@router.post("/tables/{code}/forwarding", include_in_schema=False)
def forward(request: HttpRequest, code: str) -> HttpResponse:
    """Where a table has gone. A stranger is answered as for a wrong code, so it cannot confirm guesses."""
    known = lookup.known_to(code, common.digest(request))
    return answer(_whereabouts(*known) if known else Whereabouts(code=None, screen=None, removed=None))


def _whereabouts(table: Table, caller: Caller) -> Whereabouts:
    screen, removal = table.access.screens.of(caller.fingerprint), permissions.removal(table, caller)
    return {
        "code": table.code if permissions.belongs(table, caller) else None,
        "screen": screen.number if screen and not screen.approved else None,
        "removed": explain(removal) if removal else None,
    }


def _no_cookie() -> Unauthorized:
    return Unauthorized(_("Allow cookies for this site: one keeps your seat."))


def _phone(request: HttpRequest) -> str:
    if (cookie := common.cookie(request)) is None:
        raise _no_cookie()
    return credentials.phone_digest(cookie)
