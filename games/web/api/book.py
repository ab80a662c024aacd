"""The book's routes. Anyone who knows a table's code may read them."""

import zlib
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass

from asgiref.sync import sync_to_async
from django.http import HttpRequest, StreamingHttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils.http import content_disposition_header
from ninja import Router

from games.book import export, personal
from games.book.people import People
from games.engine.errors import gettext_noop as _
from games.engine.table.settle import Payment
from games.protocol.errors import NotFound
from games.web import asking
from games.web.api.common import REFUSALS, find_table
from games.web.pages.common import phone_players

router = Router(tags=["book"])

_CSV = {"responses": {200: {"description": "OK", "content": {"text/csv": {"schema": {"type": "string"}}}}}}


@dataclass(frozen=True, slots=True)
class Settlement:
    payments: list[Payment]
    pool: int


@router.get("/tables/{code}/ledger.csv", response={200: None, **REFUSALS}, openapi_extra=_CSV)
def ledger_csv(request: HttpRequest, code: str) -> StreamingHttpResponse:
    """One row for each entry of the ledger, the oldest first."""
    table = find_table(request, code)
    export.spend(table, asking.address(request))
    return _download(request, export.ledger_csv(table), f"shutbox-{table.code}-ledger.csv")


@router.get("/tables/{code}/scores.csv", response={200: None, **REFUSALS}, openapi_extra=_CSV)
def scores_csv(request: HttpRequest, code: str) -> StreamingHttpResponse:
    """One row for each turn of every game, the oldest first."""
    table = find_table(request, code)
    export.spend(table, asking.address(request))
    return _download(request, export.scores_csv(table), f"shutbox-{table.code}-scores.csv")


@router.get("/tables/{code}/settlement", response={200: Settlement, **REFUSALS})
def settlement(request: HttpRequest, code: str) -> Settlement:
    """Who pays whom. Each payment has the fields of a `pay` command."""
    people = People(find_table(request, code))
    payments = [Payment(debt.payer.ref, debt.payee.ref, debt.amount) for debt in people.debts()]
    return Settlement(payments, people.in_pools)


@router.get("/tables/{code}/players/{player}/best", response={200: personal.Best, **REFUSALS})
def best(request: HttpRequest, code: str, player: str) -> personal.Best:
    """Solo scores under the latest game's rules. The player's own phone gets those of all its tables."""
    table = find_table(request, code)
    try:
        asked = People(table)[player]
    except KeyError:
        raise NotFound(_("There is no such player at this table.")) from None
    latest = table.games.order_by("-number").first()
    own = list(phone_players(request))
    if not any(asked.id in (each.id, each.merged_into_id) for each in own):
        own = []
    elsewhere = [each for each in own if each.table_id != table.id]
    return personal.best([asked, *elsewhere], latest) if latest else personal.Best()


def _download(request: HttpRequest, chunks: Iterator[bytes], name: str) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name), "Vary": "Accept-Encoding"}
    # Django's middleware would gzip each chunk apart, and browsers stop reading after the first.
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        chunks, headers["Content-Encoding"] = _gzipped(chunks), "gzip"
    return StreamingHttpResponse(_streamed(chunks), content_type="text/csv; charset=utf-8", headers=headers)


def _gzipped(chunks: Iterator[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(wbits=16 + zlib.MAX_WBITS)
    yield from map(packer.compress, chunks)
    yield packer.flush()


async def _streamed(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, Django would read a plain iterator to its end before sending any of it."""

    def take() -> bytes | None:
        return next(chunks, None)

    while (chunk := await sync_to_async(take)()) is not None:
        yield chunk
