"""The address that goes in a QR code: one that phones can reach."""

import ipaddress
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

# Bridges for containers and virtual machines, and VPN tunnels: a phone on the Wi-Fi is on none of them.
VIRTUAL = (
    *("docker", "br-", "veth", "virbr", "vbox", "vmnet", "lxc", "lxd", "cni", "podman"),
    *("hyper-v", "virtualbox", "vmware", "tun", "utun", "wg", "tailscale", "zt"),
)


def phone_url(request: HttpRequest) -> str | None:
    """The site's base URL for a phone, with no trailing slash, or None if no phone could connect."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    own = f"{request.scheme}://{request.get_host()}"
    if not _is_this_machine(urlsplit(own).hostname or ""):
        return own
    listener = getattr(request, "scope", {}).get("extensions", {}).get("shutbox.listener")
    return lan_url(listener["host"], listener["port"]) if listener else None


def lan_url(host: str, port: int) -> str | None:
    """How the local network reaches a server that listens on `host`."""
    address = ipaddress.ip_address(host)
    if address.is_loopback:
        return None
    reachable = lan_address() if address.is_unspecified else host
    return http_url(reachable, port) if reachable else None


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def lan_address() -> str | None:
    """This machine's likeliest IPv4 address on the Wi-Fi, read from its adapters without sending a packet."""
    found = [
        ipaddress.IPv4Address(entry.ip)
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.lower().startswith(VIRTUAL)
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    usable.sort(key=lambda address: (not address.is_private, not str(address).startswith("192.168.")))
    return str(usable[0]) if usable else None


def _is_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
