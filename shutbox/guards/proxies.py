"""Who is really calling, and by which scheme."""

import ipaddress
import logging
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

logger = logging.getLogger(__name__)

Address = ipaddress.IPv4Address | ipaddress.IPv6Address

FORWARDING = (b"forwarded", b"x-forwarded-")
LONGEST_ADDRESS = 64


def resolve_caller(scope: dict[str, Any]) -> dict[str, Any]:
    """The scope with its true client and scheme, and no forwarding headers for anything else to trust."""
    secure, client = scope.get("scheme") in ("https", "wss"), scope.get("client")
    peer = _parse(client[0]) if client else None
    if peer is not None and _is_trusted(peer):
        peer = _first_outsider(
            _values(scope, (settings.CLIENT_IP_HEADER or "x-forwarded-for").encode()), peer
        )
        secure |= _says_https(scope)
    if settings.PUBLIC_URL.startswith("https:"):
        secure |= _came_by_public_url(scope)
    if unnamed_proxy := not (secure or settings.PUBLIC_URL) and _seems_behind_https(scope):
        _ask_for_settings()
    return scope | {
        "shutbox.links_by_https": unnamed_proxy,  # Anyone may say so, since only their own links change.
        "client": [str(peer), client[1]] if client and peer else client,
        "scheme": ("http" if scope["type"] == "http" else "ws") + ("s" if secure else ""),
        "headers": [pair for pair in scope["headers"] if not pair[0].startswith(FORWARDING)],
        "root_path": "",  # Daphne would let any client choose the prefix of every link, through a header.
    }


def _says_https(scope: dict[str, Any]) -> bool:
    return _values(scope, b"x-forwarded-proto")[-1:] in (["https"], ["wss"])


def _seems_behind_https(scope: dict[str, Any]) -> bool:
    """A proxy says so, or else a browser names this very host as an https origin."""
    hosts = _values(scope, b"host")
    return _says_https(scope) or (bool(hosts) and _values(scope, b"origin") == [f"https://{hosts[0]}"])


@cache  # Once is enough, and any stranger could cause it.
def _ask_for_settings() -> None:
    logger.warning(
        "A request came through an HTTPS proxy or tunnel that Shutbox was not told of. "
        "Set SHUTBOX_PUBLIC_URL to its address and SHUTBOX_TRUSTED_PROXIES to where it calls from. "
        "Until then cookies are not marked secure, and all its players share one set of limits."
    )


def _came_by_public_url(scope: dict[str, Any]) -> bool:
    """In doubt it did. That spares a stranger one redirect, and a silent proxy's guests an endless one."""
    if said := _values(scope, b"x-forwarded-proto"):
        return said[-1] in ("https", "wss")
    if not settings.TRUSTED_PROXIES and _values(scope, b"host") == [urlsplit(settings.PUBLIC_URL).netloc]:
        return True
    # Every browser asks to keep its connection alive, and no proxy passes that on.
    return "keep-alive" not in _values(scope, b"connection") or bool(_values(scope, b"x-forwarded-for"))


def _first_outsider(hops: list[str], peer: Address) -> Address:
    """Each proxy appends its caller, so read from the right. Further left, a client wrote what it liked."""
    for hop in reversed(hops):
        address = _parse(hop[:LONGEST_ADDRESS])
        if address is None:
            break
        peer = address
        if not _is_trusted(address):
            break
    return peer


def _values(scope: dict[str, Any], header: bytes) -> list[str]:
    lines = (value.decode("latin-1").lower() for name, value in scope["headers"] if name == header)
    return [item.strip() for line in lines for item in line.split(",")]


@lru_cache(maxsize=1024)
def _parse(text: str) -> Address | None:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_trusted(address: Address) -> bool:
    return any(address in network for network in settings.TRUSTED_PROXIES)
