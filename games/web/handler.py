"""Django's ASGI handler, without a thread for each request.

A sync view and its middleware make one trip to `database.run_long`, where a rush waits in order. An async
view runs on the event loop, middleware and all, so it holds no thread while it waits for a worker or a table.
"""

from collections.abc import Awaitable, Callable
from typing import Any, cast

from asgiref.sync import ThreadSensitiveContext, iscoroutinefunction, sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.exception import convert_exception_to_response
from django.http import HttpRequest, HttpResponseBase
from django.urls import Resolver404, resolve
from django.utils.module_loading import import_string

from games import database, limits
from games.protocol.errors import RateLimited
from games.web.api import common

Respond = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

PROBES = ("/healthz", "/livez", "/metrics")
PROBES_AT_ONCE = 4  # Of each kind.
DOWNLOADS_AT_ONCE = 32  # To each address. One that is under way holds a compressor and a socket's buffer.


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._respond_on_the_loop = _async_chain()
        self._probes = limits.QueueForEach(PROBES_AT_ONCE)
        self._downloads = limits.QueueForEach(DOWNLOADS_AT_ONCE)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] in PROBES:  # A monitor must not wait behind a rush, so it has a thread of its own.
            async with self._probes[scope["path"]].turn(), ThreadSensitiveContext():
                await self.handle(scope, receive, send)
            return
        address = limits.address_of(scope)
        with limits.CONNECTIONS.counted(address):
            try:
                limits.CONNECTIONS.check(address)
                limits.REQUESTS.spend(address)
            except RateLimited as refusal:
                await common.send_response(common.refuse_directly(scope, refusal), send)
            else:
                await self.handle(scope, receive, send)

    async def run_get_response(self, request: Any) -> HttpResponseBase:
        address = limits.address_of(request.scope)
        if request.scope["path"] in PROBES:
            response = await sync_to_async(self.get_response)(request)
        elif _has_async_view(request):
            response = await self._respond_on_the_loop(request)
            response._resource_closers.append(request.close)  # type: ignore[attr-defined]
        else:
            response = await database.run_long(self.get_response, request, share=address)
        response.address = address  # type: ignore[attr-defined]
        return response

    async def send_response(self, response: Any, send: Any) -> None:
        if not response.streaming:
            return await super().send_response(response, send)
        async with self._downloads[response.address].turn():
            return await super().send_response(response, send)


def _has_async_view(request: HttpRequest) -> bool:
    try:
        request.resolver_match = resolve(request.path_info)
    except Resolver404:
        return False
    return iscoroutinefunction(request.resolver_match.func)


def _async_chain() -> Respond:
    """The middleware's hooks, called directly. Django would make a trip to a thread for each of twenty.

    So every middleware must be a `MiddlewareMixin`, whose hooks do not block for an async view.
    """

    async def call_view(request: HttpRequest) -> HttpResponseBase:
        assert request.resolver_match is not None
        view, args, kwargs = request.resolver_match
        if response := _first_answer(middleware, "process_view", request, view, args, kwargs):
            return response
        try:
            return cast(HttpResponseBase, await view(request, *args, **kwargs))
        except Exception as error:
            if response := _first_answer(middleware[::-1], "process_exception", request, error):
                return response
            raise

    middleware = [import_string(path)(call_view) for path in settings.MIDDLEWARE]
    chain = cast(Respond, convert_exception_to_response(call_view))
    for each in reversed(middleware):
        chain = cast(Respond, convert_exception_to_response(_around(each, chain)))
    return chain


def _around(middleware: Any, inner: Respond) -> Respond:
    async def respond(request: HttpRequest) -> HttpResponseBase:
        response = _first_answer([middleware], "process_request", request) or await inner(request)
        return _first_answer([middleware], "process_response", request, response) or response

    return respond


def _first_answer(middleware: list[Any], hook: str, *arguments: object) -> HttpResponseBase | None:
    answers = (getattr(each, hook)(*arguments) for each in middleware if hasattr(each, hook))
    return next((answer for answer in answers if answer is not None), None)
