"""The address that goes in a QR code: one that phones can reach."""

import ipaddress
import re
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
import psutil
from django.conf import settings
from django.http import HttpRequest

# Adapters are told apart by their names on Linux and macOS, and by their descriptions on Windows.
# Containers, virtual machines and VPN tunnels: a phone on the Wi-Fi is on none of them.
VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vbox|vmnet|lx[cd]|cni|podman|u?tun|tap|ppp|ipsec|wg|zt)"
    r"|hyper-v|virtualbox|vmware|wireguard|wintun|tailscale|zerotier|vpn"
)
# Phones are on these only if this computer is their hotspot.
HOTSPOT = re.compile(r"^(bridge\d|ap\d|p2p)|wi-fi direct|hosted network")
WIRELESS = re.compile(r"^(wl|en0)|wi-?fi|wireless|wlan|802\.11")


class Address(NamedTuple):
    """They sort with the likeliest first."""

    virtual: bool
    hotspot: bool
    wired: bool
    public: bool
    unlike_a_home: bool
    ip: str
    adapter: str


def phone_url(request: HttpRequest) -> str | None:
    """The site's base URL for a phone, with no trailing slash, or None if no phone could connect."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    own = own_url(request)
    if not _is_this_machine(urlsplit(own).hostname or ""):
        return own
    listener = getattr(request, "scope", {}).get("extensions", {}).get("shutbox.listener")
    return lan_url(listener["host"], listener["port"]) if listener else None


def own_url(request: HttpRequest) -> str:
    """The site's base URL as this request's sender sees it."""
    https = getattr(request, "scope", {}).get("shutbox.links_by_https")
    return f"{'https' if https else request.scheme}://{request.get_host()}"


def lan_url(host: str, port: int) -> str | None:
    """How the local network reaches a server that listens on `host`."""
    address = ipaddress.ip_address(host)
    if address.is_loopback:
        return None
    if not address.is_unspecified:
        return http_url(host, port)
    return next((http_url(found.ip, port) for found in lan_addresses() if not found.virtual), None)


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def lan_addresses() -> list[Address]:
    """This machine's IPv4 addresses, read from its adapters without sending a packet."""
    unplugged = {name for name, link in psutil.net_if_stats().items() if not link.isup}
    found = []
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            if not isinstance(entry.ip, str) or entry.nice_name in unplugged:
                continue
            ip, name = ipaddress.IPv4Address(entry.ip), f"{adapter.nice_name} {entry.nice_name}".lower()
            if not (ip.is_loopback or ip.is_link_local):
                address = Address(
                    virtual=bool(VIRTUAL.search(name)) or entry.network_prefix == 32,  # Alone on its network.
                    hotspot=bool(HOTSPOT.search(name)),
                    wired=not WIRELESS.search(name),
                    public=not ip.is_private,
                    unlike_a_home=not entry.ip.startswith("192.168."),
                    ip=entry.ip,
                    adapter=entry.nice_name,
                )
                found.append(address)
    return sorted(found)


def _is_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
