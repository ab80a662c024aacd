"""The ASGI applications for websockets and for the server's start and stop."""

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, Scope
from channels.routing import URLRouter
from django.urls import path, re_path

from games.realtime.clients.consumer import TableConsumer
from games.realtime.registry import the_registry
from games.workers import solving


async def no_such_socket(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    await receive()
    await send({"type": "websocket.close", "code": 1000, "reason": None})


async def lifespan(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    await receive()
    registry = the_registry()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    solving.close()
    await registry.close()
    await send({"type": "lifespan.shutdown.complete"})


websockets = URLRouter(
    [
        path("ws/v1/tables/<str:code>", TableConsumer.as_asgi()),
        re_path("", no_such_socket),  # type: ignore[arg-type]
    ]
)
