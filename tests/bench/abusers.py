"""What one visitor can do to a server. Each abuse gets ready, yields, and then does its worst."""

import asyncio
import json
import os
from contextlib import suppress
from functools import partial

import uvloop

from tests.bench.servers import Contender
from tests.bench.wire import Poller, call, fetch, in_parallel
from tests.support.processes import ROOT


class Visitor(Contender):
    def __init__(self, port, long_table, reviewed_table):
        self.port, self.long_table, self.reviewed_table = port, long_table, reviewed_table

    async def command(self, table, kind, **fields):
        body = {"type": kind, "id": os.urandom(8).hex(), **fields}
        return await call(self.port, f"/api/v1/tables/{table['code']}/commands", body, table["token"])

    async def computers(self, seats, **settings):
        """A table of Easy seats, and the socket of a host who only watches."""
        settings = {"format": {"rounds": None}, "stakes": {"round": 1}, "pace_ms": 0, **settings}
        table = await call(
            self.port, "/api/v1/tables", {"name": "Host", "seated": False, "settings": settings}
        )
        socket, _ = await self.connect(table["code"], token=table["token"])
        for count in range(seats):
            socket.send(json.dumps({"type": "add_computer", "id": str(count), "level": "easy"}).encode())
            await socket.until(b'{"type":"ack"')
            if count > 100:  # Within a player's allowance of commands.
                await asyncio.sleep(1 / 30)
        socket.on_frame = len
        return table, socket


async def crowded_computers(visitor):
    table, _socket = await visitor.computers(499, rules={"start": [3, 4]})
    yield
    await visitor.command(table, "start")


async def watched_computers(visitor):
    table, _socket = await visitor.computers(2, rules={"start": [3, 4]})
    for watcher in await visitor.watchers([table["code"]] * 500):
        watcher.on_frame = len
    yield
    await visitor.command(table, "start")


async def book_readers(visitor):
    code, _ = await visitor.seat(50)
    yield
    await in_parallel(partial(fetch, visitor.port), [f"/t/{code}/book"] * 5000, at_once=200)


async def many_computers(visitor):
    tables = await in_parallel(lambda _: visitor.computers(2, rules={"start": [3, 4]}), range(150), at_once=4)
    yield
    for _table, socket in tables:
        socket.send(b'{"type":"start","id":"go"}')
        await asyncio.sleep(0.005)


async def downloads(visitor):
    yield
    path = f"/api/v1/tables/{visitor.long_table['code']}/games/1"
    await asyncio.gather(*(fetch(visitor.port, path) for _ in range(16)))


async def reconnects(visitor):
    codes = [code for code, _ in await in_parallel(visitor.seat, [1] * 50, at_once=4)]
    yield
    await in_parallel(visitor.connect, codes * 40, at_once=2000)


async def reviews(visitor):
    yield
    path = f"/api/v1/tables/{visitor.reviewed_table['code']}/games/1/review"
    await asyncio.gather(*(fetch(visitor.port, path) for _ in range(8)))


async def long_names(visitor):
    code, _ = await visitor.seat(1)
    yield
    name = "a" + "\N{COMBINING ACUTE ACCENT}\N{COMBINING DOT BELOW}" * 15_000
    for _ in range(100):
        with suppress(RuntimeError):  # It is refused.
            await fetch(visitor.port, f"/api/v1/tables/{code}/players", {"name": name})
        await asyncio.sleep(0.05)


async def polls(visitor):
    table, _socket = await visitor.computers(2, pace_ms=900)
    await in_parallel(lambda _: Poller.open(visitor.port, table["code"]), range(300))
    yield
    await visitor.command(table, "start")


async def page_loads(visitor):
    """Each phone has six connections, as a browser does."""
    root = ROOT / "frontend"
    files = [f"/{path.relative_to(root)}" for path in root.glob("static/js/[pbl]*/*.js")]
    await in_parallel(partial(fetch, visitor.port), files)
    code, _ = await visitor.seat(1)
    yield
    await in_parallel(partial(fetch, visitor.port), [f"/t/{code}", "/jsi18n/first", *files] * 40, at_once=240)


async def deletion(visitor):
    yield
    await visitor.command(visitor.long_table, "delete_table")


ABUSES = {
    "500 computer seats at pace 0": crowded_computers,
    "150 tables of computers at pace 0": many_computers,
    "500 watchers of computers at pace 0": watched_computers,
    "200 requests for the book at a time": book_readers,
    "16 downloads of a 3,000-round record": downloads,
    "2,000 sockets connecting at once": reconnects,
    "8 phones opening a 300-round review": reviews,
    "names of 30,000 combining marks": long_names,
    "300 phones polling": polls,
    "40 phones loading the page at once": page_loads,
    "deleting a table of 3,000 rounds": deletion,
}


def visit(abuse, visitor, pipe):
    """In a process of its own, so that its work is not counted in the quiet tables' latency."""

    async def run():
        async for _ in ABUSES[abuse](visitor):
            pipe.send("ready")
            await asyncio.to_thread(pipe.recv)
        await asyncio.Event().wait()

    os.nice(10)
    uvloop.run(run())
