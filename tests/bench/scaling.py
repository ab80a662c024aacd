"""How Shutbox on SQLite holds up as one thing grows: watchers, sockets, tables, history or solving."""

import asyncio
import json
import time
from itertools import product

from tests.bench import plain_solver
from tests.bench.load import TABLES, FlatOut, Paced, measure
from tests.bench.report import Target, at_least, at_most, number, progress
from tests.bench.servers import Shutbox
from tests.bench.standard import leave, running, warm_tables
from tests.bench.wire import in_parallel
from tests.support.processes import PATIENCE

WATCHERS = 500
IDLE_TABLES, IDLE_AT_EACH = 250, 20
SHORT_HISTORY = 128  # Commands at each table: one snapshot's worth.
HISTORY_TABLES = 20
PASSING_TABLES, FIRST_TO_PASS = 10_000, 2000
LEVEL = 1.1
PRESENCE_SECONDS = 1.5  # For the frames that announce new arrivals to pass.


async def watchers(options):
    times = {"sqlite": [], "bare": []}
    with running(options, times) as servers:
        tables = {name: await server.table() for name, server in servers.items()}
        for name, table in tables.items():
            table.watch(await servers[name].watchers([table.code] * WATCHERS))
        await asyncio.sleep(PRESENCE_SECONDS)
        for _, name in product(range(options.rounds), times):
            result = await measure(servers[name], FlatOut([tables[name]], commands=100))
            times[name].append(result.percentile_ms(0.5))
        await leave(tables.values())
    return [at_most("One move reaching 500 watchers, against bare Daphne", 1.3, *times.values(), "ms")]


async def idle(options):
    async def rates(server, tables):
        runs = [FlatOut(tables, seconds=options.seconds) for _ in range(options.rounds)]
        return [(await measure(server, run)).rate for run in runs]

    with Shutbox(options.folder()) as server:  # A new process has no freed memory to hide sockets in.
        tables = await warm_tables(server)
        alone, before = await rates(server, tables), server.memory()
        seated = await in_parallel(server.seat, [1] * IDLE_TABLES, at_once=4)
        sockets = await server.watchers([code for code, _ in seated for _ in range(IDLE_AT_EACH)])
        await asyncio.sleep(PRESENCE_SECONDS)
        size = (server.memory() - before) / len(sockets) / 1000
        crowded = await rates(server, tables)
        if any(socket.lost for socket in sockets):
            raise RuntimeError("The server dropped an idle socket.")
        await leave([*tables, *sockets])
    return [
        at_least("Commands a second with 5,000 idle sockets more", 0.8, crowded, alone, "a second"),
        Target("Memory for each idle socket", f"{number(size)} KB", "35 KB or less", size <= 35),
    ]


async def tables(options):
    """As many commands are in flight on both sides, so that larger batches cannot flatter the larger."""
    costs = [], []
    with Shutbox(options.folder()) as large, Shutbox(options.folder()) as small:
        sides = (large, await warm_tables(large, 2, 10 * TABLES)), (small, await warm_tables(small))
        for _ in range(options.rounds):
            for cost, (server, seated) in zip(costs, sides, strict=True):
                cost.append((await measure(server, FlatOut(seated, seconds=options.seconds))).cpu_us)
        await leave([*sides[0][1], *sides[1][1]])
    return [at_most("CPU for a command with ten times the tables", 1.25, *costs, "µs")]


async def history(options):
    async def play(server, seated, each):
        return (await measure(server, FlatOut(seated, commands=each * len(seated)))).cpu_us

    long_costs, short_costs = [], []
    with Shutbox(options.folder()) as old, Shutbox(options.folder()) as young:
        regulars = await old.tables(HISTORY_TABLES)
        # The young tables are measured from one stretch to two, so their history averages one and a half.
        await play(old, regulars, 15 * SHORT_HISTORY)
        for _ in range(options.rounds):
            long_costs.append(await play(old, regulars, SHORT_HISTORY))
            newcomers = await young.tables(HISTORY_TABLES)
            await play(young, newcomers, SHORT_HISTORY)
            short_costs.append(await play(young, newcomers, SHORT_HISTORY))
            await leave(newcomers)
        await leave(regulars)
    return [at_most("CPU for a command with ten times the history", 1.25, long_costs, short_costs, "µs")]


async def solver(options):
    found = plain_solver.measure(rounds=1)
    plain, ours = [found["plain_s"] * 1000], [found["solver_s"] * 1000]
    return [at_least("Speed of a cold solve for 8 seats, against plain Python", 30, plain, ours, "ms")]


async def send(socket, kind, **fields):
    socket.send(json.dumps({"type": kind, "id": kind, **fields}).encode())
    await socket.until(b'{"type":"ack"')


async def unsolved_table(server, pay, scoring, one_die):
    """The host's socket at a table of twelve tiles and seats, which has asked nothing of the solver yet."""
    rules = {"tiles": 12, "pay": pay, "scoring": scoring, "one_die": one_die}
    code, tokens = await server.seat(12, {"rules": rules, "hints": False, "chances": False})
    socket, _ = await server.connect(code, token=tokens["p1"], chances=True)
    return socket


async def beside_solves(server, seated, seconds):
    """Play while one cold solve follows another, each of different rules."""
    one_die = ("high_shut", "under_six", "six_or_less", "never")
    hosts = [
        await unsolved_table(server, *r) for r in product(["any", "two_at_most"], ["sum", "count"], one_die)
    ]
    solved = []

    async def solve():
        until = time.monotonic() + seconds
        for host in hosts:
            if time.monotonic() < until:
                await send(host, "configure", settings={"chances": True})
                await send(host, "start")
                solved.append(await host.until(b'{"type":"chances"'))

    result = await measure(server, Paced(seated, solve()), also_stored=lambda: 2 * len(solved))
    progress(f"  {len(solved)} cold solves in {result.seconds:.1f} s, beside {result.commands} commands")
    await leave(hosts)
    return result


async def solving(options):
    busy, quiet, seconds = [], [], options.seconds * 4 / 3
    for _ in range(options.rounds):
        with Shutbox(options.folder()) as server:
            seated = await warm_tables(server)
            quiet.append((await measure(server, Paced(seated, asyncio.sleep(seconds)))).percentile_ms(0.99))
            busy.append((await beside_solves(server, seated, seconds)).percentile_ms(0.99))
            await leave(seated)
    return [at_most("p99 at other tables during cold solves of 12 tiles and 12 seats", 2, busy, quiet, "ms")]


async def come_and_go(server, count):
    """The server's memory in MB, and the tables that it still holds, once it has had time to drop these."""

    async def visit(_):
        code, tokens = await server.seat(1)
        socket, _ = await server.connect(code, token=tokens["p1"])
        await send(socket, "start")
        socket.close()

    await in_parallel(visit, range(count), at_once=8)
    until = time.monotonic() + PATIENCE
    while True:
        await asyncio.sleep(1)
        if not (held := await server.tables_in_memory()) or time.monotonic() > until:
            return server.memory() / 1e6, held


async def memory(options):
    with Shutbox(options.folder()) as server:
        early, _ = await come_and_go(server, FIRST_TO_PASS)
        late, held = await come_and_go(server, PASSING_TABLES - FIRST_TO_PASS)
    figure = f"{number(late)} MB, against {number(early)} MB after 2,000; {held:.0f} tables held"
    target, met = f"Within {LEVEL}×; none held", late <= early * LEVEL and not held
    return [Target("Memory after 10,000 tables have come and gone", figure, target, met)]
