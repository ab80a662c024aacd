"""What the server tells its host once it is ready: where to find it, and what has changed."""

import io
import ipaddress
import sys
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.db import connection

from games.models import Table
from games.web.address import http_url, lan_addresses, lan_url


def welcome(host: str, port: int) -> str:
    everywhere = ipaddress.ip_address(host).is_unspecified
    lines = [
        "Shutbox is ready.\n",
        f"  On this computer  {http_url('localhost' if everywhere else host, port)}",
    ]
    if url := settings.PUBLIC_URL or lan_url(host, port):
        lines += [f"  On phones         {url}\n", _qr_code(url)]
    elif everywhere:
        lines.append("  Phones cannot join yet: this computer is not on a network.")
    else:
        lines.append("  Phones cannot join: --host keeps the server to this computer.")
    if everywhere and not settings.PUBLIC_URL:
        lines += _other_addresses(url, port)
    if url and (before := _moved_from(url)):
        lines.append(
            f"\nThe address has changed from {before}, so phones will not know their tables.\n"
            "An owner comes back with their recovery key (`shutbox table key CODE` makes one),\n"
            'and everyone else with "That\'s me".'
        )
    store = "PostgreSQL" if connection.vendor == "postgresql" else connection.settings_dict["NAME"]
    lines.append(f"\nTables are kept in {store}. Ctrl-C stops the server.")
    # An adapter or a folder may have a name that the terminal cannot show.
    return "\n".join(lines).encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding)


def _qr_code(url: str) -> str:
    """A terminal without block characters still gets the address."""
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    with suppress(UnicodeEncodeError):
        return drawing.getvalue().rstrip("\n").encode(sys.stdout.encoding).decode(sys.stdout.encoding)
    return ""


def _other_addresses(chosen: str | None, port: int) -> Iterator[str]:
    if others := [found for found in lan_addresses() if http_url(found.ip, port) != chosen]:
        yield "\nIf the phones are on another of this computer's networks, open it there instead:"
        yield from (f"  {http_url(found.ip, port):28}{found.adapter}" for found in others)


def _moved_from(url: str) -> str | None:
    """The address at the last start, if phones hold cookies for it. A cookie goes by host, not by port."""
    note, before = settings.DATA_DIR / "last-address", ""
    with suppress(OSError, ValueError):
        before = note.read_text()
    with suppress(OSError):  # A full disk must not keep the server from starting.
        note.write_text(url)
    moved = before and urlsplit(before).hostname != urlsplit(url).hostname and Table.objects.exists()
    connection.close()
    return before if moved else None
