"""What the page behind the console's link asks. None of these routes is public."""

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from games.engine.errors import Unauthorized
from games.engine.errors import gettext_noop as _
from games.identity import credentials
from games.protocol.parsing import Message
from games.web import console
from games.web.api import common

router = Router()


class OpeningLink(Message):
    link: str = Field(max_length=400)


class TakingTable(Message):
    code: str = Field(max_length=400)


@router.post("/console", include_in_schema=False)
def open_link(request: HttpRequest, body: OpeningLink) -> HttpResponse:
    console.take_link(body.link, phone := _phone(request))
    others = [
        {"code": table.code, "name": table.name, "owner": table.players[table.owner].name}
        for table in console.other_tables(phone)
        if table.owner
    ]
    return common.answer({"others": others})


@router.post("/console/tables", include_in_schema=False)
def take_table(request: HttpRequest, body: TakingTable) -> HttpResponse:
    console.take_table(body.code, _phone(request))
    return HttpResponse(status=204)


def _phone(request: HttpRequest) -> str:
    if (cookie := common.cookie(request)) is None:
        raise Unauthorized(_("Allow cookies for this site: one keeps your seat."))
    return credentials.phone_digest(cookie)
