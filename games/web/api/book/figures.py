"""The book's exports and figures, for anyone who may read the table."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from ninja import Router
from pydantic_core import to_json

from games.book import edition, export, personal
from games.book.money.settlement import Settlement, settlement_of
from games.book.people import People
from games.engine.errors import gettext_noop as _
from games.models import Table
from games.protocol.errors import NotFound
from games.web.api.common import find_table, raw_answer
from games.web.api.downloads import download
from games.web.pages.common import phone_players

router = Router(tags=["book"])

CSV = {"responses": {200: {"description": "OK", "content": {"text/csv": {"schema": {"type": "string"}}}}}}


@router.get("/tables/{code}/ledger.csv", response={200: None}, openapi_extra=CSV)
def ledger_csv(request: HttpRequest, code: str) -> StreamingHttpResponse:
    """One row for each entry of the ledger, the oldest first."""
    table = find_table(request, code)
    return csv_download(request, table, "ledger", export.ledger_csv(table))


@router.get("/tables/{code}/scores.csv", response={200: None}, openapi_extra=CSV)
def scores_csv(request: HttpRequest, code: str) -> StreamingHttpResponse:
    """One row for each turn of every game, the oldest first."""
    table = find_table(request, code)
    return csv_download(request, table, "scores", export.scores_csv(table))


@router.get("/tables/{code}/settlement", response=Settlement)
def settlement(request: HttpRequest, code: str) -> HttpResponse:
    """Who pays whom. Each payment has the fields of a `pay` command."""
    book = edition.current(find_table(request, code))
    return raw_answer(book.once("settlement as JSON", lambda: to_json(settlement_of(book.state))))


@router.get("/tables/{code}/players/{player}/best", response=personal.Best)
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


def csv_download(
    request: HttpRequest, table: Table, name: str, chunks: Iterator[bytes]
) -> StreamingHttpResponse:
    return download(request, table.id, chunks, "text/csv; charset=utf-8", f"shutbox-{table.code}-{name}.csv")
