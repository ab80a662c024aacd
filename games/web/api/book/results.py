"""Importing past results, which only the owner may do."""

import asyncio
from functools import partial
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router, Schema
from pydantic import Field

from games import limits
from games.book.results import sheets
from games.book.results.dates import Order
from games.book.results.plan import Additions, Plan, grounds
from games.book.results.reading import Results
from games.book.results.worker import read_apart
from games.engine.errors import Invalid, Refusal, Stale
from games.engine.errors import gettext_noop as _
from games.engine.names import clean_name
from games.engine.table.league import Best
from games.engine.table.state import Table
from games.identity.credentials import Caller
from games.protocol.errors import NotFound
from games.realtime.registry import the_registry
from games.storage.changes import Decision
from games.storage.store import Stored
from games.tables.actions import require_owner
from games.tables.live import LiveTable
from games.turnstile import Turnstile
from games.web import asking
from games.web.api import common
from games.web.api.common import answer

router = Router(tags=["league"])

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_FILE = {
    "security": [{"token": []}],
    "requestBody": {
        "required": True,
        "content": {kind: {"schema": {"type": "string", "format": "binary"}} for kind in ("text/csv", XLSX)},
    },
}

FILES = limits.Allowance(30, 1 / 10, _("That is a lot of files. Try again in a moment."))
_reading = Turnstile(2)


class ImportOptions(Schema):
    dry_run: bool = False
    season: int | None = None
    past_season: Annotated[str, Field(max_length=200)] | None = None
    dates: Order | None = None
    best: Best = "low"


@router.post("/tables/{code}/results", response=Additions, openapi_extra=_FILE)
async def import_results(request: HttpRequest, code: str, options: Query[ImportOptions]) -> HttpResponse:
    """Import past results from a CSV file or a workbook. The answer counts what is new."""
    address = asking.address(request)
    room, caller = await the_registry().enter(code, common.digest(request), address)
    require_owner(room.live.table, caller)
    if options.past_season is not None and options.season is not None:
        raise Invalid(_("Give a season or a past season’s name, not both."))
    if options.season is not None and options.season not in room.live.table.league.seasons:
        raise NotFound(_("This table has had no season %(number)s."), number=options.season)
    room.budget.check(address)
    FILES.spend(address)
    try:
        sheets.check_size(len(data := request.read(sheets.MOST_BYTES + 1)))
        async with _reading.turn(address):
            read = await asyncio.to_thread(read_apart, data, options.dates)
        return answer(await room.see_through(_add(room.live, caller, read, options), address))
    except Refusal as refusal:  # The usual handler looks in the body for a command's id.
        return common.refuse(refusal)


async def _add(live: LiveTable, caller: Caller, read: Results, options: ImportOptions) -> Additions:
    """The plan is made off the event loop, and made again if the table changes under it."""
    season = options.season if options.past_season is None else clean_name(options.past_season)
    for _attempt in range(3):
        table = live.table
        plan = await the_registry().reader.read_at_length(Plan, live.id, table, read, season, options.best)
        if options.dry_run or not plan.events:
            return plan.additions
        try:
            await live.submit(partial(_decide, caller, table, plan))
        except Stale:
            continue
        plan.additions.season, plan.additions.number = plan.season, table.league.last_import + 1
        return plan.additions
    raise _changed()


def _decide(caller: Caller, planned_for: Table, plan: Plan, stored: Stored) -> Decision:
    require_owner(stored.table, caller)
    if grounds(stored.table) != grounds(planned_for):
        raise _changed()
    return Decision(plan.events)


def _changed() -> Stale:
    return Stale(_("The table changed just then. Try again in a moment."))
