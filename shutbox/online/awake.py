"""Keeps a laptop from going to sleep while a table is in use."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

logger = logging.getLogger(__name__)

CHECK_SECONDS = 2


@contextmanager
def awake_while(in_use: Callable[[], bool]) -> Iterator[None]:
    """From a thread: asking the desktop can block, and on Windows the request belongs to its thread."""
    stopping = Event()
    thread = Thread(target=_watch, args=[in_use, stopping], name="shutbox-awake", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(1)


def _watch(in_use: Callable[[], bool], stopping: Event) -> None:
    from wakepy import keep  # noqa: PLC0415 (a server that is not online has no use for it)

    while not stopping.wait(CHECK_SECONDS):
        if not in_use():
            continue
        with keep.running(on_fail="pass") as mode:
            if not mode.active:
                logger.warning(
                    "This computer cannot be kept awake from here. Turn its sleep off for the evening."
                )
                return
            logger.info("A table is in use, so this computer will stay awake. Keep its lid open.")
            while in_use() and not stopping.wait(CHECK_SECONDS):
                pass
        logger.info("No table is in use, so this computer may sleep.")
