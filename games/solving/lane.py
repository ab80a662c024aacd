"""Bounded queues of solver work, and the few processes that serve them.

Each process has a thread here to wait on it, so nothing belongs to any one event loop.
"""

import logging
import threading
from collections import deque
from collections.abc import Hashable
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from games.engine.errors import Refusal
from games.solver.plans.problems import Unsolved
from games.solving.errors import Busy, Unavailable
from games.solving.process import Worker, WorkerDied

logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Job:
    task: str
    arguments: tuple[object, ...]
    asker: Hashable  # Usually a table.
    future: Future[Any] = field(default_factory=Future)


class Lane:
    """Askers take turns. Each has a queue of its own and one worker at most, so none can starve another."""

    def __init__(self, *, workers: int, niceness: int, askers: int, each: int, idle_s: float = 60) -> None:
        self._most_workers, self._niceness, self._idle_s = workers, niceness, idle_s
        self._most_askers, self._most_each = askers, each
        self._changed = threading.Condition()
        self._queues: dict[Hashable, deque[Job]] = {}  # In the order of their turns. None is empty.
        self._served: set[Hashable] = set()
        self._threads = 0
        self._workers: set[Worker] = set()
        self._closed = False

    def submit(self, job: Job) -> None:
        with self._changed:
            self._check_room(job.asker)
            self._queues.setdefault(job.asker, deque()).append(job)
            if self._threads < min(len(self._queues.keys() | self._served), self._most_workers):
                self._threads += 1
                threading.Thread(target=self._serve, name="solver", daemon=True).start()
            self._changed.notify()

    def hand_over(self, job: Job, asker: Hashable) -> None:
        """Move it to another's queue, unless it has begun."""
        with self._changed:
            self._check_room(asker)
            if self._remove(job):
                job.asker = asker
                self.submit(job)

    def withdraw(self, job: Job) -> None:
        """Cancel it, unless it has begun."""
        if self._remove(job):
            job.future.cancel()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            jobs, workers = list(chain(*self._queues.values())), list(self._workers)
            self._queues.clear()
            self._changed.notify_all()
        for worker in workers:
            worker.kill()
        for job in jobs:
            if job.future.set_running_or_notify_cancel():
                job.future.set_exception(Unavailable())

    def _check_room(self, asker: Hashable) -> None:
        if self._closed:
            raise Unavailable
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
                _deliver(job, *outcome)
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

    def _run(self, job: Job, worker: Worker | None) -> tuple[Worker | None, tuple[bool, Any]]:
        """A job whose worker dies gets one more try, on a new one."""
        failure: Exception = Unavailable()
        for _ in range(2):
            try:
                worker = worker or self._hire()
                return worker, worker.call(job.task, job.arguments)
            except Exception as error:  # Whatever it was, the pipes can no longer be trusted.
                self._retire(worker)
                worker, failure = None, Unavailable() if self._closed else error
        return None, (False, failure)

    def _hire(self) -> Worker:
        if not self._closed:
            worker = Worker(self._niceness)  # Outside the lock, which the event loop also takes.
            with self._changed:
                self._workers.add(worker)
            if not self._closed:
                return worker
            self._retire(worker)
        raise WorkerDied

    def _retire(self, worker: Worker | None) -> None:
        if worker:
            worker.close()
            with self._changed:
                self._workers.discard(worker)


def _deliver(job: Job, ok: bool, answer: Any) -> None:
    if ok:
        job.future.set_result(answer)
    elif isinstance(answer, Refusal | Unsolved):
        job.future.set_exception(answer)
    else:
        logger.error("The solver's task %s failed.", job.task, exc_info=answer)
        job.future.set_exception(Unavailable())
