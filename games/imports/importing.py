"""One import, from the file's bytes to its commit."""

import logging
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from functools import partial

from django.utils.translation import gettext

from games import database, models, workers
from games.book import edition
from games.engine.errors import Stale
from games.engine.errors import gettext_noop as _
from games.engine.table.league import Best
from games.engine.table.state import Table
from games.identity.credentials import Caller
from games.imports import preview, roster
from games.imports.plan import Additions, Comparison, Plan, inputs
from games.imports.preview import SeasonOption, SheetPreview
from games.imports.sheets.grid import too_much
from games.imports.sheets.job import MEGABYTES, SECONDS, TASK, Reading, Request
from games.imports.sheets.mapping import SheetMapping
from games.imports.sheets.memory import Memory
from games.protocol.errors import Unavailable
from games.storage.changes import Decision, now_ms
from games.storage.store import Stored
from games.tables.actions import require_owner
from games.tables.live import LiveTable

logger = logging.getLogger(__name__)

READERS = workers.WorkerPool(workers=2, seconds=SECONDS, megabytes=MEGABYTES)
ATTEMPTS = 3


@dataclass(frozen=True, slots=True)
class Choices:
    """What the owner has chosen. The page has the rest proposed, and a program gets the defaults."""

    mapping: SheetMapping = SheetMapping()
    recall: bool = False  # Whether to use the last import's mapping in place of `mapping`.
    remember: bool = False  # Whether to keep this import's mapping for the next.
    season: int | str | None = None  # A season's number, or the name for a new past season.
    best: Best | None = None
    replace: bool | None = None


@dataclass
class ImportAnswer(Additions):
    preview: SheetPreview | None = None


async def read(
    live: LiveTable, data: bytes, choices: Choices, *, for_page: bool, tab: str | None, page: int | None
) -> Reading:
    table = live.table
    known = await database.run_long(roster.bearers, live.id, table, share=live.id)
    memory = Memory(live.id, {name: players[-1] for name, players in known.items()})
    recall = table.league.choices if choices.recall else {}
    request = Request(_today(), choices.mapping, memory, recall, for_page, tab, page)
    return await in_a_worker(data, request, live.id)


async def in_a_worker(data: bytes, request: Request, table_id: str) -> Reading:
    try:
        reading: Reading = await READERS.run(TASK, data, request, asker=table_id)
    except (workers.TimedOut, workers.OutOfMemory):
        raise too_much() from None
    except workers.WorkerFailed as failure:
        logger.error(
            "Reading a results file for table %s failed. %s: %s", table_id, type(failure).__name__, failure
        )
        raise Unavailable(
            _("Reading the file failed through a fault of ours, which has been logged.")
        ) from None
    return reading


async def show(live: LiveTable, reading: Reading, choices: Choices) -> ImportAnswer:
    return await database.run_long(_shown, live.id, live.stored, reading, choices, share=live.id)


async def store(
    live: LiveTable, caller: Caller, reading: Reading, choices: Choices, *, dry_run: bool
) -> Additions:
    """Plan the import off the event loop and commit it, planning again if the table changed meanwhile."""
    for _attempt in range(ATTEMPTS):
        stored = live.stored
        plan = await database.run_long(plan_for, live.id, stored, reading, choices, share=live.id)
        if dry_run or not plan.events:
            return plan.additions
        try:
            await live.submit(partial(_decide, caller, stored.table, plan))
        except Stale:
            continue
        return replace(plan.additions, season=plan.season, number=plan.number)
    raise _changed()


def plan_for(table_id: str, stored: Stored, reading: Reading, choices: Choices) -> Plan:
    found = _compare(table_id, stored, reading)
    if choices.replace is None:
        found.check_nothing_is_doubled()
    mended = found.mended if choices.replace else None
    season = mended.season if mended and choices.season is None else choices.season
    best = choices.best or ("high" if mended and mended.best == "high" else "low")
    remembered = reading.choices if choices.remember else None
    plan = Plan(found, season, best, replace=bool(choices.replace), choices=remembered)
    plan.additions.ignored = reading.ignored
    return plan


def _compare(table_id: str, stored: Stored, reading: Reading) -> Comparison:
    if reading.question:
        raise reading.question
    assert reading.results is not None
    known = roster.bearers(table_id, stored.table)
    return Comparison(table_id, stored.table, known, reading.results, stored.timing.gone(now_ms()))


def _shown(table_id: str, stored: Stored, reading: Reading, choices: Choices) -> ImportAnswer:
    shown = preview.of_reading(reading)
    shown.recalled = reading.mapping != choices.mapping
    if reading.question:
        return ImportAnswer(ignored=reading.ignored, preview=shown)
    book = edition.current(row := models.Table.objects.get(pk=table_id))
    found, league = _compare(table_id, stored, reading), book.league
    mended = found.mended
    season = choices.season or preview.propose_season(found, league, _today()) or gettext("Last season")
    latest = row.imports.filter(taken_back=False).order_by("-number").values_list("best", flat=True).first()
    shown.best = choices.best or ("high" if (mended.best if mended else latest) == "high" else "low")
    shown.season = None if isinstance(season, str) else season
    shown.seasons = [SeasonOption(each.number, league.table(each).name) for each in league.seasons.values()]
    shown.names = [player.name for player in book.people.members]
    shown.matched = found.matched
    # A file that adds nights, even for a new season, leaves the earlier nights where they are.
    moves = (
        mended
        and found.labels.keys() <= found.held.keys()
        and (mended.season, mended.best) != (season, shown.best)
    )
    if moves or found.mending.lost:
        shown.replace = found.mending.is_likely if choices.replace is None else choices.replace
    plan = Plan(found, season, shown.best, replace=bool(shown.replace))
    shown.league = preview.league_after(plan, found, league)
    plan.additions.ignored = reading.ignored
    return ImportAnswer(**vars(plan.additions), preview=shown)


def _decide(caller: Caller, planned_for: Table, plan: Plan, stored: Stored) -> Decision:
    require_owner(stored.table, caller)
    if inputs(stored.table) != inputs(planned_for):
        raise _changed()
    return Decision(plan.events)


def _changed() -> Stale:
    return Stale(_("The table changed just then. Try again in a moment."))


def _today() -> date:
    return datetime.now(UTC).date()
