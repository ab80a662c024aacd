"""The server's life: listening, a task for each connection, and a clean stop."""

import asyncio
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import daphne.server
from daphne.ws_protocol import WebSocketFactory
from prometheus_client import Counter, Histogram
from twisted.internet import tcp
from twisted.logger import LogLevel, STDLibLogObserver, globalLogBeginner

from games.engine.errors import Refusal
from games.realtime.registry import the_registry
from shutbox.guards.proxies import resolve_caller
from shutbox.guards.sizes import MAX_FRAME_BYTES
from shutbox.server.collector import Collector
from shutbox.server.http import Factory, Request
from shutbox.server.lifespan import Lifespan
from shutbox.server.reactor import share_since
from shutbox.server.websocket import CHECK_SECONDS, Socket

logger = logging.getLogger("shutbox.server")
reactor = daphne.server.reactor

BACKLOG = 4096  # Twisted's 50 would turn phones away when a whole room reconnects.
CHECKS_AT_ONCE = 200
MAX_UNREAD_IN_ALL = 64 * 1024 * 1024
SWITCH_SECONDS = 0.0002
STOP_WITHIN_SECONDS = 3
GONE_WITHIN_SECONDS = 8  # Docker kills after 10.
SERVICE_RESTART = 1012

REQUESTS = Counter("shutbox_http_requests", "HTTP requests answered.", ["status"])
REQUEST_SECONDS = Histogram("shutbox_http_request_seconds", "Time taken to answer an HTTP request.")


class Acceptor(tcp.Port):
    """A crowd that arrives together waits in the backlog, where it costs nothing, and play goes on."""

    goes_first = True
    accepted_at = 0.0

    def doRead(self) -> None:
        self.numberAccepts, self.accepted_at = share_since(self.accepted_at), time.monotonic()
        super().doRead()  # type: ignore[no-untyped-call]


class Server(daphne.server.Server):  # type: ignore[misc]
    def __init__(self, application: Any, host: str, port: int) -> None:
        super().__init__(application, endpoints=[(host, port)], server_name="shutbox")
        self.connections: dict[Any, dict[str, Any]] = {}
        self.loop: asyncio.AbstractEventLoop = reactor._asyncioEventloop
        self.stopping: asyncio.Task[None] | None = None
        self.ws_factory = self._websocket_factory()
        self.listener = Acceptor(port, Factory(self), BACKLOG, host, reactor)
        self.listener.startListening()
        self.lifespan = Lifespan(application)
        self.address = {"host": host, "port": self.listener.getHost().port}  # type: ignore[no-untyped-call]

    def _websocket_factory(self) -> Any:
        factory = WebSocketFactory(self, server=self.server_name)
        factory.protocol = Socket
        factory.setProtocolOptions(
            allowNullOrigin=True,  # The consumer checks origins; it knows whether a cookie is in use.
            openHandshakeTimeout=0,  # Twisted has read the whole request by then, so any delay is ours.
            closeHandshakeTimeout=STOP_WITHIN_SECONDS,
            failByDrop=False,
            maxFramePayloadSize=MAX_FRAME_BYTES,
            maxMessagePayloadSize=MAX_FRAME_BYTES,
        )
        return factory

    def serve(self, ready: Callable[[], None]) -> None:
        """Run until Ctrl-C, SIGTERM or a closed terminal."""
        observer: Any = _log_twisted_failure
        globalLogBeginner.beginLoggingTo([observer], redirectStandardIO=False, discardBuffer=True)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._signalled)
        hang_up = signal.Signals["SIGBREAK" if sys.platform == "win32" else "SIGHUP"]
        if signal.getsignal(hang_up) != signal.SIG_IGN:  # `nohup` asks that it be ignored.
            on_terminal = [stream for stream in (1, 2) if os.isatty(stream)]
            signal.signal(hang_up, lambda *_: self._hung_up(on_terminal))
        self.collector = Collector()  # Before the loop first turns, when requests may already be waiting.
        self.loop.run_until_complete(self.lifespan.announce({"type": "lifespan.startup"}))
        # The loop gives up the interpreter at each system call, and would wait 5 ms to have it back.
        sys.setswitchinterval(SWITCH_SECONDS)
        reactor.storing = lambda: the_registry().writer.busy
        self.checking = self.loop.create_task(self._keep_checking())
        reactor.callWhenRunning(self.loop.call_soon, ready)
        reactor.run(installSignalHandlers=False)
        self.loop.run_until_complete(_cancel_the_rest())

    def _hung_up(self, on_terminal: list[int]) -> None:
        for stream in on_terminal:  # Writing to a terminal that has closed would raise.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        self._signalled()

    def _signalled(self, *_: object) -> None:
        last_resort = threading.Timer(GONE_WITHIN_SECONDS, _leave_now)
        last_resort.daemon = True
        last_resort.start()
        self.loop.call_soon_threadsafe(self.stop)

    def stop(self) -> None:
        self.stopping = self.stopping or self.loop.create_task(self._wind_down())

    async def _wind_down(self) -> None:
        """Let requests finish, and tell the phones to come back rather than leave them to time out."""
        self.listener.stopListening()  # type: ignore[no-untyped-call]
        for protocol in list(self.connections):
            if isinstance(protocol, Socket):
                protocol.wire.close(SERVICE_RESTART)
        try:
            if tasks := [details["task"] for details in self.connections.values() if "task" in details]:
                await asyncio.wait(tasks, timeout=STOP_WITHIN_SECONDS)
            await asyncio.wait_for(self.lifespan.announce({"type": "lifespan.shutdown"}), STOP_WITHIN_SECONDS)
        except TimeoutError:
            logger.warning("Stopping without waiting any longer for the database.")
        except Exception:
            logger.exception("The application did not stop in good order.")
        finally:
            reactor.stop()

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if logger.isEnabledFor(logging.DEBUG):  # The access log names the caller, not its proxy.
            protocol.client_addr = resolve_caller(scope)["client"]
        scope["extensions"] = {"shutbox.listener": self.address}
        if isinstance(protocol, Socket):
            scope["extensions"]["shutbox.wire"] = protocol.wire
        queue = super().create_application(protocol, scope)
        details = self.connections[protocol]
        details["task"] = details.pop("application_instance")
        details["task"].add_done_callback(partial(self._task_ended, protocol))
        return queue

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.drained()

    async def _keep_checking(self) -> None:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            requests = (each for each in self.connections if isinstance(each, Request))
            self.collector.look(sum(not each.path.endswith(b"/updates") for each in requests))  # Polls stay.
            behind = []
            sockets = [each for each in self.connections if isinstance(each, Socket)]
            for count, socket in enumerate(sockets, 1):
                socket.check_timeouts()
                if socket.unread:
                    behind.append(socket)
                if count % CHECKS_AT_ONCE == 0:
                    await asyncio.sleep(0)
            unread = 0
            for socket in sorted(behind, key=lambda socket: socket.unread):
                if (unread := unread + socket.unread) > MAX_UNREAD_IN_ALL:
                    socket.cut_off()

    # Daphne finds ended connections by walking all of them each second. These two are told instead,
    # so that idle sockets cost nothing.

    def protocol_disconnected(self, protocol: Any) -> None:
        details = self.connections.pop(protocol, {})
        if (task := details.get("task")) and not task.done():
            overdue = self.loop.call_later(self.application_close_timeout, task.cancel)
            task.add_done_callback(lambda _: overdue.cancel())

    def _task_ended(self, protocol: Any, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            if not isinstance(error, Refusal):  # As when the database goes during a download.
                logger.error("A connection failed.", exc_info=error)
            if protocol in self.connections:
                protocol.handle_exception(error)

    def log_action(self, protocol: str, action: str, details: dict[str, Any]) -> None:
        if protocol == "http":
            self.collector.request_answered()
            REQUESTS.labels(details["status"]).inc()
            REQUEST_SECONDS.observe(details["time_taken"])
            action = f"{details['method']} {details['status']} {details['time_taken'] * 1000:.0f} ms"
        logger.debug("%s %s %s %s", details["client"], protocol, details["path"].partition("?")[0], action)


def _leave_now() -> None:
    """Python would wait for every thread. Whatever was acknowledged is stored, so nothing needs them."""
    logger.warning("Stopped with work unfinished, none of it acknowledged.")
    os._exit(0)


def _log_twisted_failure(event: Any) -> None:
    """Daphne throws Twisted's log away. Its chatter can go, but not its failures."""
    if event.get("log_level") in (LogLevel.error, LogLevel.critical):
        STDLibLogObserver("twisted")(event)


async def _cancel_the_rest() -> None:
    if tasks := asyncio.all_tasks() - {asyncio.current_task()}:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=STOP_WITHIN_SECONDS)
