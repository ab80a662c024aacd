"""The load: tables that play legal moves, each waiting until all its sockets have seen the last one."""

import asyncio
import json
import math
import re
import time
from collections import deque
from dataclasses import dataclass, field
from functools import partial

from tests.support.processes import PATIENCE, wait_until

TABLES, SEATS = 50, 4
PACED_RATE = 100
TURN = re.compile(rb'"(?:turn|/turn","value)":(\{[^{}]*\})')  # In a state, or in a patch.


class Table:
    """`dialect` says how this server words a move, an update and an acknowledgement."""

    def __init__(self, dialect, code, seats, sockets, greeting):
        self.dialect, self.code, self.seats = dialect, code, seats
        self.sockets = []
        self.update = greeting
        self.move = self.run = None
        self._unseen = self._unanswered = 0
        self.watch(sockets)

    def watch(self, sockets):
        """The seats' sockets come first, in the order of `seats`."""
        self.sockets += sockets
        for socket in sockets:
            socket.on_frame = partial(self._hear, self.dialect.update, self.dialect.ack)
        self._by_player = dict(zip(self.seats, self.sockets, strict=False))

    def play(self, run, due=None):
        turn = json.loads(TURN.search(self.update)[1])
        self.move = ("shut", turn["ways"][0]) if turn["roll"] else ("roll", turn["dice"][-1])
        command = self.dialect.word(self, turn["player"], turn["step"], *self.move)
        self.run, self._unseen, self._unanswered = run, len(self.sockets), bool(self.dialect.ack)
        self._sent_at = due or time.perf_counter()
        self._by_player[turn["player"]].send(command)

    def _hear(self, update, ack, frame):
        if frame.startswith(update):
            self._unseen -= 1
            if self._unseen:
                return
            self.update, self.latency = frame, time.perf_counter() - self._sent_at
        elif ack and frame.startswith(ack):
            self._unanswered = False
        else:
            if frame.startswith(b'{"type":"error"'):
                self.run.fail(frame)
            return
        if not (self._unseen or self._unanswered):
            self.run.finished(self)

    def close(self):
        for socket in self.sockets:
            socket.close()


@dataclass
class Result:
    latencies: list = field(default_factory=list)
    sizes: list = field(default_factory=list)
    seconds: float = 0
    server_cpu: float = 0
    own_cpu: float = 0

    @property
    def commands(self):
        return len(self.latencies)

    @property
    def rate(self):
        return self.commands / self.seconds

    @property
    def cpu_us(self):
        return self.server_cpu / self.commands * 1e6

    def percentile_ms(self, share):
        return sorted(self.latencies)[math.ceil(share * self.commands) - 1] * 1000


class Run:
    """Tables take it in turn to send a command."""

    def __init__(self, tables):
        self.result = Result()
        self._ready = deque(tables)
        self._flying = 0
        self._sending = True
        self._drained = asyncio.get_running_loop().create_future()

    def finished(self, table):
        self.result.latencies.append(table.latency)
        self.result.sizes.append(len(table.update))
        self._ready.append(table)
        self._flying -= 1
        self._follow()
        if not (self._flying or self._sending):
            self._drained.set_result(None)

    def fail(self, frame):
        if not self._drained.done():
            self._drained.set_exception(RuntimeError(f"A command was refused: {frame}"))

    def _send(self, due=None):
        self._flying += 1
        self._ready.popleft().play(self, due)

    def _follow(self):
        raise NotImplementedError

    async def _drain(self, patience=PATIENCE):
        self._sending = False
        if self._flying:
            await asyncio.wait_for(self._drained, patience)


class FlatOut(Run):
    """A fixed number of commands in flight, for some seconds or some commands."""

    def __init__(self, tables, *, seconds=10 * PATIENCE, commands=math.inf, watch=None):
        super().__init__(tables)
        self._seconds, self._left, self._watch = seconds, commands, watch

    async def go(self):
        self._until = time.perf_counter() + self._seconds
        for _ in range(min(TABLES, len(self._ready))):
            self._follow()
        await self._drain(self._seconds + PATIENCE)

    def finished(self, table):
        if self._watch:
            self._watch(table)
        super().finished(table)

    def _follow(self):
        if self._left > 0 and time.perf_counter() < self._until:
            self._left -= 1
            self._send()


class Paced(Run):
    """Commands at a steady rate while `during` runs. Waiting for a free table counts as latency."""

    def __init__(self, tables, during):
        super().__init__(tables)
        self._during = during
        self._overdue = deque()

    async def go(self):
        during, due = asyncio.ensure_future(self._during), time.perf_counter()
        while not (during.done() or self._drained.done()):
            if self._ready:
                self._send()
            else:
                self._overdue.append(due)
            due += 1 / PACED_RATE
            await asyncio.sleep(due - time.perf_counter())
        await self._drain()
        await during

    def _follow(self):
        if self._overdue:
            self._send(self._overdue.popleft())


async def measure(server, run, also_stored=lambda: 0, *, check=True):
    """Time a run from rest to rest, then check that the store grew by the commands acknowledged."""
    result, stored = run.result, server.stored() if check else None
    server_cpu, own_cpu, began = server.cpu(), time.process_time(), time.perf_counter()
    await run.go()
    result.seconds, result.own_cpu = time.perf_counter() - began, time.process_time() - own_cpu
    result.server_cpu = server.cpu() - server_cpu
    if stored is not None:
        expected = stored + result.commands + also_stored()
        if server.stores_late:
            wait_until(lambda: server.stored() >= expected, f"{server.name} to store its commands", 10)
        if (found := server.stored()) != expected:
            raise RuntimeError(f"{server.name} acknowledged {expected} commands, but stored {found}.")
        server.checked += result.commands
    return result
