"""A crowd at one table."""

import asyncio
import json
import random
import re
import time
from functools import partial
from statistics import mean

import jsonpatch

from tests.bench.load import Result
from tests.bench.report import Target, at_most, number
from tests.bench.servers import Shutbox
from tests.bench.standard import leave
from tests.bench.wire import call, in_parallel

THINK_SECONDS = 1.5
VERSION = re.compile(rb'\{"type":"(update|ack)",(?:"id":"\w+",)?"version":(\d+)')
SETTLE_SECONDS = 2  # For the frames that announce arrivals to pass.


class Crowd:
    """Every seat has a socket. Only the first reads the patches, or the generator would be the limit."""

    def __init__(self, server, code, tokens, cookies, greeted):
        self.server, self.code, self.tokens, self.cookies = server, code, tokens, cookies
        self.sockets = dict(zip(tokens, (socket for socket, _ in greeted), strict=True))
        self.state = json.loads(greeted[0][1])["state"]
        self.result, self.refused = Result(), 0
        self._random = random.Random(len(tokens))
        self._steps, self._tapped, self._sent, self._seen = {}, {}, {}, {}
        self._think, self._until, self._over, self._may_be_refused = 0, None, None, False
        for player, socket in self.sockets.items():
            socket.on_frame = partial(self._hear, player)

    @classmethod
    async def gather(cls, server, seats, play, *, all_follow=True, **settings):
        """Without `all_follow` only the first is sent the moves, which makes a long game quickly."""
        settings |= {"format": {"rounds": None, "play": play, "equal_turns": True}, "stakes": {"round": 5}}
        code, tokens = await server.seat(seats, settings, cookies := {})
        await call(
            server.port, f"/api/v1/tables/{code}/commands", {"type": "start", "id": "go"}, tokens["p1"]
        )
        greeted = await in_parallel(
            lambda player: server.connect(code, token=tokens[player], moves=all_follow or player == "p1"),
            tokens,
        )
        return cls(server, code, tokens, cookies, greeted)

    async def command(self, kind):
        path = f"/api/v1/tables/{self.code}/commands"
        await call(self.server.port, path, {"type": kind, "id": kind}, self.tokens["p1"])

    async def play(self, rounds, think, *, may_be_refused=False):
        """Each choice takes from half to one and a half times `think`. Gives the seconds that it all took."""
        self._think, self._until = think, self.state["game"]["round"] + rounds
        self._may_be_refused = may_be_refused
        self._over, began = asyncio.get_running_loop().create_future(), time.perf_counter()
        self._line_up_moves()
        await asyncio.wait_for(self._over, 600)
        return time.perf_counter() - began

    def close(self):
        for socket in self.sockets.values():
            socket.close()

    def _line_up_moves(self):
        if self.state["game"]["round"] >= self._until and not self._over.done():
            self._over.set_result(None)
        if self._over.done():
            return
        for turn in self.state["turns"].values() or [self.state["turn"]]:
            if self._steps.get(turn["player"]) != turn["step"]:
                self._steps[turn["player"]] = turn["step"]
                move = ("shut", turn["ways"][0]) if turn["roll"] else ("roll", turn["dice"][-1])
                command = self.server.word(self, turn["player"], turn["step"], *move)
                delay = self._think * self._random.uniform(0.5, 1.5)
                asyncio.get_running_loop().call_later(delay, self._tap, turn["player"], command)

    def _tap(self, player, command):
        self._tapped[player], self._sent[player] = time.perf_counter(), command
        self.sockets[player].send(command)

    def _hear(self, player, frame):
        if not (found := VERSION.match(frame)):
            if b'"rate_limited"' in frame and self._may_be_refused:
                self.refused += 1
                asyncio.get_running_loop().call_later(1, self._tap, player, self._sent[player])
            elif frame.startswith(b'{"type":"error"') and not self._over.done():
                self._over.set_exception(RuntimeError(f"A command was refused: {frame}"))
            return
        # For each version: the frames still to come, when it was tapped, and when the last phone had it.
        seen = self._seen.setdefault(found[2], [len(self.sockets) + 1, 0, 0])
        seen[0] -= 1
        if found[1] == b"ack":
            seen[1] = self._tapped[player]
        else:
            seen[2] = time.perf_counter()
            if player == "p1":
                self.result.sizes.append(len(frame))
                jsonpatch.apply_patch(self.state, json.loads(frame)["patch"], in_place=True)
                asyncio.get_running_loop().call_soon(self._line_up_moves)
        if not seen[0]:
            self.result.latencies.append(seen[2] - seen[1])
            del self._seen[found[2]]


async def together(options):
    """Taking turns, nobody thinks while another does, so that side's thinking is added and not waited for."""
    with Shutbox(options.folder()) as server:
        crowd, queue = [await Crowd.gather(server, 40, play) for play in ("together", "turns")]
        at_once = await crowd.play(1, THINK_SECONDS)
        in_turn = await queue.play(1, 0) + THINK_SECONDS * len(queue.result.sizes)
        await leave([crowd, queue])
    figure = f"{number(at_once)} s, against {number(in_turn)} s taking turns"
    return [Target("A round of 40 seats that think 1.5 s a choice", figure, "Under 60 s", at_once < 60)]


async def crowd(options):
    """The small side is five tables, since one round of one has too few moves for a 99th percentile."""
    with Shutbox(options.folder()) as server:
        large = [await Crowd.gather(server, 200, "together")]
        small = [await Crowd.gather(server, 8, "together") for _ in range(5)]
        await asyncio.sleep(SETTLE_SECONDS)
        p99 = []
        for side in (large, small):
            await asyncio.gather(*(table.play(1, THINK_SECONDS) for table in side))
            p99.append([Result([t for table in side for t in table.result.latencies]).percentile_ms(0.99)])
        await leave([*large, *small])
    return [at_most("p99 from a tap to the last phone, at 200 seats against 8", 5, *p99, "ms")]


async def patches(options):
    found = []
    with Shutbox(options.folder()) as server:
        for play, words in (("turns", "taking turns"), ("together", "playing together")):
            sizes = []
            for seats in (100, 10):
                table = await Crowd.gather(server, seats, play)
                await table.play(200 // seats, 0)
                sizes.append([mean(table.result.sizes)])
                await leave([table])
            found.append(at_most(f"The mean update at 100 seats against 10, {words}", 1.5, *sizes, "bytes"))
        return [*found, await comings_and_goings(server)]


async def comings_and_goings(server):
    """All that one phone is sent for the last seat's join and arrival, and for its drop and leaving."""
    code, tokens = await server.seat(499, {"format": {"play": "together"}, "stakes": {"round": 5}})
    await call(server.port, f"/api/v1/tables/{code}/commands", {"type": "start", "id": "go"}, tokens["p1"])
    phones = await in_parallel(lambda token: server.connect(code, token=token), tokens.values())
    await asyncio.sleep(SETTLE_SECONDS)
    frames = []
    phones[0][0].on_frame = frames.append

    async def sent():
        await asyncio.sleep(SETTLE_SECONDS)
        if {json.loads(frame)["type"] for frame in frames} != {"update", "presence"}:
            raise RuntimeError(f"Expected an update and a change of presence, but got {frames}.")
        size = sum(map(len, frames))
        frames.clear()
        return size

    token = (await call(server.port, f"/api/v1/tables/{code}/players", {"name": "Late"}))["token"]
    late, _ = await server.connect(code, token=token)
    join = await sent()
    late.send(b'{"type":"leave","id":"bye"}')
    await late.until(b'{"type":"ack"')
    late.close()
    drop = await sent()
    await leave([socket for socket, _ in phones])
    figure = f"{join} bytes for a join, {drop} for a drop"
    return Target("Sent to each other phone at 500 seats", figure, "Under 1 KB", max(join, drop) < 1000)
