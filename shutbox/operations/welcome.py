"""What the server tells its host once it is ready: where to find it, and what has changed."""

import io
import ipaddress
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.db import connection

from games.models import Table
from games.web.address import http_url, lan_addresses, lan_url
from shutbox.operations.backups import schedule


def welcome(host: str, port: int, addresses: list[str] | None = None) -> str:
    """The start-up banner. `addresses`, if given, replace its lines about the local network."""
    if addresses is None:
        addresses = list(_addresses(host, port))
    elif settings.PUBLIC_URL:
        _moved_from(settings.PUBLIC_URL)
    lines = ["Shutbox is ready.\n", *addresses, "", *_where_data_is(), "Ctrl-C stops the server."]
    connection.close()
    # An adapter or a folder may have a name that the terminal cannot show.
    return "\n".join(lines).encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding)


def _addresses(host: str, port: int) -> Iterator[str]:
    everywhere = ipaddress.ip_address(host).is_unspecified
    yield f"  On this computer  {http_url('localhost' if everywhere else host, port)}"
    if url := settings.PUBLIC_URL or lan_url(host, port):
        yield f"  On phones         {url}\n"
        yield qr_code(url)
    elif everywhere:
        yield "  Phones cannot join yet: this computer is not on a network."
    else:
        yield "  Phones cannot join: --host keeps the server to this computer."
    if everywhere and not settings.PUBLIC_URL:
        yield from _other_addresses(url, port)
    if url and (before := _moved_from(url)):
        yield (
            f"\nThe address has changed from {before}, so phones will not know their tables.\n"
            "An owner comes back with their recovery key (`shutbox table key CODE` makes one),\n"
            'and everyone else with "That\'s me".'
        )


def _where_data_is() -> Iterator[str]:
    """Where the data and backups are.

    It names the folder: the SQLite file alone may lack the latest moves.
    """
    if connection.vendor == "postgresql":
        yield "Tables are kept in PostgreSQL."
    else:
        yield f"Tables are kept in the folder {Path(connection.settings_dict['NAME']).parent}."
    if not settings.BACKUP_EVERY_SECONDS:
        yield "Automatic backups are off, since SHUTBOX_BACKUP_EVERY is 0."
    elif made := schedule.last_made():
        yield f"Backups go to {settings.BACKUP_DIR}. The last was at {made:%Y-%m-%d %H:%M} UTC."
    else:
        yield f"Backups go to {settings.BACKUP_DIR}. There is none yet."


def qr_code(url: str) -> str:
    """A QR code as text, or "" if the terminal cannot show block characters."""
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
    """Record this address, and return the last start's if the host has changed: cookies go by host."""
    note, before = settings.DATA_DIR / "last-address", ""
    with suppress(OSError, ValueError):
        before = note.read_text()
    with suppress(OSError):  # A full disk must not keep the server from starting.
        note.write_text(url)
    moved = before and urlsplit(before).hostname != urlsplit(url).hostname and Table.objects.exists()
    return before if moved else None
