"""What every route needs: who is asking, and answers in the contract's shape."""

from collections.abc import Mapping
from typing import Any

from asgiref.typing import ASGISendCallable
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from pydantic_core import to_json

from games import metrics, models
from games.engine.errors import Refusal
from games.identity import credentials, lookup
from games.realtime.origins import is_ours
from games.refusals import error_frame, language_of
from games.web import requester

STATUSES = {
    "invalid": 400,
    "unauthorized": 401,
    "not_host": 403,
    "locked": 403,
    "unknown_table": 404,
    "not_found": 404,
    "too_large": 413,
    "rate_limited": 429,
    "unavailable": 503,
}
CONFLICT = 409
_SAFETY_HEADERS = (
    (b"X-Content-Type-Options", b"nosniff"),
    (b"Content-Security-Policy", b"default-src 'none'; frame-ancestors 'none'"),
)


def answer(body: object, status: int = 200) -> HttpResponse:
    return raw_answer(to_json(body), status)


def raw_answer(body: bytes, status: int = 200) -> HttpResponse:
    return HttpResponse(body, "application/json", status, headers={"Cache-Control": "no-store"})


def refuse(refusal: Refusal, command_id: str | None = None) -> HttpResponse:
    metrics.REFUSALS.labels(refusal.code).inc()
    response = answer(error_frame(refusal, command_id), STATUSES.get(refusal.code, CONFLICT))
    if refusal.code in ("rate_limited", "unavailable"):
        response["Retry-After"] = "2"
    return response


def refuse_directly(
    scope: Mapping[str, Any], refusal: Refusal, command_id: str | None = None
) -> HttpResponse:
    """Like `refuse`, for a request whose language Django's middleware has not set."""
    with translation.override(language_of(scope["headers"])):
        return refuse(refusal, command_id)


async def send_response(response: HttpResponse, send: ASGISendCallable) -> None:
    """Send a response straight over ASGI, with the security headers that the middleware would add."""
    body, headers = response.content, [(name.encode(), value.encode()) for name, value in response.items()]
    headers += [(b"Content-Length", b"%d" % len(body)), *_SAFETY_HEADERS]
    status = response.status_code
    await send({"type": "http.response.start", "status": status, "headers": headers, "trailers": False})
    await send({"type": "http.response.body", "body": body, "more_body": False})


def from_our_page(request: HttpRequest) -> bool:
    """The CSRF check. Browsers always name the origin of a POST, and no script can forge it."""
    origin = request.META.get("HTTP_ORIGIN")
    if origin is None:
        return request.method in ("GET", "HEAD")
    return is_ours(origin, request.META.get("HTTP_HOST", ""))


def token(request: HttpRequest) -> str | None:
    scheme, _space, given = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    return given.strip() if scheme.lower() == "bearer" else None


def cookie(request: HttpRequest) -> str | None:
    return credentials.phone_secret(request.COOKIES) if from_our_page(request) else None


def digest(request: HttpRequest) -> str | None:
    """The caller's key digest: of the bearer token, or else of the phone's cookie."""
    if bearer := token(request):
        return credentials.token_digest(bearer)
    return credentials.phone_digest(phone) if (phone := cookie(request)) else None


def find_table(request: HttpRequest, code: str) -> models.Table:
    """The table with this code. Raises a `Refusal` unless the caller may read it."""
    return lookup.readable(code, digest(request), requester.address(request)).row
