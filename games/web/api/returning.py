"""Ways back to a table, for our own pages. None of these routes is public."""

import asyncio
from contextlib import suppress

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from games.engine.errors import Unauthorized
from games.engine.errors import gettext_noop as _
from games.identity import credentials, guesses, links, lookup
from games.protocol.errors import UnknownTable
from games.protocol.parsing import Message
from games.realtime.registry import the_registry
from games.tables import returning
from games.web import asking
from games.web.api import common
from games.web.api.common import answer

router = Router()


class TakingLink(Message):
    link: str = Field(max_length=400)
    keep: bool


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
            await asyncio.shield(
                returning.move_seats(room.live, caller, credentials.NewKeys.for_phone(phone))
            )
    if not body.keep:
        await sync_to_async(links.retire)(old)
    return HttpResponse(status=204)


@router.post("/tables/{code}/forwarding", include_in_schema=False)
def forward(request: HttpRequest, code: str, body: Forwarding) -> HttpResponse:
    if new_code := lookup.new_code_for(code, common.digest(request)):
        return answer({"code": new_code})
    return answer({"code": None})


def _phone(request: HttpRequest) -> str:
    if (cookie := common.cookie(request)) is None:
        raise Unauthorized(_("Allow cookies for this site: one keeps your seat."))
    return credentials.phone_digest(cookie)
