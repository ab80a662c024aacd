"""Polls and commands, answered on the event loop.

They are as frequent as frames, and Django's routing, signals and middleware would cost more than they do.
Whatever is unusual or malformed goes on to Django, where the same routes explain it.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from io import BytesIO
from urllib.parse import parse_qsl

from asgiref.typing import ASGIReceiveCallable, ASGIReceiveEvent, ASGISendCallable, HTTPScope
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils.text import compress_string
from pydantic import TypeAdapter, ValidationError

from games.engine.errors import Refusal
from games.realtime.clients.polling import Poll
from games.web.api import common, play

ROUTE = re.compile(r"(?:GET /api/v1/tables/([^/]+)/updates)|(?:POST /api/v1/tables/([^/]+)/commands)")
ONE_PACKET = 1400

Application = Callable[[HTTPScope, ASGIReceiveCallable, ASGISendCallable], Awaitable[None]]

_POLL = TypeAdapter(Poll)


def answer_directly(django: Application) -> Application:
    async def application(scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        if not (route := ROUTE.fullmatch(f"{scope['method']} {scope['path']}")):
            return await django(scope, receive, send)
        first = await receive()
        if first["type"] == "http.request" and not first.get("more_body"):
            request = ASGIRequest(scope, BytesIO(first.get("body", b"")))
            if response := await _respond(request, route, receive):
                return await common.send_response(_compressed(request, response), send)
        unread = [first]

        async def receive_again() -> ASGIReceiveEvent:
            return unread.pop() if unread else await receive()

        return await django(scope, receive_again, send)

    return application


async def _respond(
    request: ASGIRequest, route: re.Match[str], receive: ASGIReceiveCallable
) -> HttpResponse | None:
    command = None
    try:
        request.get_host()
        if route[1]:
            asked = _POLL.validate_python(
                dict(parse_qsl(request.META["QUERY_STRING"], keep_blank_values=True))
            )
        else:
            command = play.AnyCommand.model_validate_json(request.body).root
    except (DisallowedHost, ValidationError, Refusal):  # Names and notes are refused as they are read.
        return None
    try:
        if command:
            return await play.carry_out(request, route[2], command)
        return await _unless_hung_up(play.news(request, route[1], asked), receive)
    except Refusal as refusal:
        return common.refuse_directly(request.scope, refusal, command.id if command else None)


async def _unless_hung_up(waiting: Awaitable[HttpResponse], receive: ASGIReceiveCallable) -> HttpResponse:
    async def watch() -> None:
        await receive()
        patience.reschedule(0)

    with suppress(TimeoutError):
        async with asyncio.timeout(None) as patience:
            watching = asyncio.create_task(watch())
            try:
                return await waiting
            finally:
                watching.cancel()
    return HttpResponse(status=204)


def _compressed(request: ASGIRequest, response: HttpResponse) -> HttpResponse:
    if len(response.content) > ONE_PACKET and _may_compress(request):
        response.content = compress_string(response.content, max_random_bytes=100)
        response["Content-Encoding"] = "gzip"
    return response


def _may_compress(request: ASGIRequest) -> bool:
    """As for pages: not where the compressed length could give a secret away."""
    safe = request.method == "GET" and request.META.get("HTTP_SEC_FETCH_SITE") != "cross-site"
    return safe and bool(re_accepts_gzip.search(request.META.get("HTTP_ACCEPT_ENCODING", "")))
