"""What the book and the league cost as a season grows."""

import subprocess
import sys
from itertools import count

from tests.bench.report import at_most, number, progress
from tests.bench.servers import Shutbox
from tests.bench.wire import Socket, call, exchange, fetch
from tests.support.processes import ROOT, clean_environment

NIGHTS = 50, 5
READS = 30  # Of each page in a round, since CPU is counted in ticks of 10 ms.
CROWD, PASSING_NIGHTS = 150, (250, 25)
PAGES = {"book": "/book", "league": "/book/league"}


async def spent(server, work):
    """In ms, with that of any process which it starts."""
    before = server.cpu()
    await work
    return (server.cpu() - before) * 1000


async def book(options):
    """Each reading follows a change, so it is the one that works the page out for everyone."""
    numbers = count()

    async def read(code, page, times):
        for _ in range(times):
            rename = {"type": "rename", "id": f"r{(n := next(numbers))}", "name": f"Watcher {n}"}
            await call(server.port, f"/api/v1/tables/{code}/commands", rename, tokens[code])
            await fetch(server.port, f"/t/{code}{page}")

    targets, tokens = [], {}
    with Shutbox(options.folder()) as server:
        spare, *codes = write_seasons(server, 2, *NIGHTS)
        for code in (spare, *codes):
            tokens[code] = (await call(server.port, f"/api/v1/tables/{code}/players", {"name": "Watcher"}))[
                "token"
            ]
        for name, page in PAGES.items():
            server.restart()
            await read(spare, page, 2)  # Templates are compiled on first use.
            costs = [], []
            cold = [number(await spent(server, read(code, page, 1))) for code in codes]
            progress(f"  The {name}'s first reader after a restart: {cold[0]} against {cold[1]} ms")
            for _ in range(options.rounds):
                for cost, code in zip(costs, codes, strict=True):
                    cost.append(await spent(server, read(code, page, READS)) / READS)
            measure = f"CPU for a change and the {name}'s first reader after it, 50 nights against 5"
            targets.append(at_most(measure, 1.5, *costs, "ms"))
    return targets


async def cost_of_reading(server, path, cookies):
    """The CPU for each of these phones, which take gzip as browsers do."""

    async def read():
        for cookie in cookies:
            status, _ = await exchange(
                server.port, path, headers={"Cookie": cookie, "Accept-Encoding": "gzip"}
            )
            if status != 200:
                raise RuntimeError(f"{path} answered {status}.")

    return await spent(server, read()) / len(cookies)


async def readers(options):
    """Each player of a game for 150 reads on their own phone, after the first has."""
    with Shutbox(options.folder()) as server:
        code, first, *others = stored_by(server, f"write_crowd({CROWD})")
        paths = {
            "table": f"/t/{code}",
            "book": f"/t/{code}/book",
            "league": f"/t/{code}/book/league",
            "record": f"/api/v1/tables/{code}/games/1",
            "score sheet": f"/t/{code}/book/games/1",
            "standings": f"/t/{code}/book/standings",
        }
        for name, path in paths.items():
            progress(
                f"  The first reader of the {name}: {number(await cost_of_reading(server, path, [first]))} ms"
            )
        costs = {name: [] for name in paths}
        for _ in range(options.rounds):
            for name, path in paths.items():
                costs[name].append(await cost_of_reading(server, path, others))
    table = costs.pop("table")
    measure = "CPU for each further reader of the {} after a game for 150, against the table's page"
    return [at_most(measure.format(name), 3, cost, table, "ms") for name, cost in costs.items()]


async def passers_by(options):
    async def sizes(code):
        socket = await Socket.open(server.port, f"/ws/v1/tables/{code}")
        socket.send(b'{"type":"hello"}')
        state = await socket.until(b'{"type":"state"')
        socket.close()
        page = await fetch(server.port, f"/t/{code}/book/standings")
        return [len(state) / 1000], [len(page.encode()) / 1000]

    with Shutbox(options.folder()) as server:
        codes = stored_by(server, f"write_passers_by({PASSING_NIGHTS})")
        states, pages = zip(*[await sizes(code) for code in codes], strict=True)
        paths, visitors = [f"/t/{code}/book/standings" for code in codes], [""] * 5 * READS
        rounds = [
            [await cost_of_reading(server, path, visitors) for path in paths] for _ in range(options.rounds)
        ]
        for code, path, nights in zip(codes, paths, PASSING_NIGHTS, strict=True):
            await call(server.port, f"/api/v1/tables/{code}/players", {"name": "Newcomer"})
            cost = number(await cost_of_reading(server, path, [""]))
            progress(f"  The first reader of Standings after a change, at {nights} nights: {cost} ms")
    after = "after 250 nights with 8 passing guests each, against 25"
    return [
        at_most(f"The state on connecting {after}", 1.5, *states, "KB"),
        at_most(f"The Standings page {after}", 1.5, *pages, "KB"),
        at_most(f"CPU for each further reader of Standings {after}", 1.5, *zip(*rounds, strict=True), "ms"),
    ]


def write_seasons(server, *nights):
    """A table for each number of nights, by code."""
    return stored_by(server, f"write({nights})")


def stored_by(server, call_):
    """What a function of `seasons` prints. Another process runs it, with a clock that it sets."""
    environment = clean_environment(
        SHUTBOX_DATA_DIR=str(server.data_dir), DJANGO_SETTINGS_MODULE="shutbox.settings"
    )
    script = f"import django; django.setup(); from tests.bench import seasons; seasons.{call_}"
    command = [sys.executable, "-c", script]
    return subprocess.check_output(command, cwd=ROOT, env=environment, text=True).split()
