"""Live chances of winning, computed in the background so that no move waits for them."""

import asyncio

from games.engine.errors import Refusal
from games.engine.game import Game
from games.protocol import frames
from games.realtime.clients.hub import Hub
from games.realtime.tasks import spawn
from games.solver.results import Chances
from games.tables.live import LiveTable
from games.workers import solving

# A crowd's frames are throttled, since both their size and their rate grow with the seats.
CROWD, CROWD_SECONDS = 12, 1


class LiveChances:
    def __init__(self, live: LiveTable, hub: Hub) -> None:
        self._live = live
        self._hub = hub
        self._working = False
        self._solved: Game | None = None
        self._frame: bytes | None = None

    @property
    def frame(self) -> bytes | None:
        """The chances at the table as it stands, if they are known yet."""
        return self._frame if self._solved is self._live.table.game else None

    def refresh(self) -> None:
        if not self._working and self._unsolved():
            self._working = True
            spawn(self._work())

    def _unsolved(self) -> Game | None:
        game = self._live.table.playing if self._hub.wants_chances else None
        return game if game and game.settings.shows_chances and game is not self._solved else None

    async def _work(self) -> None:
        """Solve the latest position, one at a time. Positions that pass meanwhile are skipped."""
        try:
            while game := self._unsolved():
                step = self._live.table.step
                found = await solving.chances(game, table=self._live.id)
                self._solved, self._frame = game, frames.encode(_frame(step, found))
                self._hub.broadcast_chances(self._frame)
                if len(found.round) > CROWD:
                    await asyncio.sleep(CROWD_SECONDS)
        except Refusal:
            return  # The solver is busy. The next move asks again.
        finally:
            self._working = False


def _frame(step: int, found: Chances) -> frames.ChancesFrame:
    frame = frames.ChancesFrame(type="chances", step=step, chances=_short(found.round), exact=found.exact)
    if found.game:
        frame["game"] = {"chances": _short(found.game.chances), "exact": found.game.exact}
    return frame


def _short(chances: dict[str, float]) -> dict[str, float]:
    return {seat: round(chance, 6) for seat, chance in chances.items()}
