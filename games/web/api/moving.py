"""The owner's download of their whole table, which `shutbox table import` adds to another server."""

from django.http import HttpRequest, StreamingHttpResponse
from ninja import Router

from games.identity import credentials
from games.protocol.errors import UnknownTable
from games.storage import store, table_file
from games.tables.actions import require_owner
from games.web.api import common
from games.web.api.downloads import download

router = Router(tags=["tables"])

GZIP = "application/gzip"
_FILE = {
    "security": [{"token": []}],
    "responses": {200: {"content": {GZIP: {"schema": {"type": "string", "format": "binary"}}}}},
}


@router.get("/tables/{code}/export", response={200: None}, openapi_extra=_FILE)
def export_table(request: HttpRequest, code: str) -> StreamingHttpResponse:
    """The whole table as one file, for its owner. It holds no seed that is still secret."""
    table = common.find_table(request, code)
    if (stored := store.load(table.pk)) is None:
        raise UnknownTable
    require_owner(stored.table, credentials.grants(table.pk, common.digest(request)))
    return download(request, table.pk, table_file.chunks(table.pk), GZIP, f"{table.code}.shutbox-table")
