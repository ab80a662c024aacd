"""What a websocket's opening request tells us. Only this is kept for the life of the socket."""

from dataclasses import dataclass
from itertools import count
from typing import Any, Self

from django.http import parse_cookie

from games import limits
from games.identity import credentials
from games.realtime.origins import is_ours
from games.refusals import language_of

_socket_ids = count()


@dataclass(frozen=True, slots=True)
class Handshake:
    socket_id: int
    code: str
    address: str
    language: str
    foreign: bool  # Opened by another site's page.
    phone: str | None  # The digest of its cookie, which counts only from our own pages.

    @classmethod
    def of(cls, scope: dict[str, Any]) -> Self:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        origin = headers.get("origin")
        ours = origin is not None and is_ours(origin, headers.get("host", ""))
        cookie = credentials.phone_secret(parse_cookie(headers.get("cookie", "")))
        return cls(
            socket_id=next(_socket_ids),
            code=scope["url_route"]["kwargs"]["code"],
            address=limits.address_of(scope),
            language=language_of(scope["headers"]),
            foreign=origin is not None and not ours,
            phone=credentials.phone_digest(cookie) if ours and cookie else None,
        )
