"""The push services that may be called, and the key by which they know this site (RFC 8292).

A subscription's address comes from a client. Unchecked, it would have the server call anywhere (SSRF).
"""

import re
from base64 import urlsafe_b64encode
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac

BROWSERS_OWN = (
    "https://fcm.googleapis.com",  # Chrome, Samsung Internet and Opera
    "https://jmt17.google.com",  # Chromium
    "https://updates.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",  # Edge
)
# No user name, escape or backslash before the path, so every parser finds the same host.
_ENDPOINT = re.compile(r"(?P<origin>https?://[a-z0-9.-]+(?::\d{1,5})?)/[!-~]*")


class SiteKeys(NamedTuple):
    private_pem: bytes
    public_pem: bytes
    for_browsers: str  # Their `applicationServerKey`.


def is_on() -> bool:
    return settings.PUSH_SERVICES != ["off"]


def service_of(endpoint: str) -> str | None:
    """The allowed service that this address belongs to, if any."""
    if (found := _ENDPOINT.fullmatch(endpoint)) is None:
        return None
    allowed = settings.PUSH_SERVICES or BROWSERS_OWN
    return next((origin for origin in allowed if fnmatchcase(found["origin"], origin.rstrip("/"))), None)


def site_keys() -> SiteKeys:
    """Derived from the site's secret, so every server has the same pair and none is stored."""
    return _keys(settings.SECRET_KEY)


@lru_cache(maxsize=1)
def _keys(secret: str) -> SiteKeys:
    digest = salted_hmac("games.push.vapid", "", secret, algorithm="sha256").digest()
    # Of 255 bits, and so below the curve's order.
    private = ec.derive_private_key(int.from_bytes(digest) >> 1 | 1, ec.SECP256R1())
    point = private.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return SiteKeys(
        private.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()),
        private.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo),
        urlsafe_b64encode(point).rstrip(b"=").decode(),
    )
