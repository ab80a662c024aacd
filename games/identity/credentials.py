"""Proof of who is asking: tokens, and a phone's cookie."""

import hashlib
import re
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from django.db import connection

from games import models
from games.engine.events import PlayerId, Seats
from games.engine.table.state import Table
from games.storage import row_keys
from games.storage.rows import Row

PHONE_COOKIE = "shutbox_phone"

_SECRET = re.compile(r"[\w-]{43}", re.ASCII)


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def phone_secret(cookies: Mapping[str, str]) -> str | None:
    """The phone's cookie, if it has the shape of one that we gave."""
    given = cookies.get(PHONE_COOKIE, "")
    return given if _SECRET.fullmatch(given) else None


# Secrets are 256 random bits, so a quick hash is as good as a slow one.
def digest(kind: str, secret: str) -> str:
    return hashlib.sha256(f"{kind}:{secret}".encode(errors="replace")).hexdigest()


def token_digest(token: str) -> str:
    return digest("token", token)


def phone_digest(cookie: str) -> str:
    return digest("phone", cookie)


class Grant(NamedTuple):
    player: PlayerId
    generation: int


@dataclass(frozen=True, slots=True)
class Caller:
    """The grants of a token or cookie. `players` says which of them are still valid at the table."""

    grants: tuple[Grant, ...] = ()
    fingerprint: str | None = None  # Identifies the browser, should it be one of the table's screens.

    def players(self, table: Table) -> Seats:
        if len(self.grants) == 1:  # Fast path.
            return (holder,) if (holder := table.holder(*self.grants[0])) else ()
        holders = (table.holder(*grant) for grant in self.grants)
        return tuple(dict.fromkeys(holder for holder in holders if holder))


def grants(table_id: str, digest: str | None) -> Caller:
    if digest is None:
        return Caller()
    with connection.cursor() as cursor:  # Raw SQL for speed, as in `store.by_code`.
        cursor.execute(
            "SELECT p.ref, k.generation FROM games_key k JOIN games_player p ON p.id = k.player_id"
            " WHERE k.digest = %s AND p.table_id = %s ORDER BY k.id",
            [digest, table_id],
        )
        held = tuple(Grant(*key) for key in cursor.fetchall())
    return Caller(held, _fingerprint(table_id, digest))


def _fingerprint(table_id: str, key_digest: str) -> str:
    """A browser's fingerprint. Events publish it, so it differs by table to prevent tracking."""
    return digest("screen", f"{table_id}:{key_digest}")[:32]


@dataclass(frozen=True, slots=True)
class NewKeys:
    """A fresh token, and the cookie of the phone that asked for it, if a browser did."""

    token: str = field(repr=False)
    phone: str | None
    attempt: str | None = None  # The hash of the request's idempotency key, which identifies a retry.

    @classmethod
    def for_phone(cls, phone: str | None, request_id: str | None = None) -> Self:
        return cls(new_secret(), phone, request_id and digest("request", request_id))

    def rows(self, table_id: str, grant: Grant) -> list[Row]:
        return [key_row(table_id, grant, key) for key in (token_digest(self.token), self.phone) if key]


def key_row(table_id: str, grant: Grant, digest: str) -> Row:
    player_id = row_keys.player(table_id, grant.player)
    key_id = f"{player_id}/{grant.generation}/{digest}"
    return Row(
        models.Key, {"id": key_id, "digest": digest, "player_id": player_id, "generation": grant.generation}
    )


def add_keys(rows: Iterable[Row]) -> None:
    """Store keys without a commit, for a seat that only gains a way in. Existing keys are ignored."""
    models.Key.objects.bulk_create((models.Key(**row.values) for row in rows), ignore_conflicts=True)
