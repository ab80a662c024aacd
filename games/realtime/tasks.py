"""Work that nobody waits for."""

import asyncio
import contextvars
import logging
from collections.abc import Coroutine
from typing import Any

logger = logging.getLogger(__name__)

_running: set[asyncio.Task[None]] = set()  # The loop keeps only weak references.


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    # A context of its own, so that it does not keep alive the request that happened to start it.
    task = asyncio.create_task(work, context=contextvars.Context())
    _running.add(task)
    task.add_done_callback(_finished)
    return task


def _finished(task: asyncio.Task[None]) -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()):
        logger.error("Background work failed.", exc_info=error)
