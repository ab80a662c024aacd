"""Sends each kind of solver work to a pool of its own, so that slow work never holds up quick work."""

import asyncio
import logging
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from sys import getsizeof
from typing import Any

from cachetools import LRUCache

from games.engine.errors import Refusal
from games.solver.plans.problems import ENTRY_BYTES, Problem, effort
from games.workers import Job, Stopped, WorkerFailed, WorkerPool
from games.workers.solving.errors import Unavailable

logger = logging.getLogger(__name__)

KEPT_BYTES = 32 << 20
SOLVE = "games.workers.solving.tasks:solve"
AHEAD = "ahead of need"  # All such plans share one place in a pool.


class Dispatcher:
    def __init__(self) -> None:
        # Questions about a position, each answered in milliseconds from a plan.
        self.quick = WorkerPool(
            workers=1, seconds=60, megabytes=1024, niceness=2, askers=2000, each=1000, idle_s=3600
        )
        self.brief = WorkerPool(workers=1, seconds=120, megabytes=1024, niceness=5)
        # More workers than most machines have cores to spare: sharing time beats waiting in line.
        self.heavy = WorkerPool(workers=4, seconds=600, megabytes=2048, askers=16)
        self.study = WorkerPool(workers=2, seconds=1800, megabytes=2048)
        self._lock = threading.RLock()
        self._kept: LRUCache[Hashable, Any] = LRUCache(KEPT_BYTES, lambda kept: getsizeof(kept) + ENTRY_BYTES)
        self._under_way: dict[Hashable, Job] = {}
        self._latest: dict[Hashable, Job] = {}

    async def ask(self, task: str, *arguments: object, table: Hashable, asker: Hashable) -> Any:
        """Put a question to the quick worker, and fetch any plan that it says it lacks."""
        plans: dict[Problem, bytes] = {}
        while True:
            # By identity, as comparing games is slow. The job holds them, so no other can take their ids.
            key = (task, *map(id, arguments), *plans)
            problem = answer = await self.run(self.quick, Job(task, (plans, *arguments), asker), key)
            if not isinstance(answer, Problem):
                return answer
            job = Job(SOLVE, (problem,), (table, task))  # So that a move never waits for the chances' plan.
            plans = plans | {problem: await self.run(self._pool_for(problem), job, problem, keep=True)}

    async def run(self, pool: WorkerPool, job: Job, key: Hashable, *, keep: bool = False) -> Any:
        """Jobs with one key are done once, however many ask meanwhile, or with `keep` ask later."""
        try:
            return await self._run(pool, job, key, keep=keep)
        except WorkerFailed as failure:
            if not isinstance(failure, Stopped):
                logger.error("The solver's task %s failed.", job.task, exc_info=failure)
            raise Unavailable from None

    async def _run(self, pool: WorkerPool, job: Job, key: Hashable, *, keep: bool) -> Any:
        with self._lock:
            if key in self._kept:
                return self._kept[key]
            if earlier := self._under_way.get(key):
                if earlier.asker is AHEAD:
                    pool.hand_over(earlier, job.asker)
                job = earlier
            else:
                self._start(pool, job, key, keep=keep)
        # Shielded, because one who stops waiting must not cancel it for the rest.
        return await asyncio.shield(asyncio.wrap_future(job.future))

    def prepare(self, problem: Problem, purpose: Hashable) -> None:
        """Solve ahead of need. As seats fill one by one, each plan replaces the last one still waiting."""
        pool = self._pool_for(problem)
        with self._lock, suppress(Refusal, Stopped):  # With no room now, it is solved when it is needed.
            if pool is self.quick or problem in self._under_way or problem in self._kept:
                return
            if (earlier := self._latest.get(purpose)) and earlier.asker is AHEAD:
                self.brief.withdraw(earlier)
                self.heavy.withdraw(earlier)
            self._start(pool, job := Job(SOLVE, (problem,), AHEAD), problem, keep=True)
            if problem in self._under_way:
                self._latest[purpose] = job

    def after(self, job: Job, key: Hashable, then: Callable[[Any], None]) -> None:
        """Hand on a quick job's answer, now if it is kept. If it is refused, nothing happens."""
        with self._lock, suppress(Refusal, Stopped):
            if key in self._kept:
                then(self._kept[key])
                return
            future = self._under_way[key].future if key in self._under_way else job.future
            if future is job.future:
                self._start(self.quick, job, key, keep=True)
            future.add_done_callback(lambda done: None if done.exception() else then(done.result()))

    def close(self) -> None:
        for pool in (self.quick, self.brief, self.heavy, self.study):
            pool.close()

    def _pool_for(self, problem: Problem) -> WorkerPool:
        return {"light": self.quick, "brief": self.brief, "heavy": self.heavy}[effort(problem)]

    def _start(self, pool: WorkerPool, job: Job, key: Hashable, *, keep: bool) -> None:
        pool.submit(job)
        self._under_way[key] = job
        job.future.add_done_callback(lambda _: self._finish(key, keep=keep))

    def _finish(self, key: Hashable, *, keep: bool) -> None:
        with self._lock:
            done = self._under_way.pop(key)
            self._latest = {purpose: job for purpose, job in self._latest.items() if job is not done}
            if keep and not done.future.cancelled() and not done.future.exception():
                self._kept[key] = done.future.result()
