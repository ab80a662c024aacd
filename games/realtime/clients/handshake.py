"""What a websocket's opening request tells us. Only this is kept for the life of the socket."""

from dataclasses import dataclass
from itertools import count
from typing import Any, Self

from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request

from games import limits
from games.identity import credentials
from games.realtime.origins import is_ours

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
        request = HttpRequest()
        request.COOKIES = parse_cookie(headers.get("cookie", ""))
        request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
        cookie = credentials.phone_secret(request.COOKIES)
        return cls(
            socket_id=next(_socket_ids),
            code=scope["url_route"]["kwargs"]["code"],
            address=limits.neighbourhood((scope.get("client") or [""])[0]),
            language=get_language_from_request(request),
            foreign=origin is not None and not ours,
            phone=credentials.phone_digest(cookie) if ours and cookie else None,
        )
