"""A crowd of requests waits in line to be read, and a socket that is in play does not."""

import asyncio
import socket
from contextlib import ExitStack, closing

from shutbox.server.reactor import MOST_IN_A_PASS, Reactor


class Reader:
    def __init__(self, stack, order, *, goes_first):
        self.goes_first, self._order = goes_first, order
        self._ours, theirs = map(stack.enter_context, socket.socketpair())
        self.fileno = self._ours.fileno
        theirs.send(b"x")

    def doRead(self):  # noqa: N802
        self._order.append(self)
        self._ours.recv(1)


def test_play_is_read_before_a_crowd_and_each_of_the_crowd_once_unless_it_has_gone():
    order = []

    async def until_read(count):
        async with asyncio.timeout(60):
            while len(order) < count:  # noqa: ASYNC110
                await asyncio.sleep(0)

    with ExitStack() as stack:
        loop = stack.enter_context(closing(asyncio.SelectorEventLoop()))
        reactor = Reactor(loop)
        crowd = [Reader(stack, order, goes_first=False) for _ in range(10 * MOST_IN_A_PASS)]
        player = Reader(stack, order, goes_first=True)
        for reader in (*crowd, player):
            reactor.addReader(reader)
        loop.run_until_complete(until_read(2))
        assert order.index(player) <= 1
        reactor.removeReader(crowd.pop())
        loop.run_until_complete(until_read(len(crowd) + 1))
        loop.run_until_complete(asyncio.sleep(0.01))
        reactor.waker.connectionLost(None)
    assert sorted(order, key=id) == sorted([*crowd, player], key=id)
