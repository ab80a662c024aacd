"""How large a body or a frame may be. `shutbox serve` applies the same limits before it reads either."""

import json
import re
from typing import Any

from games.realtime.asgi import Message, Receive, Send

MAX_BODY_BYTES = 64 * 1024
MAX_RESULTS_BYTES = 2 * 1024 * 1024
MAX_FRAME_BYTES = 16 * 1024
RESULTS = re.compile(r"POST /api/v1/tables/[^/]+/results")
LARGE_FRAME = json.dumps(
    {"type": "error", "id": None, "code": "too_large", "message": "A frame may be at most 16 KiB."}
)
CLOSE_TOO_LARGE = 4413  # Daphne does not let an application close with the standard 1009.


def body_limit(method: str, path: str) -> int:
    return MAX_RESULTS_BYTES if RESULTS.fullmatch(f"{method} {path}") else MAX_BODY_BYTES


def large_body(limit: int) -> bytes:
    message = f"A request's body may be at most {limit // 1024:,} KiB."
    return json.dumps({"type": "error", "code": "too_large", "message": message}).encode()


async def within_limits(application: Any, scope: Message, receive: Receive, send: Send) -> None:
    """Past a limit the client is told why, and to the application it has simply hung up."""
    is_http, size, refused = scope["type"] == "http", 0, False
    limit = body_limit(scope["method"], scope["path"]) if is_http else MAX_FRAME_BYTES

    async def receive_within_limit() -> Message:
        nonlocal size, refused
        message = await receive()
        payload = message.get("body") or message.get("bytes") or (message.get("text") or "").encode()
        size = len(payload) + (size if is_http else 0)
        if size <= limit:
            return message
        refused = True
        if is_http:
            headers = [(b"content-type", b"application/json")]
            await send({"type": "http.response.start", "status": 413, "headers": headers})
            await send({"type": "http.response.body", "body": large_body(limit)})
        else:
            await send({"type": "websocket.send", "text": LARGE_FRAME})
            await send({"type": "websocket.close", "code": CLOSE_TOO_LARGE})
        return {"type": f"{scope['type']}.disconnect", "code": CLOSE_TOO_LARGE}

    async def send_unless_refused(message: Message) -> None:
        if not refused:
            await send(message)

    await application(scope, receive_within_limit, send_unless_refused)
