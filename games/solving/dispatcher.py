"""Sends each kind of solver work down a lane of its own, so that slow work never holds up quick work."""

import asyncio
import threading
from collections.abc import Hashable
from concurrent.futures import Future
from contextlib import suppress
from sys import getsizeof
from typing import Any, TypeAlias

from cachetools import LRUCache

from games.engine.errors import Refusal
from games.engine.game import Game
from games.solver.plans.problems import ENTRY_BYTES, Problem, Unsolved, effort
from games.solving.lane import Job, Lane

Key: TypeAlias = tuple[str, Hashable]

KEPT_BYTES = 32 << 20


class Dispatcher:
    def __init__(self) -> None:
        # Questions about a position, each answered in milliseconds from a plan.
        self.quick = Lane(workers=1, niceness=2, waiting=2000, idle_s=3600)
        self.brief = Lane(workers=1, niceness=5, waiting=64)
        # More workers than most machines have cores to spare: sharing time beats waiting in line.
        self.heavy = Lane(workers=4, niceness=10, waiting=16)
        self.study = Lane(workers=2, niceness=10, waiting=64)
        self._lock = threading.RLock()
        self._kept: LRUCache[Key, Any] = LRUCache(KEPT_BYTES, lambda kept: getsizeof(kept) + ENTRY_BYTES)
        self._under_way: dict[Key, Job] = {}
        self._latest: dict[Hashable, Job] = {}

    async def ask(self, task: str, game: Game, *arguments: object, urgent: bool) -> Any:
        """Put a question to the quick worker, and fetch any plan that it says it lacks."""
        plans: dict[Problem, bytes] = {}
        while True:
            try:
                return await self.run(self.quick, Job(task, (game, plans, *arguments)), urgent=urgent)
            except Unsolved as unsolved:
                problem = unsolved.problem
            plans[problem] = await self.shared(self._lane_for(problem), "solve", problem, urgent=True)

    async def run(self, lane: Lane, job: Job, *, urgent: bool) -> Any:
        lane.submit(job, urgent=urgent)
        return await asyncio.wrap_future(job.future)

    async def shared(self, lane: Lane, task: str, argument: Hashable, *, urgent: bool) -> Any:
        """Work that is done once, however many ask, and then kept."""
        with self._lock:
            if (kept := self._kept.get((task, argument))) is not None:
                return kept
            job = self._start(lane, task, argument, urgent=urgent)
        # Shielded, because one who stops waiting must not cancel it for the rest.
        return await asyncio.shield(asyncio.wrap_future(job.future))

    def prepare(self, problem: Problem, purpose: Hashable) -> None:
        """Solve ahead of need. As seats fill one by one, each plan replaces the last one still waiting."""
        key, lane = ("solve", problem), self._lane_for(problem)
        with self._lock, suppress(Refusal):  # With no room now, it is solved when it is needed.
            if lane is self.quick or key in self._under_way or self._kept.get(key) is not None:
                return
            if earlier := self._latest.get(purpose):
                self.brief.withdraw(earlier)
                self.heavy.withdraw(earlier)
            job = self._start(lane, *key, urgent=False)
            if key in self._under_way:
                self._latest[purpose] = job

    def close(self) -> None:
        for lane in (self.quick, self.brief, self.heavy, self.study):
            lane.close()

    def _lane_for(self, problem: Problem) -> Lane:
        return {"light": self.quick, "brief": self.brief, "heavy": self.heavy}[effort(problem)]

    def _start(self, lane: Lane, task: str, argument: Hashable, *, urgent: bool) -> Job:
        key = task, argument
        if job := self._under_way.get(key):
            if urgent:
                lane.hurry(job)
            return job
        job = Job(task, (argument,))
        lane.submit(job, urgent=urgent)
        self._under_way[key] = job
        job.future.add_done_callback(lambda future: self._finish(key, future))
        return job

    def _finish(self, key: Key, future: Future[Any]) -> None:
        with self._lock:
            del self._under_way[key]
            self._latest = {purpose: job for purpose, job in self._latest.items() if job.future is not future}
            if not future.cancelled() and not future.exception():
                self._kept[key] = future.result()
