"""How large a body or a frame may be. `shutbox serve` applies the same limits before it reads either."""

import json
import re
from typing import Any

from asgiref.typing import ASGIReceiveCallable, ASGIReceiveEvent, ASGISendCallable, ASGISendEvent
from django.utils import translation
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from games.refusals import Headers, language_of

MAX_BODY_BYTES = 64 * 1024
MAX_RESULTS_BYTES = 2 * 1024 * 1024
MAX_FRAME_BYTES = 16 * 1024
RESULTS = re.compile(r"POST /api/v1/tables/[^/]+/results")
CLOSE_TOO_LARGE = 4413  # Daphne does not let an application close with the standard 1009.


def body_limit(method: str, path: str) -> int:
    return MAX_RESULTS_BYTES if RESULTS.fullmatch(f"{method} {path}") else MAX_BODY_BYTES


def large_body(limit: int, headers: Headers) -> bytes:
    with translation.override(language_of(headers)):
        most = number_format(limit // 1024, force_grouping=True)
        message = _("A request's body may be at most %(most)s KiB.") % {"most": most}
    return json.dumps({"type": "error", "code": "too_large", "message": message}).encode()


def large_frame(headers: Headers) -> str:
    with translation.override(language_of(headers)):
        message = _("A frame may be at most %(most)s KiB.") % {"most": MAX_FRAME_BYTES // 1024}
    return json.dumps({"type": "error", "id": None, "code": "too_large", "message": message})


async def within_limits(
    application: Any, scope: dict[str, Any], receive: ASGIReceiveCallable, send: ASGISendCallable
) -> None:
    """Run the application with size limits.

    Past one, the client is told why and the app sees a disconnect.
    """
    is_http, size, refused = scope["type"] == "http", 0, False
    limit = body_limit(scope["method"], scope["path"]) if is_http else MAX_FRAME_BYTES

    async def receive_within_limit() -> ASGIReceiveEvent:
        nonlocal size, refused
        message = await receive()
        if message["type"] == "http.request":
            size += len(message.get("body", b""))
        elif message["type"] == "websocket.receive":
            size = len(message.get("bytes") or (message.get("text") or "").encode())
        if size <= limit:
            return message
        refused = True
        if is_http:
            headers, body = [(b"content-type", b"application/json")], large_body(limit, scope["headers"])
            await send({"type": "http.response.start", "status": 413, "headers": headers, "trailers": False})
            await send({"type": "http.response.body", "body": body, "more_body": False})
            return {"type": "http.disconnect"}
        await send({"type": "websocket.send", "text": large_frame(scope["headers"]), "bytes": None})
        await send({"type": "websocket.close", "code": CLOSE_TOO_LARGE, "reason": None})
        return {"type": "websocket.disconnect", "code": CLOSE_TOO_LARGE, "reason": None}

    async def send_unless_refused(message: ASGISendEvent) -> None:
        if not refused:
            await send(message)

    await application(scope, receive_within_limit, send_unless_refused)
