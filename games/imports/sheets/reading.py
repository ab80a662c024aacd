"""Reading a file from end to end. This is what a worker runs."""

from dataclasses import replace

from pydantic import TypeAdapter

from games.engine.errors import gettext_noop as _
from games.imports.sheets import memory, nights, spelling, tabs, text, view, workbooks
from games.imports.sheets.entries import Entry
from games.imports.sheets.grid import Cell, Grid, check_counts
from games.imports.sheets.job import Reading, Request
from games.imports.sheets.mapping import SheetMapping
from games.imports.sheets.questions import Question, setting
from games.imports.sheets.results import Collector, Results, played
from games.imports.sheets.tabs import Tab


def read(data: bytes, request: Request) -> Reading:
    file = _File(data, request.mapping)
    if recalled := request.memory.recall(file.grids, request.recall):
        if not file.code_page:
            recalled.pop("encoding", None)
        recalled["dates"] = request.mapping.dates or recalled.get("dates")
        request = replace(request, mapping=TypeAdapter(SheetMapping).validate_python(recalled))
        file = _File(data, request.mapping) if "encoding" in recalled else file
    found = [Tab(grid, request.mapping, request.memory.people) for grid in file.grids]
    tabs.choose(found)
    reading = Reading(request.mapping, tabs={tab.name: tab.is_read for tab in found}, encoding=file.code_page)
    try:
        reading.results = _results(file, [tab for tab in found if tab.is_read], request)
        reading.choices = memory.choices(file.grids, request.mapping)
    except Question as question:
        reading.question = question.with_traceback(None)
    reading.ignored = view.ignored(found)
    if request.for_page and found:
        cell = reading.question and reading.question.cell
        wanted = cell.tab if cell and request.tab is None else request.tab
        shown = max(found, key=lambda tab: (tab.name == wanted, tab.is_read))
        reading.page = view.page(shown, request.page, cell if cell and cell.tab == shown.name else None)
    return reading


class _File:
    def __init__(self, data: bytes, mapping: SheetMapping) -> None:
        self.code_page: str | None = None
        grids: list[Grid]
        if workbooks.is_workbook(data):
            grids, self.epoch = workbooks.read_workbook(data)
        else:
            detected = text.detect(data)
            encoding = mapping.encoding or detected
            if mapping.encoding or not (detected in text.UNICODE or data.isascii()):
                self.code_page = encoding
            grids, self.epoch = [text.read_text(data, encoding)], 1900
        self.grids = [grid for grid in grids if any(map(any, grid.rows))]


def _results(file: _File, chosen: list[Tab], request: Request) -> Results:
    mapping = request.mapping
    if file.code_page and not mapping.encoding:
        names = (each.name for tab in chosen for each in tab.entries)
        if question := spelling.question(names, file.code_page, wary=request.for_page):
            raise question
    scored = [_played(tab, mapping, is_alone=len(file.grids) == 1) for tab in chosen]
    everything = [each for found in scored for each in found]
    if not everything:
        raise Question(_("The file has no results. It needs names, dates and scores."))
    typed: dict[tuple[str, str], Cell] = {}
    for entry, _score in everything:
        typed.setdefault((entry.day.tab, entry.day.text), entry.day)
    check_counts(len(everything), len(typed))
    order = {tab.name: number for number, tab in enumerate(chosen)}
    in_order = sorted(typed.values(), key=lambda cell: (order[cell.tab], cell.row, cell.column))
    days = nights.settle(in_order, mapping, file.epoch, request.today)
    collector = Collector(everything, mapping, request.memory.people)
    for number, (tab, found) in enumerate(zip(chosen, scored, strict=True), 1):
        collector.add(
            tab, number, found, {key[1]: days[cell] for key, cell in typed.items() if key[0] == tab.name}
        )
    collector.check_spellings()
    return collector.results


def _played(tab: Tab, mapping: SheetMapping, *, is_alone: bool) -> list[tuple[Entry, int]]:
    try:
        if question := tab.question():
            raise question
        return played(tab, mapping)
    except Question as question:
        if not is_alone:
            question.offer(_("Leave out “%(tab)s”"), setting(tab.name, "read", "left_out"), tab=tab.name)
        raise
