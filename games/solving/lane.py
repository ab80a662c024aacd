"""A bounded queue of solver work, and the few processes that serve it.

Each process has a thread here to wait on it, so nothing belongs to any one event loop.
"""

import logging
import threading
from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass, field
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
    future: Future[Any] = field(default_factory=Future)


class Lane:
    """Urgent jobs go first. The others take one worker at most, which leaves the rest free."""

    def __init__(self, *, workers: int, niceness: int, waiting: int, idle_s: float = 60) -> None:
        self._most_workers, self._niceness, self._most_waiting, self._idle_s = (
            workers,
            niceness,
            waiting,
            idle_s,
        )
        self._changed = threading.Condition()
        self._urgent: deque[Job] = deque()
        self._patient: deque[Job] = deque()
        self._patient_running: Job | None = None
        self._threads = self._idle = 0
        self._workers: set[Worker] = set()
        self._closed = False

    def submit(self, job: Job, *, urgent: bool) -> None:
        with self._changed:
            queue = self._urgent if urgent else self._patient
            if self._closed:
                raise Unavailable
            if len(queue) >= self._most_waiting:
                raise Busy
            queue.append(job)
            self._wake()

    def hurry(self, job: Job) -> None:
        """Someone has begun to wait for it."""
        with self._changed:
            if job in self._patient:
                self.submit(job, urgent=True)
                self._patient.remove(job)

    def withdraw(self, job: Job) -> None:
        """Cancel it, unless it has begun or become urgent."""
        with self._changed:
            if job not in self._patient:
                return
            self._patient.remove(job)
        job.future.cancel()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            jobs, workers = [*self._urgent, *self._patient], list(self._workers)
            self._urgent.clear()
            self._patient.clear()
            self._changed.notify_all()
        for worker in workers:
            worker.kill()
        for job in jobs:
            if job.future.set_running_or_notify_cancel():
                job.future.set_exception(Unavailable())

    def _startable(self) -> int:
        return len(self._urgent) + (bool(self._patient) and self._patient_running is None)

    def _wake(self) -> None:
        if self._startable() > self._idle and self._threads < self._most_workers:
            self._threads += 1
            self._idle += 1
            threading.Thread(target=self._serve, name="solver", daemon=True).start()
        self._changed.notify()

    def _serve(self) -> None:
        worker: Worker | None = None
        while job := self._next():
            outcome: tuple[bool, Any] | None = None
            if job.future.set_running_or_notify_cancel():
                worker, outcome = self._run(job, worker)
            with self._changed:  # Free before the answer is out, so that a follow-up finds this worker.
                self._idle += 1
                if job is self._patient_running:
                    self._patient_running = None
                    self._changed.notify()
            if outcome:
                _deliver(job, *outcome)
        self._retire(worker)

    def _next(self) -> Job | None:
        with self._changed:
            self._changed.wait_for(lambda: self._closed or self._startable(), self._idle_s)
            self._idle -= 1
            if not self._startable():
                self._threads -= 1
                return None
            if self._urgent:
                return self._urgent.popleft()
            self._patient_running = self._patient.popleft()
            return self._patient_running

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
