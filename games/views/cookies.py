"""The cookie by which a phone is known."""

from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import patch_cache_control

from games.services import keys

# The longest that browsers allow. Set by the server, since Safari drops what scripts store after a week.
LIFE_SECONDS = 400 * 24 * 3600


def give_cookie(request: HttpRequest, response: HttpResponseBase, secret: str) -> None:
    response.set_cookie(
        keys.PHONE_COOKIE, secret, LIFE_SECONDS, secure=request.is_secure(), httponly=True, samesite="Lax"
    )
    patch_cache_control(response, private=True)


def phone_digest(request: HttpRequest) -> str | None:
    return keys.phone_digest(secret) if (secret := keys.phone_secret(request)) else None
