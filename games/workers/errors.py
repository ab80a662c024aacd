"""The ways in which a job can end without an answer."""

from games.engine.errors import gettext_noop as _
from games.protocol.errors import RateLimited


class Busy(RateLimited):
    """The pool's queue is full, so the job was not taken."""

    def __init__(self) -> None:
        super().__init__(_("The server is busy. Try again in a moment."))


class WorkerFailed(Exception):
    """Not a refusal: the caller knows what the job was, and so what to tell the person who asked."""


class TimedOut(WorkerFailed):
    """The job ran past its pool's time-out, and its worker was killed."""


class OutOfMemory(WorkerFailed):
    """The job passed its pool's memory cap, and its worker was killed."""


class Crashed(WorkerFailed):
    """The function raised something other than a refusal, or its process died. The text says which."""


class Stopped(WorkerFailed):
    """The pool was closed first."""
