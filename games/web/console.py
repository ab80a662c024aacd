"""The link on the console under `serve --online`, by which the person at the laptop proves who they are.

A browser that has opened it may host. The hashes of such browsers' cookies are kept in the data folder, so
that their tables can be handed to the next one when the address, and with it every cookie, has changed.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

from django.conf import settings
from django.db.models import F
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from games import models
from games.engine.errors import Unauthorized
from games.engine.errors import gettext_noop as _
from games.engine.table.state import Table
from games.identity import codes, credentials, lookup, my_tables
from games.identity.credentials import Grant
from games.protocol.errors import UnknownTable
from games.storage import store
from games.web import requester

MOST_OFFERED = 12


@dataclass(slots=True)
class _Console:
    on_link_used: Callable[[], None]
    phones: set[str]
    secret: str = field(default_factory=credentials.new_secret, repr=False)
    lock: Lock = field(default_factory=Lock)


_console: _Console | None = None


def open_console(on_link_used: Callable[[], None]) -> None:
    global _console  # noqa: PLW0603 (a process has one console)
    _file().touch(0o600)
    _console = _Console(on_link_used, set(_file().read_text().split()))


def link() -> str:
    """The secret is in the fragment, which a browser sends to no proxy or log."""
    assert _console is not None
    return f"{settings.PUBLIC_URL}{reverse('console')}#link={_console.secret}"


def may_host(request: HttpRequest) -> bool:
    return not settings.HOST_BY_LINK or is_operator(requester.phone_digest(request))


def require_may_host(request: HttpRequest) -> None:
    if not may_host(request):
        raise Unauthorized(
            _("Only whoever runs this server can host on it. Ask them for their table’s link.")
        )


def is_operator(phone: str | None) -> bool:
    return _console is not None and phone in _console.phones


def take_link(secret: str, phone: str) -> None:
    """Make this browser the operator's, with every place that their other browsers have."""
    if _console is None:
        raise _spent()
    with _console.lock:
        if fresh := constant_time_compare(secret, _console.secret):
            with _file().open("a") as file:
                file.write(f"{phone}\n")
            _console.phones.add(phone)
            _console.secret = credentials.new_secret()
        phones = list(_console.phones)
    if fresh:
        _console.on_link_used()
    elif phone not in phones:
        raise _spent()
    held = models.Key.objects.filter(digest__in=phones, generation=F("player__generation"))
    credentials.add_keys(
        credentials.key_row(table_id, Grant(player, generation), phone)
        for table_id, player, generation in held.values_list("player__table", "player__ref", "generation")
    )


def other_tables(phone: str) -> list[Table]:
    """The latest at which this browser has no place. The operator may have opened them on their own Wi-Fi."""
    others = models.Table.objects.filter(solo=False).exclude(
        pk__in=lookup.players_with(phone).values("table")
    )
    loaded = (store.load(row.pk) for row in my_tables.by_use(others.only("pk"))[:MOST_OFFERED])
    return [stored.table for stored in loaded if stored]


def take_table(code: str, phone: str) -> None:
    """Give the operator's browser the owner's seat, as `shutbox table key` could. Other phones keep it."""
    if not is_operator(phone):
        raise _spent()
    found = store.by_code(codes.normalise(code))
    if not found or (stored := store.load(found[0])) is None or stored.table.owner is None:
        raise UnknownTable
    owner = stored.table.players[stored.table.owner]
    credentials.add_keys([credentials.key_row(found[0], Grant(owner.id, owner.generation), phone)])


def _spent() -> Unauthorized:
    return Unauthorized(
        _("That link has been used or is out of date. The server’s console shows the newest.")
    )


def _file() -> Path:
    return Path(settings.DATA_DIR, "console-browsers")
