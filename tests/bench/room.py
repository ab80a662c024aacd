"""A full room behind one address, with the limits on: reading after a game or beside one, and hints."""

import asyncio
import json
import multiprocessing
import os
import random
import time
from collections import Counter, defaultdict
from statistics import median

import psutil
import uvloop

from tests.bench.load import Paced, measure
from tests.bench.neighbours import QUIET_TABLES
from tests.bench.pub import THINK_SECONDS, Crowd
from tests.bench.report import Target, at_most, number, progress
from tests.bench.servers import Shutbox
from tests.bench.standard import leave
from tests.bench.wire import SOURCE, exchange, fetch, in_parallel

ROOM, ARRIVE_WITHIN_SECONDS, GAME_ROUNDS = 500, 10, 3
PLAYERS, BOOKS = 200, 100
ANSWERS = (b'{"type":"ack"', b'{"type":"error"')


def what_a_phone_opens(code, player):
    """The book, then the review page and all that it fetches before anyone taps."""
    game = f"/api/v1/tables/{code}/games/1"
    return {
        "books": [f"/t/{code}/book"],
        "reviews": [f"/t/{code}/games/1", f"{game}/lessons/{player}"],
    }


def open_them_all(port, code, cookies, pipe):
    """In a process of its own, so that its work is not counted in the quiet tables' latency."""
    served, waits, chance = Counter(), defaultdict(list), random.Random(1)

    async def phone(player, cookie, delay):
        await asyncio.sleep(delay)
        for kind, paths in what_a_phone_opens(code, player).items():
            began, headers = time.monotonic(), {"Cookie": cookie, "Accept-Encoding": "gzip"}
            try:
                statuses = {(await exchange(port, path, headers=headers))[0] for path in paths}
            except TimeoutError:
                statuses = {0}
            served[kind if statuses == {200} else f"status {max(statuses)}"] += 1
            waits[kind].append(time.monotonic() - began)

    async def room():
        await asyncio.gather(
            *(phone(*each, chance.uniform(0, ARRIVE_WITHIN_SECONDS)) for each in cookies.items())
        )

    os.nice(10)
    pipe.send("ready")
    pipe.recv()
    uvloop.run(room())
    pipe.send((served, dict(waits)))


async def rush(options):
    """The server has just restarted, so nothing of the book or the review has been worked out."""
    with Shutbox(options.folder()) as server:
        table = await Crowd.gather(server, ROOM, "together", all_follow=False)
        await table.play(GAME_ROUNDS, 0)
        await table.command("end_game")
        await leave([table])
        server.env["SHUTBOX_RATE_LIMITS"] = "on"
        server.restart()
        SOURCE.set("127.0.0.2")  # The quiet tables are at another address.
        quiet, process = await server.tables(QUIET_TABLES), psutil.Process(server.process.pid)
        threads, sizes = [], []

        async def p99(until):
            async def watch():
                while not until():
                    threads.append(process.num_threads())
                    sizes.append(server.memory() / 1e6)
                    await asyncio.sleep(0.05)

            return [(await measure(server, Paced(quiet, watch()), check=False)).percentile_ms(0.99)]

        ends = time.monotonic() + ARRIVE_WITHIN_SECONDS
        alone, idle = await p99(lambda: time.monotonic() > ends), max(sizes)
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        phones = context.Process(target=open_them_all, args=(server.port, table.code, table.cookies, theirs))
        phones.start()
        try:
            await asyncio.to_thread(ours.recv)
            ours.send("go")
            began, cpu = time.monotonic(), server.own_cpu()
            beside = await p99(lambda: ours.poll() or not phones.is_alive())
            seconds, cpu = time.monotonic() - began, server.own_cpu() - cpu
            theirs.close()
            served, waits = ours.recv()
        finally:
            phones.kill()
            phones.join()
        await leave(quiet)
    for kind, times in waits.items():
        progress(f"  Waits for {kind}: median {median(times):.2f} s, longest {max(times):.2f} s")
    progress(f"  The server's own CPU, quiet tables included: {cpu:.1f} s")
    figure = ", ".join(f"{count} {kind}" for kind, count in sorted(served.items())) + f" in {seconds:.0f} s"
    return [
        Target(
            "Served, of 500 opening the book and then their review within 10 s",
            figure,
            "All",
            served == {"books": ROOM, "reviews": ROOM},
        ),
        Target("Threads meanwhile, at most", str(max(threads)), "Under 40", max(threads) < 40),
        at_most("Memory meanwhile, against idle", 2, [max(sizes)], [idle], "MB"),
        at_most("Other tables' p99 meanwhile, against alone", 5, beside, alone, "ms"),
    ]


class OpenBook:
    """A page of the book that keeps itself up to date, as book/live.js does."""

    def __init__(self, server, code, cookie):
        self.received, self.statuses = 0, Counter()
        self._server, self._code, self._headers = server, code, {"Cookie": cookie}
        self._noticed, self._spread = asyncio.Event(), 0

    async def follow(self, token, chance):
        socket, _ = await self._server.connect(self._code, token=token, moves=False)
        socket.on_frame = self._hear
        try:
            await self._fetch()
            while await self._noticed.wait():
                await asyncio.sleep(0.3 + chance.random() * self._spread)
                self._noticed.clear()
                await self._fetch()
        finally:
            socket.close()

    def _hear(self, frame):
        self.received += len(frame)
        self._spread = json.loads(frame)["spread"] / 1000
        self._noticed.set()

    async def _fetch(self):
        headers = self._headers | {"Book-Parts": self._headers.get("Book-Parts", "none")}
        status, body = await exchange(self._server.port, f"/t/{self._code}/book", headers=headers)
        self.statuses[status] += 1
        self.received += len(body)
        if status == 200:
            answer = json.loads(body)
            held = [*headers["Book-Parts"].split()[-30:], *answer["parts"]]
            self._headers |= {"Book-Parts": " ".join(held), "Book-Has": str(answer["version"])}


async def open_books(options):
    with Shutbox(options.folder()) as server:
        server.env["SHUTBOX_RATE_LIMITS"] = "on"
        server.restart()
        table, chance = await Crowd.gather(server, PLAYERS, "together"), random.Random(1)
        books = {
            player: OpenBook(server, table.code, table.cookies[player]) for player in [*table.tokens][:BOOKS]
        }
        following = [
            asyncio.create_task(book.follow(table.tokens[player], chance)) for player, book in books.items()
        ]
        await table.play(2, THINK_SECONDS / 2, may_be_refused=True)
        await asyncio.sleep(3)  # For the books to take in the last round.
        for task in following:
            if not task.cancel():
                task.result()
        await leave([table])
    moves = table.refused + len(table.result.latencies)
    statuses = sum((book.statuses for book in books.values()), Counter())
    size = median(book.received for book in books.values()) / 1000
    progress(f"  A move's p99: {number(table.result.percentile_ms(0.99))} ms")
    return [
        Target(
            "Moves refused at a game for 200 with 100 books open",
            f"{table.refused} of {moves:,}",
            "None",
            not table.refused,
        ),
        Target(
            "The books' own requests refused",
            f"{statuses[429]} of {statuses.total()}; each book was sent {number(size)} KB",
            "None",
            statuses.keys() <= {200, 304},
        ),
    ]


async def all_at_once(table, word):
    """Every seat in play sends a command in the same instant. Gives each one's wait for its ack, in ms."""
    turns = json.loads(await fetch(table.server.port, f"/api/v1/tables/{table.code}"))["state"]["turns"]

    async def ask(turn):
        socket, answered = table.sockets[turn["player"]], asyncio.get_running_loop().create_future()
        socket.on_frame = lambda frame: frame.startswith(ANSWERS) and answered.set_result(frame)
        began = time.perf_counter()
        socket.send(word(turn))
        if not (frame := await answered).startswith(ANSWERS[0]):
            raise RuntimeError(f"A command was refused: {frame}")
        return (time.perf_counter() - began) * 1000

    return await in_parallel(ask, turns.values(), at_once=len(turns))


async def hints(options):
    """Each seat asks before each of its first four moves, by when nearly every box is different."""

    def hint(turn):
        return json.dumps({"type": "hint", "id": f"h{turn['step']}", "step": turn["step"]}).encode()

    def move(turn):
        choice = ("shut", turn["ways"][0]) if turn["roll"] else ("roll", turn["dice"][-1])
        return server.word(table, turn["player"], turn["step"], *choice)

    with Shutbox(options.folder()) as server:
        server.env["SHUTBOX_RATE_LIMITS"] = "on"
        server.restart()
        table, waits = await Crowd.gather(server, ROOM, "together", hints=True), {hint: [], move: []}
        for word in (hint, move) * 4:
            waits[word] += await all_at_once(table, word)
        await leave([table])
    return [
        at_most(
            "The median wait when 500 seats all ask for a hint, against all moving", 3, *waits.values(), "ms"
        )
    ]
