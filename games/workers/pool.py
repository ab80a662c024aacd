"""A bounded queue of jobs, and the few processes that serve it.

Each process has a thread here to wait on it, so nothing belongs to any one event loop.
"""

import asyncio
import threading
from collections import deque
from collections.abc import Hashable
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from games.workers.errors import Busy, Crashed, Stopped, WorkerFailed
from games.workers.process import Worker


@dataclass(eq=False)
class Job:
    task: str  # "module:function"
    arguments: tuple[object, ...]
    asker: Hashable  # A table's id, or a visitor's address.
    future: Future[Any] = field(default_factory=Future)


class WorkerPool:
    """Askers take turns. Each has a queue of its own and one worker at most, so none can starve another.

    A job has `seconds` from when it starts, and its process `megabytes`. So many `askers` may wait, with
    `each` jobs apiece. Processes start when they are needed, and leave after `idle_s` without work.
    """

    def __init__(
        self,
        *,
        workers: int,
        seconds: float,
        megabytes: int,
        niceness: int = 10,
        askers: int = 64,
        each: int = 8,
        idle_s: float = 60,
    ) -> None:
        self._most_workers, self._niceness, self._idle_s = workers, niceness, idle_s
        self._seconds, self._megabytes = seconds, megabytes
        self._most_askers, self._most_each = askers, each
        self._changed = threading.Condition()
        self._queues: dict[Hashable, deque[Job]] = {}  # In the order of their turns. None is empty.
        self._served: set[Hashable] = set()
        self._threads = 0
        self._workers: set[Worker] = set()
        self._closed = False

    async def run(self, task: str, *arguments: object, asker: Hashable = None) -> Any:
        """Call "module:function" in a worker. The arguments and the answer must pickle."""
        self.submit(job := Job(task, arguments, asker))
        return await asyncio.wrap_future(job.future)

    def submit(self, job: Job) -> None:
        with self._changed:
            self._check_room(job.asker)
            self._queues.setdefault(job.asker, deque()).append(job)
            if self._threads < min(len(self._queues.keys() | self._served), self._most_workers):
                self._threads += 1
                threading.Thread(target=self._serve, name="shutbox-worker", daemon=True).start()
            self._changed.notify()

    def hand_over(self, job: Job, asker: Hashable) -> None:
        """Move a job to another asker's queue, unless it has begun."""
        with self._changed:
            self._check_room(asker)
            if self._remove(job):
                job.asker = asker
                self.submit(job)

    def withdraw(self, job: Job) -> None:
        """Cancel a job, unless it has begun."""
        if self._remove(job):
            job.future.cancel()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            jobs, workers = list(chain(*self._queues.values())), list(self._workers)
            self._queues.clear()
            self._changed.notify_all()
        for worker in workers:
            worker.kill(Stopped())
        for job in jobs:
            if job.future.set_running_or_notify_cancel():
                job.future.set_exception(Stopped())

    def _check_room(self, asker: Hashable) -> None:
        if self._closed:
            raise Stopped
        queue = self._queues.get(asker)
        if len(queue) >= self._most_each if queue else len(self._queues) >= self._most_askers:
            raise Busy

    def _remove(self, job: Job) -> bool:
        with self._changed:
            if job not in self._queues.get(job.asker, ()):
                return False
            self._queues[job.asker].remove(job)
            if not self._queues[job.asker]:
                del self._queues[job.asker]
            return True

    def _first_in_line(self) -> Job | None:
        return next((queue[0] for asker, queue in self._queues.items() if asker not in self._served), None)

    def _serve(self) -> None:
        worker: Worker | None = None
        while job := self._next():
            outcome: tuple[bool, Any] | None = None
            if job.future.set_running_or_notify_cancel():
                worker, outcome = self._run(job, worker)
            with self._changed:  # Free before the answer is out, so that a follow-up finds this worker.
                self._served.remove(job.asker)
                if job.asker in self._queues:
                    self._queues[job.asker] = self._queues.pop(job.asker)  # To the back of the line.
            if outcome:
                ok, answer = outcome
                (job.future.set_result if ok else job.future.set_exception)(answer)
        self._retire(worker)

    def _next(self) -> Job | None:
        with self._changed:
            self._changed.wait_for(lambda: self._closed or self._first_in_line(), self._idle_s)
            if job := self._first_in_line():
                self._remove(job)
                self._served.add(job.asker)
            else:
                self._threads -= 1
            return job

    def _run(
        self, job: Job, worker: Worker | None, retries: int = 1
    ) -> tuple[Worker | None, tuple[bool, Any]]:
        """A job whose process dies gets one more try on a new one, since the job may not be to blame."""
        try:
            worker = worker or self._hire()
            outcome = worker.call(job.task, job.arguments)
        except Exception as error:  # Whatever it was, the pipes can no longer be trusted.
            self._retire(worker)
            failure = error if isinstance(error, WorkerFailed) else Crashed(repr(error))
            if retries and isinstance(failure, Crashed):
                return self._run(job, None, retries - 1)
            return None, (False, failure)
        if worker.reusable:
            return worker, outcome
        self._retire(worker)
        return None, outcome

    def _hire(self) -> Worker:
        if not self._closed:
            # Outside the lock, which the event loop also takes.
            worker = Worker(self._niceness, self._seconds, self._megabytes)
            with self._changed:
                self._workers.add(worker)
            if not self._closed:
                return worker
            self._retire(worker)
        raise Stopped

    def _retire(self, worker: Worker | None) -> None:
        if worker:
            worker.close()
            with self._changed:
                self._workers.discard(worker)
