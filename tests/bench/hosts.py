"""What a host's machines bear: the HTTP fallback, a reconnect storm, and several processes."""

import asyncio
import re
import signal
import time
from contextlib import ExitStack, contextmanager
from threading import Event, Thread

import psutil
import psycopg

from tests.bench.load import FlatOut, Paced, Table, measure
from tests.bench.report import Target, at_most, number
from tests.bench.servers import Shutbox, ask
from tests.bench.standard import leave, warm_tables
from tests.bench.wire import Poller, in_parallel
from tests.support.stores import Postgres, Redis

POLLERS, STORM, STORM_TABLES = 300, 2000, 50
STATEMENT = r'LOG: +(?:statement|execute [^:]+): (SELECT|INSERT INTO "games_commit").*{table}'


async def settled(pollers):
    answers = None
    while answers != (answers := sum(poller.answers for poller in pollers)):  # noqa: ASYNC110
        await asyncio.sleep(1)


async def polls(options):
    with Shutbox(options.folder()) as server:
        tables = await warm_tables(server)
        command = (await measure(server, FlatOut(tables, seconds=options.seconds))).cpu_us
        threads = psutil.Process(server.process.pid).num_threads
        before = threads()
        pollers = await in_parallel(lambda _: Poller.open(server.port, tables[0].code), range(POLLERS))
        await settled(pollers)
        more = threads() - before
        answers, cpu = sum(poller.answers for poller in pollers), server.cpu()
        for _ in range(2 * options.rounds):
            await FlatOut(tables[:1], commands=1).go()
            await settled(pollers)
        each = (server.cpu() - cpu) / (sum(poller.answers for poller in pollers) - answers) * 1e6
        await leave([*tables, *pollers])
    return [
        at_most("CPU for a waiting poll, against a command", 2, [each], [command], "µs"),
        Target("More threads while 300 polls wait", str(max(more, 0)), "None", more <= 0),
    ]


@contextmanager
def slowed(server, share):
    """Stop and continue the process, as a host's CPU quota does."""
    done = Event()

    def throttle():
        while not done.wait(0.1 * share):
            server.process.send_signal(signal.SIGSTOP)
            time.sleep(0.1 * (1 - share))
            server.process.send_signal(signal.SIGCONT)

    thread = Thread(target=throttle)
    if share < 1:
        thread.start()
    try:
        yield
    finally:
        done.set()
        if share < 1:
            thread.join()


async def storm(options):
    """The server has just started, so no table is in memory. Nobody tries twice."""
    back, costs = [], []
    with Shutbox(options.folder()) as server:
        seated = await in_parallel(server.seat, [4] * STORM_TABLES, at_once=4)
        phones = [(code, None, token) for code, tokens in seated for token in tokens.values()]
        phones *= STORM // len(phones)
        server.env["SHUTBOX_RATE_LIMITS"] = "on"
        for share in (1 / 3, 1):
            server.restart()
            cpu = server.cpu()
            with slowed(server, share):
                tried = await asyncio.gather(
                    *(server.connect(*phone) for phone in phones), return_exceptions=True
                )
                await asyncio.sleep(0.5 / share)
            costs.append(server.cpu() - cpu)
            sockets = [each[0] for each in tried if isinstance(each, tuple)]
            back.append(sum(not socket.lost for socket in sockets))
            await leave(sockets)
        if "Traceback" in server.log:
            raise RuntimeError(f"The server logged a failure:\n{server.log[-3000:]}")
    return [
        Target(
            "Back, of 2,000 sockets reconnecting on a third of a core",
            f"{back[0]:,}",
            "All",
            back[0] == STORM,
        ),
        at_most("Their CPU, against the same on a whole core", 1.3, costs[:1], costs[1:], "s"),
    ]


async def spread_table(servers):
    """A table of four, whose phones are shared out among these servers."""
    code, tokens = await servers[0].deal(4)
    greeted = [
        await servers[place % len(servers)].connect(code, token=token)
        for place, token in enumerate(tokens.values())
    ]
    return Table(servers[0], code, tokens, [socket for socket, _ in greeted], greeted[0][1])


async def queries_for_a_move(postgres, servers, seconds):
    """Every read of this table, and every try at a commit. A round's other rows depend on the dice alone."""
    table = await spread_table(servers)
    table_id = ask(servers[0].database, f"SELECT id FROM games_table WHERE code = '{table.code}'")
    await asyncio.sleep(1)
    await FlatOut([table], seconds=1.5).go()
    start, run = len(postgres.log), FlatOut([table], seconds=seconds)
    await run.go()
    logged = re.findall(STATEMENT.format(table=table_id), postgres.log[start:])
    await leave([table])
    if (stored := logged.count('INSERT INTO "games_commit"')) < run.result.commands:
        raise RuntimeError(f"PostgreSQL logged {stored} commits for {run.result.commands} moves.")
    return (stored + logged.count("SELECT")) / run.result.commands


async def processes(options):
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis(options.folder()))
        first = stack.enter_context(Shutbox(options.folder(), postgres, redis))
        servers = [first, *(stack.enter_context(first.twin(options.folder())) for _ in range(3))]
        bystander, seconds = servers[-1], 4 * options.seconds
        own = await bystander.table()
        tables = await in_parallel(spread_table, [servers[:2]] * 20, at_once=4)
        shares = []
        for run in (lambda: asyncio.sleep(seconds), lambda: Paced(tables, asyncio.sleep(seconds)).go()):
            cpu = bystander.own_cpu()
            await run()
            shares.append([(bystander.own_cpu() - cpu) / seconds * 1000])
        await leave([own, *tables])
        with psycopg.connect(postgres.url, autocommit=True) as connection:
            connection.execute("ALTER SYSTEM SET log_statement = 'all'")
            connection.execute("SELECT pg_reload_conf()")
        queries = [
            await queries_for_a_move(postgres, some, options.seconds) for some in (servers, servers[:1])
        ]
    return [
        at_most(
            "CPU of a process that holds none of the busy tables, against idle",
            1.2,
            *shares[::-1],
            "ms a second",
        ),
        Target(
            "Queries for a move, with a table's phones on four processes",
            f"{number(queries[0])}, against {number(queries[1])} on one",
            "No more",
            queries[0] <= queries[1],
        ),
    ]
