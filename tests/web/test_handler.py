"""Requests wait their turn for a few threads, and one that waits for anything else holds none."""

import asyncio
import json
import threading
from types import SimpleNamespace

import pytest
from django.db import OperationalError
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path
from django.utils import translation

from games import database, limits
from games.web import handler
from shutbox import urls


class Site:
    def __init__(self, settings):
        self._settings = settings

    def serve(self, scene, **views):
        routes = [*(path(name, view) for name, view in views.items()), *urls.urlpatterns]
        self._settings.ROOT_URLCONF = type("Urls", (), {"urlpatterns": routes})
        self._application = handler.Handler()

        async def run():
            try:
                return await asyncio.wait_for(scene(), 60)
            finally:
                await database.close()

        return asyncio.run(run())

    async def get(self, route, address="192.0.2.1", **headers):
        pairs = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
        scope = {"type": "http", "method": "GET", "path": route, "client": [address, 0], "headers": pairs}
        inbox, sent = asyncio.Queue(), asyncio.Queue()
        inbox.put_nowait({"type": "http.request"})
        await self._application(scope | {"server": ["pub.test", 80]}, inbox.get, sent.put)
        start, *parts = [sent.get_nowait() for _ in range(sent.qsize())]
        body = b"".join(part.get("body", b"") for part in parts)
        return SimpleNamespace(status=start["status"], headers=dict(start["headers"]), body=body)


@pytest.fixture
def site(settings, transactional_db):
    return Site(settings)


async def until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.005)


def test_a_rush_is_served_in_order_on_a_few_threads_and_another_address_goes_between(site, monkeypatch):
    monkeypatch.setattr(database, "LONG_THREADS", 1)
    served, threads, go_on = [], set(), threading.Event()

    def page(request):
        go_on.wait(60)
        served.append(request.headers["Guest"])
        threads.add(threading.current_thread())
        return HttpResponse()

    async def scene():
        rush = [asyncio.create_task(site.get("/page", guest=str(number))) for number in range(50)]
        other = asyncio.create_task(site.get("/page", "192.0.2.2", guest="other"))
        await until(lambda: "192.0.2.2" in database._threads().long.queue._waiting)
        assert (await site.get("/livez")).status == 200
        go_on.set()
        await asyncio.gather(*rush, other)

    site.serve(scene, page=page)
    assert served == ["0", "1", "other", *map(str, range(2, 50))]
    assert len(threads) == 1


def test_async_views_that_wait_hold_no_thread_and_hold_up_no_page(site):
    waiting, go_on = [], asyncio.Event()

    async def slow(request):
        waiting.append(request)
        await go_on.wait()
        return HttpResponse()

    async def scene():
        before = threading.active_count()
        crowd = asyncio.gather(*(site.get("/slow") for _ in range(100)))
        await until(lambda: len(waiting) == 100)
        assert (await site.get("/page")).status == 200
        assert threading.active_count() - before <= 2
        go_on.set()
        assert {answer.status for answer in await crowd} == {200}

    site.serve(scene, slow=slow, page=lambda request: HttpResponse())


@pytest.mark.parametrize(("fault", "status"), [(None, 200), (OperationalError, 503), (ValueError, 500)])
def test_the_middleware_treats_async_and_sync_views_alike(site, fault, status):
    def plain(request):
        if fault:
            raise fault
        return HttpResponse(translation.get_language())

    async def awaited(request):
        return plain(request)

    async def scene():
        return [await site.get(route, accept_language="de") for route in ("/plain", "/awaited")]

    first, second = site.serve(scene, plain=plain, awaited=awaited)
    assert (first.status, second.status) == (status, status)
    assert first.headers.keys() == second.headers.keys() >= {b"Content-Security-Policy", b"X-Frame-Options"}
    assert first.headers[b"Content-Language"] == second.headers[b"Content-Language"] == b"de"
    assert fault or first.body == second.body == b"de"


def test_downloads_past_an_addresses_share_wait_and_are_not_refused(site, monkeypatch):
    monkeypatch.setattr(handler, "DOWNLOADS_AT_ONCE", 2)
    begun, go_on = [], asyncio.Event()

    async def download(request):
        async def chunks():
            begun.append(request.META["REMOTE_ADDR"])
            await go_on.wait()
            yield b"all of it"

        return StreamingHttpResponse(chunks())

    async def scene():
        addresses = ["192.0.2.1"] * 5 + ["192.0.2.2"]
        answers = asyncio.gather(*(site.get("/download", address) for address in addresses))
        await until(lambda: "192.0.2.2" in begun)
        assert begun.count("192.0.2.1") == 2
        go_on.set()
        assert {answer.body for answer in await answers} == {b"all of it"}

    site.serve(scene, download=download)


def test_a_request_that_finds_no_room_is_refused_in_its_own_language(site, settings, monkeypatch):
    settings.RATE_LIMITS = True
    english = "Too much has come from this network at once. Try again in a moment."
    monkeypatch.setattr(limits, "CONNECTIONS", limits.Capacity(0, english))
    answer = site.serve(lambda: site.get("/", accept_language="de"))
    with translation.override("de"):
        assert json.loads(answer.body)["message"] == translation.gettext(english) != english
