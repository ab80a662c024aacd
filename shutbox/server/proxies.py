"""Who is really calling, and by which scheme."""

import ipaddress
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

Address = ipaddress.IPv4Address | ipaddress.IPv6Address


def resolve_caller(scope: dict[str, Any]) -> None:
    """Correct the scope's client and scheme, and drop the forwarding headers so that nothing trusts them."""
    secure = False
    peer = _parse(scope["client"][0])
    if peer is not None and _is_trusted(peer):
        peer = _first_outsider(_values(scope, b"x-forwarded-for"), peer)
        secure = _values(scope, b"x-forwarded-proto")[-1:] in (["https"], ["wss"])
    elif not settings.TRUSTED_PROXIES and settings.PUBLIC_URL.startswith("https:"):
        # We speak no TLS, so a proxy that nobody told us about has answered for the public name.
        secure = _values(scope, b"host") == [urlsplit(settings.PUBLIC_URL).netloc]
    if peer is not None:
        scope["client"] = [str(peer), scope["client"][1]]
    scope["scheme"] = ("http" if scope["type"] == "http" else "ws") + ("s" if secure else "")
    scope["headers"] = [
        (name, value)
        for name, value in scope["headers"]
        if name != b"forwarded" and not name.startswith(b"x-forwarded-")
    ]
    # Daphne would let any client choose the prefix of every link, through a header.
    scope["root_path"] = ""


def _first_outsider(hops: list[str], peer: Address) -> Address:
    """Each proxy appends its caller, so read from the right. Further left, a client wrote what it liked."""
    for hop in reversed(hops):
        address = _parse(hop)
        if address is None:
            break
        peer = address
        if not _is_trusted(address):
            break
    return peer


def _values(scope: dict[str, Any], header: bytes) -> list[str]:
    lines = (value.decode("latin-1").lower() for name, value in scope["headers"] if name == header)
    return [item.strip() for line in lines for item in line.split(",")]


def _parse(text: str) -> Address | None:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_trusted(address: Address) -> bool:
    return any(address in network for network in settings.TRUSTED_PROXIES)
