"""What an import costs as its file grows, and the most memory that a file can make its reader take."""

import asyncio
import io
import random
import resource
import struct
import subprocess
import sys
import threading
import time
import zipfile
from datetime import date, timedelta
from pathlib import Path

from games import workers
from games.engine.errors import Refusal
from games.imports.sheets import grid
from games.imports.sheets.job import MEGABYTES, SECONDS, TASK, Request
from tests.bench.book import spent
from tests.bench.report import Target, at_most, progress
from tests.bench.servers import Shutbox
from tests.bench.wire import call
from tests.support import client
from tests.support.processes import ROOT

RESULTS, MOST_MEGABYTES = (10_000, 1_000), 300
SHEETS = ROOT / "tests/imports/sheets"


async def imports(options):
    async def cost_of(results):
        host = await call(server.port, "/api/v1/tables", {"name": "Host"})
        path, data = f"/tables/{host['code']}/results", listed(results)

        def send():
            answer = client.call(
                server, path, data, token=host["token"], headers={"Content-Type": "text/csv"}
            )
            if answer.json.get("results") != results:
                raise RuntimeError(f"The import answered: {answer.text[:1000]}")

        return await spent(server, asyncio.to_thread(send))

    with Shutbox(options.folder()) as server:
        await cost_of(100)
        # CPU is counted in ticks of 10 ms, so each figure is the mean of five.
        rounds = [
            [sum([await cost_of(results) for _ in range(5)]) / 5 for results in RESULTS]
            for _ in range(options.rounds)
        ]
    peak, worst = max((peak_of(name, Path(options.folder())), name) for name in HEAVY)
    return [
        at_most("CPU to import 10,000 results, against 1,000", 12, *zip(*rounds, strict=True), "ms"),
        Target(
            f"A reader's peak memory, over {len(HEAVY)} files made to be heavy",
            f"{peak:.0f} MB ({worst})",
            f"{MOST_MEGABYTES} MB or less",
            peak <= MOST_MEGABYTES,
        ),
    ]


def nights(count):
    return [date(1930, 1, 3) + timedelta(weeks=week) for week in range(count)]


def listed(results, name="Player "):
    """Twenty people a night."""
    chance, days = random.Random(results), nights(results // 20)
    rows = (f"{days[n // 20]},{name}{n % 20},{chance.randrange(46)}" for n in range(results))
    return "\n".join(["date,name,score", *rows]).encode()


def across(people, weeks, cells):
    chance = random.Random(people)
    rows = (",".join([f"P{n}", *chance.choices(cells, k=weeks)]) for n in range(people))
    return "\n".join([",".join(["name", *map(str, nights(weeks))]), *rows]).encode()


def changed(file, part, text):
    saved = io.BytesIO()
    with zipfile.ZipFile(SHEETS / file) as old, zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new:
        for name in {*old.namelist(), part}:
            new.writestr(name, text(old.read(name).decode()) if name == part else old.read(name))
    return saved.getvalue()


def xlsx(rows):
    sheet = f"<worksheet><sheetData>{''.join(rows)}</sheetData></worksheet>"
    return changed("a-tab-each.xlsx", "xl/worksheets/sheet1.xml", lambda _old: sheet)


def varied(*pieces, count):
    """Random enough not to be refused as a zip bomb."""
    return "".join(random.Random(count).choices(pieces, k=count))


def far_xls():
    """Its last word is moved to the far corner, which only the reading of it shows."""
    data = bytearray((SHEETS / "season.xls").read_bytes())
    struct.pack_into("<HH", data, data.rindex(b"\xfd\x00\x0a\x00") + 4, 65535, 255)
    return bytes(data)


ENTITIES = f'<!DOCTYPE s [<!ENTITY a "{"a" * 1000}"><!ENTITY b "{"&a;" * 1000}">]><s>{"&b;" * 500}</s>'
HEAVY = {
    "100,000 results in a list": lambda: listed(100_000, "P"),
    "100,000 results among 300,000 absences": lambda: across(400, 1000, "-" * 31 + "0123456789"),
    "a million scores": lambda: across(990, 1000, "0123456789"),
    "a million rows": lambda: b"a\n" * 1_000_000,
    "two million commas": lambda: b"," * grid.MOST_BYTES,
    "a workbook of a million cells": lambda: xlsx(
        f"<row>{varied('<c><v>1</v></c>', '<c><v>25</v></c>', count=1000)}<c><v>{n}</v></c></row>"
        for n in range(990)
    ),
    "one row of millions of empty cells": lambda: xlsx(
        ["<row>", varied("<c/>", "<b/>", count=4_500_000), "</row>"]
    ),
    "millions of styles": lambda: changed(
        "a-tab-each.xlsx",
        "xl/styles.xml",
        lambda _old: (
            f"<styleSheet><cellXfs>{varied('<xf/>', '<xf />', count=3_000_000)}</cellXfs></styleSheet>"
        ),
    ),
    "XML entities": lambda: changed("a-tab-each.xlsx", "xl/workbook.xml", lambda _old: ENTITIES),
    "one long text in every cell": lambda: changed(
        "season.ods",
        "content.xml",
        lambda old: old.replace(
            "</table:table>",
            '<table:table-row table:number-rows-repeated="900"><table:table-cell office:value-type="string" '
            f'table:number-columns-repeated="1000"><text:p>{"x" * 30_000}</text:p></table:table-cell>'
            "</table:table-row></table:table>",
        ),
    ),
    "an xls with a far corner": far_xls,
}


def peak_of(name, folder):
    """In MB, by the kernel. A small process runs the pool, since a child inherits its parent's peak."""
    (file := folder / "heavy").write_bytes(HEAVY[name]())
    grid.check_size(file.stat().st_size)
    script = f"from tests.bench.imports import read_in_a_worker; read_in_a_worker({str(file)!r})"
    peak, outcome = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split(" ", 1)
    progress(f"  {name}: {peak} MB, {outcome.strip()}")
    return int(peak)


def read_in_a_worker(file):
    pool, began = workers.WorkerPool(workers=1, seconds=SECONDS, megabytes=MEGABYTES), time.monotonic()
    try:
        found = asyncio.run(
            pool.run(TASK, Path(file).read_bytes(), Request(date(2026, 4, 10), for_page=True))
        )
        outcome = "asked about" if found.question else "read"
    except (Refusal, workers.TimedOut, workers.OutOfMemory) as error:
        outcome = f"refused ({type(error).__name__})"
    pool.close()
    for thread in set(threading.enumerate()) - {threading.current_thread()}:
        thread.join(1)  # The worker's peak is known once its thread has waited for it.
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6
    print(f"{peak:.0f} {outcome} in {time.monotonic() - began:.1f} s")
