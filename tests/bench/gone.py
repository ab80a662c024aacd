"""What it costs a room when someone goes home in the middle of a game."""

import asyncio

from games.engine.presets import NIGHTS
from tests.bench.pub import THINK_SECONDS, Crowd
from tests.bench.report import Target, number
from tests.bench.servers import Shutbox
from tests.bench.standard import leave
from tests.bench.wire import call, in_parallel

SEATS, GRACE_SECONDS, ALLOWANCE_SECONDS = 28, 30, 15


class PubGame(Crowd):
    """A pub crowd's game, without its tie-break. Those who have gone, and the stand-in, move unaided."""

    @classmethod
    async def gather(cls, server):
        settings = {"format": {"kind": "totals", "rounds": 3, "play": "together"}}
        code, tokens = await server.seat(SEATS, settings | {"clock_s": NIGHTS["crowd"].clock_s})
        await call(
            server.port, f"/api/v1/tables/{code}/commands", {"type": "start", "id": "go"}, tokens["p1"]
        )
        greeted = await in_parallel(lambda token: server.connect(code, token=token), tokens.values())
        return cls(server, code, tokens, {}, greeted)

    async def seconds(self, goes=None):
        if goes:
            self.sockets.pop(goes).close()
        return await self.play(3, THINK_SECONDS)

    def _line_up_moves(self):
        if self.state["game"]["over"]:
            self._until = 0
        for turn in self.state["turns"].values():
            if turn["player"] not in self.sockets:
                self._steps[turn["player"]] = turn["step"]
        super()._line_up_moves()


async def gone(options):
    with Shutbox(options.folder()) as server:
        whole, short = [await PubGame.gather(server) for _ in range(2)]
        all_there, one_gone = await asyncio.gather(whole.seconds(), short.seconds(goes=f"p{SEATS}"))
        await leave([whole, short])
    most = GRACE_SECONDS + ALLOWANCE_SECONDS
    figure = f"{number(one_gone)} s, against {number(all_there)} s with everyone there"
    measure = f"Three rounds for {SEATS}, of whom one has gone for good"
    return [Target(measure, figure, f"At most {most} s longer", one_gone - all_there <= most)]
