"""Refusals as a reader gets them, in the active language."""

from collections.abc import Iterable
from typing import TypeAlias

from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request, gettext

from games.engine.errors import Refusal
from games.protocol.frames import ErrorFrame

Headers: TypeAlias = Iterable[tuple[bytes, bytes]]


def language_of(headers: Headers) -> str:
    """The language of a raw ASGI request, for responses that bypass Django's middleware."""
    sent = {name: value.decode("latin-1") for name, value in headers}
    request = HttpRequest()
    request.COOKIES = parse_cookie(sent.get(b"cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = sent.get(b"accept-language", "")
    return get_language_from_request(request)


def explain(refusal: Refusal) -> str:
    return refusal.said(gettext)


def error_frame(refusal: Refusal, command_id: str | None = None) -> ErrorFrame:
    return {"type": "error", "id": command_id, "code": refusal.code, "message": explain(refusal)}
