"""The standard load, on Shutbox and on each peer in turn."""

import asyncio
import os
import signal
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from statistics import mean, median

from tests.bench.load import TABLES, FlatOut, Paced, measure
from tests.bench.report import at_least, at_most, number, print_table, progress
from tests.bench.servers import Bare, BoardgameIo, Release, Shutbox, Textbook
from tests.support.stores import Postgres, Redis

PEERS = {
    "sqlite": lambda folder, stores: Shutbox(folder),
    "release": lambda folder, stores: Release(folder, "d58f020"),
    "first-release": lambda folder, stores: Release(folder, "beb927f"),
    "textbook-sqlite": lambda folder, stores: Textbook(folder),
    "bare": lambda folder, stores: Bare(folder),
    "postgres": lambda folder, stores: Shutbox(folder, *stores()),
    "textbook-postgres": lambda folder, stores: Textbook(folder, *stores()),
    "boardgame-memory": lambda folder, stores: BoardgameIo(folder, files=False),
    "boardgame-files": lambda folder, stores: BoardgameIo(folder, files=True),
}
USUAL_PEERS = [
    "sqlite",
    "release",
    "first-release",
    "bare",
    "boardgame-memory",
    "postgres",
    "textbook-sqlite",
]
WARM_SECONDS = 0.5
FIRST_WARM_SECONDS = 2  # For Node's compiler.
BUSY_GENERATOR = 0.7  # Of a core. Above this, a rate may say more about us than about the server.

# The measure, our side, the peer, the figure, and the least ratio that will do.
COMPARISONS = (
    ("Commands a second on SQLite, against textbook Channels", "sqlite", "textbook-sqlite", "rate", 5),
    ("The same on PostgreSQL with Redis", "postgres", "textbook-postgres", "rate", 5),
    ("Commands for each CPU second, against bare Daphne", "sqlite", "bare", "thrift", 0.7),
    ("Commands a second, against boardgame.io on files", "sqlite", "boardgame-files", "rate", 2.5),
    ("Commands a second, against boardgame.io in memory", "sqlite", "boardgame-memory", "rate", 1),
    ("Commands a second, against the last release", "sqlite", "release", "rate", 0.9),
)


@contextmanager
def running(options, names):
    with ExitStack() as stack:

        @cache
        def stores():
            return stack.enter_context(Postgres()), stack.enter_context(Redis(options.folder()))

        yield {name: stack.enter_context(PEERS[name](options.folder(), stores)) for name in names}


async def warm_tables(server, seconds=WARM_SECONDS, count=TABLES):
    tables = await server.tables(count)
    await measure(server, FlatOut(tables, seconds=seconds))
    return tables


async def leave(tables):
    """Give the server a moment to see them go, so that it is at rest while the next one is measured."""
    for table in tables:
        table.close()
    await asyncio.sleep(0.3)


async def one_round(server, seconds):
    os.sync()  # Or this server's first syncs would wait for files that the last one left unwritten.
    tables = await warm_tables(server)
    fast = await measure(server, FlatOut(tables, seconds=seconds))
    paced = await measure(server, Paced(tables, asyncio.sleep(seconds * 4 / 3)))
    await leave(tables)
    return {
        "rate": fast.rate,
        "cpu": fast.cpu_us,
        "thrift": 1e6 / fast.cpu_us,
        "p50": paced.percentile_ms(0.5),
        "p99": paced.percentile_ms(0.99),
        "bytes": mean(fast.sizes),
        "server": fast.server_cpu / fast.seconds,
        "generator": fast.own_cpu / fast.seconds,
    }


async def standard(options):
    figures = {name: defaultdict(list) for name in options.peers}
    with running(options, options.peers) as servers:
        for server in servers.values():
            if isinstance(server, BoardgameIo):
                await leave(await warm_tables(server, FIRST_WARM_SECONDS))
        for _ in range(options.rounds):
            for name, server in servers.items():
                found = await one_round(server, options.seconds)
                progress(f"  {name}: " + ", ".join(f"{key} {number(value)}" for key, value in found.items()))
                for key, value in found.items():
                    figures[name][key].append(value)
    print_figures(servers, figures)
    return list(targets(figures))


def print_figures(servers, figures):
    head = ["Server", "Commands a second (range)", "CPU, µs a command", "p50, ms", "p99, ms", "Update, bytes"]
    head += ["Server, cores", "Generator, cores", "Acknowledged and found stored"]
    rows = [
        [
            servers[name].name,
            f"{number(median(found['rate']))} ({number(min(found['rate']))}–{number(max(found['rate']))})",
            *(number(median(found[key])) for key in ("cpu", "p50", "p99", "bytes", "server", "generator")),
            f"{servers[name].checked:,}" if servers[name].checked else "stores nothing",
        ]
        for name, found in figures.items()
    ]
    print_table(head, rows)
    for name, found in figures.items():
        if max(found["generator"]) > BUSY_GENERATOR:
            print(f"The load generator may have limited {servers[name].name}.\n")


def targets(figures):
    for measure_name, ours, theirs, key, least in COMPARISONS:
        if ours in figures and theirs in figures:
            yield at_least(measure_name, least, figures[ours][key], figures[theirs][key], "a second")
    if "sqlite" in figures and "first-release" in figures:
        ours, theirs = figures["sqlite"]["cpu"], figures["first-release"]["cpu"]
        yield at_most("CPU for a command, against the first release", 1, ours, theirs, "µs")
    for peer, name, most in (("bare", "bare Daphne", 4), ("boardgame-memory", "boardgame.io in memory", 2)):
        if "sqlite" in figures and peer in figures:
            ours, theirs = figures["sqlite"]["p99"], figures[peer]["p99"]
            yield at_most(f"p99 at 100 commands a second, against {name}", most, ours, theirs, "ms")


async def profile(options):
    """Sample the first peer with py-spy while it runs flat out."""
    with running(options, options.peers[:1]) as servers:
        (server,) = servers.values()
        tables = await warm_tables(server)
        style = "flamegraph" if options.profile.suffix == ".svg" else "raw"
        words = ["record", "--pid", str(server.process.pid), "--output", options.profile, "--format", style]
        spy = await asyncio.create_subprocess_exec(
            Path(sys.executable).with_name("py-spy"),
            *words,
            *("--rate", "250", "--threads", "--nonblocking"),
            stdout=subprocess.DEVNULL,
        )
        try:
            result = await measure(server, FlatOut(tables, seconds=options.seconds))
        finally:
            if spy.returncode is None:
                spy.send_signal(signal.SIGINT)
            failed = await spy.wait()
        await leave(tables)
    if failed:
        raise RuntimeError("py-spy could not sample the server.")
    print(f"{server.name}: {number(result.rate)} commands a second, {number(result.cpu_us)} µs each.")
