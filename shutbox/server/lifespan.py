"""ASGI's lifespan events, which Daphne does not send."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

Message = dict[str, Any]


class Lifespan:
    def __init__(self, application: Callable[..., Coroutine[Any, Any, None]]) -> None:
        self._application = application
        self._events: asyncio.Queue[Message] = asyncio.Queue()
        self._answers: asyncio.Queue[Message] = asyncio.Queue()
        self._task: asyncio.Task[None] | None = None

    async def startup(self) -> None:
        scope = {"type": "lifespan", "asgi": {"version": "3.0"}}
        self._task = asyncio.create_task(self._application(scope, self._events.get, self._answers.put))
        self._task.add_done_callback(self._ended)
        await self._announce("startup")

    async def shutdown(self) -> None:
        if self._task and not self._task.done():
            await self._announce("shutdown")

    def _ended(self, task: asyncio.Task[None]) -> None:
        # Raising before it reads an event is how an application declines them.
        declined = task.cancelled() or not task.exception() or not self._events.empty()
        failure = {"type": "lifespan.failed", "message": "" if declined else repr(task.exception())}
        self._answers.put_nowait({"type": "lifespan.complete"} if declined else failure)

    async def _announce(self, event: str) -> None:
        self._events.put_nowait({"type": f"lifespan.{event}"})
        answer = await self._answers.get()
        if answer["type"].endswith(".failed"):
            raise RuntimeError(f"The application's {event} failed: {answer.get('message', '')}")
