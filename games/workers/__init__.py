"""Worker processes: the one way to run work that is too long, too large or too risky for the server's own.

    FILES = WorkerPool(workers=2, seconds=60, megabytes=512)
    sheets = await FILES.run("games.imports.grids:read", data, asker=address)

A `Refusal` that the function raises is raised again here. Any other ending is a `WorkerFailed`.
"""

from games.workers.errors import Busy, Crashed, OutOfMemory, Stopped, TimedOut, WorkerFailed
from games.workers.pool import Job, WorkerPool

__all__ = ["Busy", "Crashed", "Job", "OutOfMemory", "Stopped", "TimedOut", "WorkerFailed", "WorkerPool"]
