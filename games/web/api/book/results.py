"""Importing past results, which only the owner may do."""

from dataclasses import replace
from typing import Annotated, Literal

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router, Schema
from pydantic import Field, TypeAdapter, ValidationError

from games.engine.errors import Invalid, Refusal
from games.engine.errors import gettext_noop as _
from games.engine.names import clean_name
from games.engine.table.league import Best
from games.engine.table.state import Table
from games.imports import importing
from games.imports.importing import Choices, ImportAnswer
from games.imports.sheets.grid import MOST_BYTES, check_size
from games.imports.sheets.mapping import SheetMapping
from games.protocol.errors import NotFound
from games.realtime.registry import the_registry
from games.tables.actions import require_owner
from games.web import requester
from games.web.api import common
from games.web.api.common import answer

router = Router(tags=["league"])

_KINDS = (
    "text/csv",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "application/vnd.ms-excel",
    "application/vnd.oasis.opendocument.spreadsheet",
)
_FILE = {
    "security": [{"token": []}],
    "requestBody": {
        "required": True,
        "content": {kind: {"schema": {"type": "string", "format": "binary"}} for kind in _KINDS},
    },
}
_MAPPING = TypeAdapter(SheetMapping)


class ImportOptions(Schema):
    dry_run: bool = False
    season: int | None = None
    past_season: Annotated[str, Field(max_length=200)] | None = None
    dates: Literal["dmy", "mdy"] | None = None
    best: Best | None = Field(None, description="Which score wins. The lowest, unless an import is replaced.")
    replace: bool | None = Field(None, description="Whether the file replaces the imports that it mends.")
    mapping: str | None = Field(None, max_length=16_000, description="A SheetMapping, as JSON.")
    recall: bool = Field(False, description="Use what applies of the last import's mapping.")
    preview: bool = Field(False, description="A dry run that also gives the sheet, and any question.")
    tab: str | None = Field(None, description="The tab that a preview shows.")
    page: int | None = Field(None, description="Which page of its rows.")


@router.post("/tables/{code}/results", response=ImportAnswer, openapi_extra=_FILE)
async def import_results(request: HttpRequest, code: str, options: Query[ImportOptions]) -> HttpResponse:
    """Import past results from a CSV file or a workbook. The answer counts what is new."""
    address = requester.address(request)
    room, caller = await the_registry().enter(code, common.digest(request), address)
    require_owner(room.live.table, caller)
    try:
        choices = _choices(options, room.live.table)
        check_size(len(data := request.read(MOST_BYTES + 1)))
        reading = await importing.read(
            room.live, data, choices, for_page=options.preview, tab=options.tab, page=options.page
        )
        if options.preview:
            return answer(await importing.show(room.live, reading, choices))
        storing = importing.store(room.live, caller, reading, choices, dry_run=options.dry_run)
        return answer(await room.finish(storing, address))
    except Refusal as refusal:  # The usual handler would parse the body, here a file, for a command's id.
        return common.refuse(refusal)


def _choices(options: ImportOptions, table: Table) -> Choices:
    if options.past_season is not None and options.season is not None:
        raise Invalid(_("Give a season or a past season’s name, not both."))
    if options.season is not None and options.season not in table.league.seasons:
        raise NotFound(_("This table has had no season %(number)s."), number=options.season)
    try:
        mapping = _MAPPING.validate_json(options.mapping or "{}")
    except ValidationError as error:
        where = ".".join(map(str, ("mapping", *error.errors()[0]["loc"])))
        raise Invalid(
            _("The value of %(where)s is not one that a mapping can have."), where=where[:100]
        ) from None
    if options.recall and options.mapping:
        raise Invalid(_("Give a mapping or recall the last one, not both."))
    season = options.season if options.past_season is None else clean_name(options.past_season)
    mapping = replace(mapping, dates=mapping.dates or options.dates)
    return Choices(
        mapping,
        options.recall,
        options.recall or bool(options.mapping),
        season,
        options.best,
        options.replace,
    )
