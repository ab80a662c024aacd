"""Who a request is from: the cookie by which a phone is known, and its address."""

from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import patch_cache_control

from games import limits
from games.identity import credentials

# The longest that browsers allow. Set by the server, since Safari drops what scripts store after a week.
LIFE_DAYS = 400
LIFE_SECONDS = LIFE_DAYS * 24 * 3600


def give_cookie(request: HttpRequest, response: HttpResponseBase, secret: str) -> None:
    response.set_cookie(
        credentials.PHONE_COOKIE,
        secret,
        LIFE_SECONDS,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    patch_cache_control(response, private=True)


def phone_digest(request: HttpRequest) -> str | None:
    return credentials.phone_digest(secret) if (secret := credentials.phone_secret(request.COOKIES)) else None


def address(request: HttpRequest) -> str:
    """The client's address, as rate limits count it."""
    return limits.neighbourhood(request.META.get("REMOTE_ADDR", ""))
