"""Daphne, set up for a room full of phones."""

import asyncio
import selectors
import sys
from contextlib import suppress

from twisted.internet.main import installReactor

from shutbox.server.reactor import Reactor
from shutbox.server.selector import BatchedSelector


def install_reactor() -> None:
    """Put Twisted on uvloop where there is one. Daphne picks a loop as it is imported, so this goes first."""
    loop: asyncio.AbstractEventLoop
    try:
        import uvloop  # noqa: PLC0415
    except ImportError:
        only_select = selectors.DefaultSelector is selectors.SelectSelector  # type: ignore[comparison-overlap]
        loop = asyncio.SelectorEventLoop(BatchedSelector() if only_select else None)
    else:
        loop = uvloop.new_event_loop()
    asyncio.set_event_loop(loop)
    installReactor(Reactor(loop))  # type: ignore[no-untyped-call]


def raise_open_file_limit() -> None:
    """Each phone is an open file, and at the limit new connections fail without a word."""
    if sys.platform != "win32":
        import resource  # noqa: PLC0415

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS reports no hard limit, but refuses more than 10,240.
        for wanted in (10_240, 1_048_576):
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            if allowed > soft >= 0:
                with suppress(ValueError, OSError):
                    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
