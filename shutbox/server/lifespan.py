"""ASGI's lifespan events, which Daphne does not send."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from asgiref.typing import ASGIReceiveEvent, ASGISendEvent


class Lifespan:
    def __init__(self, application: Callable[..., Coroutine[Any, Any, None]]) -> None:
        self._events: asyncio.Queue[ASGIReceiveEvent] = asyncio.Queue()
        self._answers: asyncio.Queue[ASGISendEvent] = asyncio.Queue()
        scope = {"type": "lifespan", "asgi": {"version": "3.0"}}
        self._life = asyncio.ensure_future(application(scope, self._events.get, self._answers.put))

    async def announce(self, event: ASGIReceiveEvent) -> None:
        """Wait until the application has dealt with it, and raise whatever that raised."""
        self._events.put_nowait(event)
        answer = asyncio.create_task(self._answers.get())
        await asyncio.wait([answer, self._life], return_when=asyncio.FIRST_COMPLETED)
        if self._life.done():
            self._life.result()
