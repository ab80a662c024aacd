"""Signed passes: to move a seat, to collect one that was asked for, and for a big screen. None is stored."""

import time
from typing import Any

from django.core import signing

from games.engine.errors import Unauthorized
from games.engine.errors import gettext_noop as _
from games.engine.table.player import Player
from games.engine.table.state import Table
from games.identity.credentials import Grant

HOST_PASS_SECONDS = 15 * 60
SCREEN_PASS_SECONDS = 24 * 3600

# Signing salts, so that one kind of pass cannot be used as another.
_SEAT, _TICKET, _SCREEN = "games.seat-pass", "games.ticket", "games.screen-pass"


def seat_pass(table_id: str, table: Table, player: Player, *, own: bool) -> str:
    """A pass that moves a seat. It is single-use, since claiming it raises the player's generation."""
    terms = [None] if own else [int(time.time()) + HOST_PASS_SECONDS, table.access.owners]
    return _sign(_SEAT, table_id, player.id, player.generation, *terms)


def read_seat_pass(table_id: str, table: Table, text: str) -> Grant:
    issued_at, *fields = _read(_SEAT, text)
    if issued_at != table_id:
        raise Unauthorized(_("That link is not for a seat at this table."))
    player, generation, expires, *owners = fields
    lapsed = (expires and expires < time.time()) or owners not in ([], [table.access.owners])
    if lapsed or table.holder(player, generation) != player:
        raise Unauthorized(_("That link has been used or has expired. Ask the host for a new one."))
    return Grant(player, generation)


def ticket(table_id: str, ask: int) -> str:
    """A ticket that proves which phone made a request for a seat."""
    return _sign(_TICKET, table_id, ask)


def read_ticket(table_id: str, text: str) -> int:
    issued_at, *fields = _read(_TICKET, text)
    if issued_at != table_id:
        raise Unauthorized(_("The owner has not let this phone in."))
    return int(fields[0])


def screen_pass(table_id: str, table: Table) -> str:
    return _sign(_SCREEN, table_id, table.access.owners, int(time.time()) + SCREEN_PASS_SECONDS)


def check_screen_pass(table_id: str, table: Table, text: str) -> None:
    issued_at, *terms = _read(_SCREEN, text)
    if issued_at != table_id or terms[0] != table.access.owners or terms[1] < time.time():
        raise Unauthorized(_("That link has been used or has expired. Ask the host for a new one."))


def _sign(kind: str, *fields: object) -> str:
    return signing.Signer(salt=kind).sign_object(fields)


def _read(kind: str, text: str) -> list[Any]:
    """A pass's fields, the table's id first. A bad signature gives `[None]`."""
    try:
        return list(signing.Signer(salt=kind).unsign_object(text))
    except signing.BadSignature:
        return [None]
