"""What an automatic backup of a long history costs the tables that are playing meanwhile."""

import asyncio
import time

from tests.bench.book import write_seasons
from tests.bench.load import Paced, measure
from tests.bench.report import at_most, number, progress
from tests.bench.servers import Shutbox
from tests.bench.standard import leave

NIGHTS, TABLES = 250, 12
EVERY_SECONDS = 3


async def backups(options):
    beside, alone, took = [], [], []
    with Shutbox(options.folder()) as server:
        write_seasons(server, round(NIGHTS * options.scale))
        for _ in range(options.rounds):
            server.env["SHUTBOX_BACKUP_EVERY"] = str(EVERY_SECONDS)
            tables = await warmed(server)
            await measure(server, Paced(tables, next_backup(server)), check=False)
            # Only from when the next one begins, so that no quiet time flatters the figure.
            await asyncio.sleep(EVERY_SECONDS)
            began = time.monotonic()
            beside.append(await p99(server, tables, next_backup(server)))
            took.append(time.monotonic() - began)
            await leave(tables)

            server.env["SHUTBOX_BACKUP_EVERY"] = "0"
            tables = await warmed(server)
            alone.append(await p99(server, tables, asyncio.sleep(took[-1])))
            await leave(tables)
        backup = max((server.data_dir / "backups").glob("*.shutbox"))
        sizes = [number(path.stat().st_size / 1e6) for path in (server.data_dir / "shutbox.sqlite3", backup)]
    progress(f"  A backup took {number(max(took))} s at most, and made {sizes[0]} MB into {sizes[1]} MB.")
    return [at_most(f"Other tables' p99 beside a backup of {NIGHTS} nights of 30", 3, beside, alone, "ms")]


async def warmed(server):
    server.restart()
    tables = await server.tables(TABLES)
    await p99(server, tables, asyncio.sleep(0.5))
    return tables


async def p99(server, tables, during):
    return (await measure(server, Paced(tables, during), check=False)).percentile_ms(0.99)


async def next_backup(server):
    before = server.log.count("Backed up")
    while (log := server.log).count("Backed up") == before:
        if "BACKUP FAILED" in log:
            raise RuntimeError(log[-1000:])
        await asyncio.sleep(0.1)
