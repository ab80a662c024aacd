"""Quiet tables beside each abuse, with the rate limits on."""

import asyncio
import multiprocessing

from tests.bench.abusers import ABUSES, Visitor, visit
from tests.bench.load import Paced, measure
from tests.bench.report import Target, at_most, number, progress
from tests.bench.servers import Shutbox
from tests.bench.standard import leave
from tests.bench.wire import SOURCE, call
from tests.support.processes import PATIENCE

QUIET_TABLES = 12  # Enough that 100 commands a second stay within each player's allowance.


async def long_game(server, rounds):
    visitor = Visitor(server.port, None, None)
    table, socket = await visitor.computers(2)
    await visitor.command(table, "start")
    while (await call(server.port, f"/api/v1/tables/{table['code']}"))["state"]["game"]["round"] <= rounds:  # noqa: ASYNC110
        await asyncio.sleep(0.2)
    await visitor.command(table, "end_game")
    socket.close()
    return table


async def watch_memory(server, seconds, sizes):
    for _ in range(round(seconds / 0.05)):
        sizes.append(server.memory() / 1e6)
        await asyncio.sleep(0.05)


async def p99(server, tables, seconds, sizes):
    run = Paced(tables, watch_memory(server, seconds, sizes))
    return (await measure(server, run, check=False)).percentile_ms(0.99)


async def beside(server, abuse, visitor, seconds):
    """p99 and peak memory, beside the abuse and alone."""
    SOURCE.set("127.0.0.2")  # The quiet tables are at another address.
    tables, idle, busy = await server.tables(QUIET_TABLES), [], []
    await p99(server, tables, 0.5, [])
    alone = await p99(server, tables, seconds, idle)
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=visit, args=(abuse, visitor, theirs))
    process.start()
    try:
        if not await asyncio.to_thread(ours.poll, PATIENCE):
            raise RuntimeError(f"The visitor could not get ready for {abuse}.")
        ours.send("go")
        disturbed = await p99(server, tables, seconds, busy)
        if not process.is_alive():
            raise RuntimeError(f"The visitor failed at {abuse}.")
    finally:
        process.kill()
        process.join()
    await leave(tables)
    return disturbed, alone, max(busy), max(idle)


async def neighbours(options):
    found, peaks = [], {}
    with Shutbox(options.folder()) as server:
        games = await asyncio.gather(*(long_game(server, rounds * options.scale) for rounds in (3000, 300)))
        server.env["SHUTBOX_RATE_LIMITS"] = "on"
        for abuse, play in ABUSES.items():
            if options.abuses and play.__name__ not in options.abuses:
                continue
            server.restart()
            work = beside(server, abuse, Visitor(server.port, *games), 2 * options.seconds)
            disturbed, alone, *peaks[abuse] = await asyncio.create_task(work)
            found.append(at_most(f"A quiet table's p99 beside {abuse}", 3, [disturbed], [alone], "ms"))
            progress(f"  {abuse}: {found[-1].figure}; {number(peaks[abuse][0])} MB")
        if "Traceback" in server.log:
            raise RuntimeError(f"The server logged a failure:\n{server.log[-3000:]}")
    worst = max(peaks, key=lambda abuse: peaks[abuse][0] / peaks[abuse][1])
    peak, idle = peaks[worst]
    figure = f"{peak / idle:.2f}× ({number(peak)} against {number(idle)} MB), for {worst}"
    return [
        *found,
        Target(
            "The highest peak of memory under these, against idle", figure, "2× or less", peak <= 2 * idle
        ),
    ]
