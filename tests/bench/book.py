"""What the book and the league cost as a season grows, and what an import costs as its file grows."""

import asyncio
import random
import subprocess
import sys
from datetime import date, timedelta

from tests.bench.report import at_most, number, progress
from tests.bench.servers import Shutbox
from tests.bench.wire import call, fetch
from tests.support import client
from tests.support.processes import ROOT, clean_environment

NIGHTS, RESULTS = (50, 5), (10_000, 1_000)
READS = 30  # Of each page in a round, since CPU is counted in ticks of 10 ms.
PAGES = {"book": "/book", "league": "/book/league"}


async def spent(server, work):
    """In ms, with that of any process which it starts."""
    before = server.cpu()
    await work
    return (server.cpu() - before) * 1000


async def book(options):
    async def read(path, times):
        for _ in range(times):
            await fetch(server.port, path)

    targets = []
    with Shutbox(options.folder()) as server:
        spare, *codes = write_seasons(server, 2, *NIGHTS)
        for name, page in PAGES.items():
            server.restart()
            await read(f"/t/{spare}{page}", 2)  # Templates are compiled on first use.
            paths, costs = [f"/t/{code}{page}" for code in codes], ([], [])
            cold = [number(await spent(server, read(path, 1))) for path in paths]
            progress(f"  The {name}'s first reader after a restart: {cold[0]} against {cold[1]} ms")
            for _ in range(options.rounds):
                for cost, path in zip(costs, paths, strict=True):
                    cost.append(await spent(server, read(path, READS)) / READS)
            targets.append(
                at_most(f"CPU for the {name}'s first page, 50 nights against 5", 1.5, *costs, "ms")
            )
    return targets


async def imports(options):
    async def cost_of(results):
        host = await call(server.port, "/api/v1/tables", {"name": "Host"})
        path, data = f"/tables/{host['code']}/results", sheet(results)

        def send():
            answer = client.call(
                server, path, data, token=host["token"], headers={"Content-Type": "text/csv"}
            )
            if answer.json.get("results") != results:
                raise RuntimeError(f"The import answered: {answer.text[:1000]}")

        return await spent(server, asyncio.to_thread(send))

    with Shutbox(options.folder()) as server:
        await cost_of(100)
        rounds = [[await cost_of(results) for results in RESULTS] for _ in range(options.rounds)]
    return [at_most("CPU to import 10,000 results, against 1,000", 12, *zip(*rounds, strict=True), "ms")]


def sheet(results):
    """Twenty people a night."""
    chance, first = random.Random(results), date(2015, 1, 2)
    rows = (
        f"{first + timedelta(7 * (n // 20))},Player {n % 20},{chance.randrange(46)}" for n in range(results)
    )
    return "\n".join(["date,name,score", *rows]).encode()


def write_seasons(server, *nights):
    """A table for each number of nights, by code. Another process writes them, with a clock that it sets."""
    environment = clean_environment(
        SHUTBOX_DATA_DIR=str(server.data_dir), DJANGO_SETTINGS_MODULE="shutbox.settings"
    )
    script = f"import django; django.setup(); from tests.bench import seasons; seasons.write({nights})"
    command = [sys.executable, "-c", script]
    return subprocess.check_output(command, cwd=ROOT, env=environment, text=True).split()
