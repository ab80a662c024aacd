"""The websocket: hello, then commands in and frames out."""

import asyncio
import logging
from typing import Any

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils import translation

from games import limits, metrics
from games.engine.errors import Refusal, TableFull, TableLocked
from games.engine.errors import gettext_noop as _
from games.identity import credentials
from games.protocol import commands as c
from games.protocol import frames
from games.protocol.errors import RateLimited, Unavailable, UnknownTable
from games.realtime.clients.handshake import Handshake
from games.realtime.clients.hub import Listener
from games.realtime.clients.outlets import AsgiOutlet, Close, Outlet
from games.realtime.registry import the_registry
from games.realtime.room import Room
from games.realtime.tasks import spawn
from games.refusals import error_frame
from games.storage.changes import now_ms
from games.tables import actions, commands
from games.tables.commands.moves import Hint

logger = logging.getLogger(__name__)

HELLO_SECONDS, HELLO_STEP_SECONDS = 10, 2

# A hello that fails for one of these reasons leaves nothing to stay for.
_CLOSE_AFTER_HELLO: dict[type[Refusal], Close] = {
    UnknownTable: Close.UNKNOWN_TABLE,
    TableLocked: Close.LOCKED,
    Unavailable: Close.UNAVAILABLE,
    RateLimited: Close.TOO_MUCH,
    TableFull: Close.TOO_MUCH,
}


class TableConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    _outlet: Outlet
    _place: tuple[Room, Listener] | None = None
    _hello_timer: asyncio.TimerHandle | None = None
    _greeting = _closed = False

    async def __call__(
        self, scope: dict[str, Any], receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        """Channels' own loop gives each socket a channel, and each message a task and a trip to a thread."""
        self.base_send = send
        self._handshake = Handshake.of(scope)
        self._outlet = scope.get("extensions", {}).get("shutbox.wire") or AsgiOutlet(send)
        metrics.SOCKETS.inc()
        try:
            with limits.CONNECTIONS.counted(self._handshake.address):
                while (message := await receive())["type"] != "websocket.disconnect":
                    if message["type"] == "websocket.connect":
                        await self.connect()
                    elif message["type"] == "websocket.receive" and not self._closed:
                        await self.receive(message.get("text"), message.get("bytes"))
        finally:
            metrics.SOCKETS.dec()
            self._stop_waiting()
            self._leave()

    async def connect(self) -> None:
        if self._handshake.foreign:
            self._closed = True
            await self.close()
            return
        await self.accept()
        try:
            limits.CONNECTIONS.check(self._handshake.address)
        except RateLimited as crowded:
            self._refuse(crowded)
            self._close(Close.TOO_MUCH)
        else:
            self._await_hello(HELLO_SECONDS)

    def _await_hello(self, seconds: float) -> None:
        """In steps, so that a stretch in which we were too busy to read is not held against the client."""
        if seconds > 0 or self._greeting:
            loop = asyncio.get_running_loop()
            self._hello_timer = loop.call_later(
                HELLO_STEP_SECONDS, self._await_hello, seconds - HELLO_STEP_SECONDS
            )
        else:
            self._close(Close.NO_HELLO)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        text = text_data or bytes_data or ""
        try:
            limits.SOCKET_FRAMES.spend(self._handshake.socket_id)
            limits.FRAMES.spend(self._handshake.address)
        except RateLimited as flood:
            self._refuse(flood)
            self._close(Close.TOO_MUCH)
            return
        try:
            frame = commands.read_frame(text)
        except Refusal as refusal:
            self._refuse(refusal, c.id_in(text))
            return
        if type(frame) is Hint:  # It may wait for the solver, and pings must not wait for that.
            spawn(self._answer(frame))
        else:
            await self._answer(frame)

    async def _answer(self, frame: commands.ClientFrame) -> None:
        try:
            await self._handle(frame)
        except Refusal as refusal:
            self._refuse(refusal, getattr(frame, "id", None))
            if isinstance(frame, c.Hello) and (code := _CLOSE_AFTER_HELLO.get(type(refusal))):
                self._close(code)
        except Exception:
            logger.exception("A %s frame failed.", type(frame).__name__)
            self._refuse(Unavailable(_("Something went wrong on the server.")), getattr(frame, "id", None))

    async def _handle(self, frame: commands.ClientFrame) -> None:
        if type(frame) is c.Hello:  # For pydantic's classes, `isinstance` is many times slower.
            self._greeting = True
            try:
                await self._hello(frame)
            finally:
                self._greeting = False
        elif type(frame) is c.Ping:
            self._outlet.send(frames.encode({"type": "pong", "now": now_ms()}))
            if self._place:
                self._place[0].autopilot.scheduler.heard(self._place[1].players)
        elif self._place is None:
            raise actions.no_place()
        else:
            room, listener = self._place
            if type(frame) is c.React:
                room.react(listener.caller.players(room.live.table), frame)
            else:
                self._outlet.send(
                    frames.encode(await room.perform(listener.caller, frame, self._handshake.address))
                )

    async def _hello(self, hello: c.Hello) -> None:
        handshake = self._handshake
        limits.REQUESTS.spend(handshake.address)
        digest = credentials.token_digest(hello.token) if hello.token else handshake.phone
        code = handshake.code
        if self._place and self._place[1].caller.players(self._place[0].live.table):
            code = self._place[0].live.table.code  # A player stays with the table if its code has changed.
        room, caller = await the_registry().enter(code, digest, handshake.address)
        players = caller.players(room.live.table)
        if hello.token and not players:
            raise actions.no_place()
        listener = Listener(
            self._outlet, caller, players, hello.chances, hello.patches, handshake.language, hello.moves
        )
        self._leave()
        room.admit(listener)
        self._place = room, listener
        self._stop_waiting()
        room.autopilot.scheduler.heard(players, afresh=True)
        for frame in room.feed.greeting(listener):
            self._outlet.send(frame)

    def _refuse(self, refusal: Refusal, command_id: str | None = None) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        with translation.override(self._handshake.language):
            self._outlet.send(frames.encode(error_frame(refusal, command_id)))

    def _close(self, code: Close) -> None:
        self._closed = True
        self._stop_waiting()
        self._outlet.close(code)
        self._leave()

    def _leave(self) -> None:
        if self._place:
            self._place[0].release(self._place[1])
            self._place = None

    def _stop_waiting(self) -> None:
        if self._hello_timer:
            self._hello_timer.cancel()
            self._hello_timer = None
