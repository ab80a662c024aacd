"""Requests take turns by address. Each has a thread in Django, which shares the interpreter with play."""

import asyncio
from contextlib import ExitStack

from games import limits
from games.protocol.errors import RateLimited
from games.realtime.asgi import Application, Message, Receive, Send
from games.turnstile import Turnstile
from games.web.api import common

AT_ONCE = 3
# One that takes longer is waiting, for the solver or a slow phone, and lets the next one in.
TURN_SECONDS = 0.25
UNQUEUED = ("/healthz", "/livez", "/metrics")


def take_turns(django: Application) -> Application:
    turnstile = Turnstile(AT_ONCE)

    async def application(scope: Message, receive: Receive, send: Send) -> None:
        if scope["path"].startswith(UNQUEUED):
            return await django(scope, receive, send)
        address = limits.neighbourhood((scope.get("client") or [""])[0])
        with limits.OPEN_REQUESTS.counted(address), ExitStack() as turn:
            try:
                limits.OPEN_REQUESTS.check(address)
                limits.REQUESTS.spend(address)
            except RateLimited as refusal:
                return await common.send_response(common.refuse_directly(scope, refusal), send)
            await turnstile.enter(address)
            turn.callback(turnstile.leave)
            overdue = asyncio.get_running_loop().call_later(TURN_SECONDS, turn.close)
            turn.callback(overdue.cancel)
            return await django(scope, receive, send)

    return application
