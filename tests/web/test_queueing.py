"""Requests wait their turn before Django sees them."""

import asyncio
import json

from django.utils import translation

from games import limits
from games.web import queueing


def request(**headers):
    pairs = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    return {"type": "http", "method": "GET", "path": "/", "client": ["192.0.2.1", 0], "headers": pairs}


def test_a_slow_request_lets_the_next_one_in_and_gives_up_its_turn_only_once(monkeypatch):
    monkeypatch.setattr(queueing, "AT_ONCE", 1)
    monkeypatch.setattr(queueing, "TURN_SECONDS", 0.01)

    async def scene():
        entered, finish = asyncio.Queue(), asyncio.Event()

        async def django(scope, receive, send):
            entered.put_nowait(scope)
            await finish.wait()

        application = queueing.take_turns(django)
        slow = asyncio.gather(*(application(request(), None, None) for _ in range(2)))
        for _ in range(2):
            await entered.get()
        finish.set()
        await slow

        finish.clear()
        monkeypatch.setattr(queueing, "TURN_SECONDS", 60)
        later = asyncio.gather(*(application(request(), None, None) for _ in range(2)))
        await entered.get()
        assert entered.empty()
        finish.set()
        await later

    asyncio.run(asyncio.wait_for(scene(), 10))


def test_a_request_that_finds_no_room_is_refused_in_its_own_language(settings, monkeypatch):
    settings.RATE_LIMITS = True
    english = "Too much has come from this network at once. Try again in a moment."
    monkeypatch.setattr(limits, "OPEN_REQUESTS", limits.Capacity(0, english))
    sent = []

    async def send(message):
        sent.append(message)

    asyncio.run(queueing.take_turns(None)(request(accept_language="de"), None, send))
    with translation.override("de"):
        assert json.loads(sent[1]["body"])["message"] == translation.gettext(english) != english
