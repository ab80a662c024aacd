"""From a code, as it was typed, to a table and the caller's keys for it."""

from typing import NamedTuple

from django.db.models import F, Q, QuerySet

from games import limits, models
from games.identity import codes, credentials
from games.identity.credentials import Caller
from games.protocol.errors import UnknownTable
from games.storage import store


class Found(NamedTuple):
    table_id: str
    version: int
    caller: Caller


def find(code: str, digest: str | None, address: str) -> Found:
    found = store.by_code(codes.normalise(code))
    if not found:
        limits.WRONG_CODES.spend(address)
        raise UnknownTable
    table_id, version = found
    caller = credentials.grants(table_id, digest)
    if not caller.grants:
        # A right guess must look like a wrong one to an address that is guessing. Members are not held up.
        limits.WRONG_CODES.check(address)
    return Found(table_id, version, caller)


def players_with(digest: str | None) -> QuerySet[models.Player]:
    """Whom a key stands for now, at every table."""
    if digest is None:
        return models.Player.objects.none()
    held = models.Key.objects.filter(digest=digest, generation=F("player__generation"))
    mine = Q(pk__in=held.values("player")) | Q(pk__in=held.values("player__merged_into"))
    return models.Player.objects.filter(mine).exclude(status=models.Player.Status.REMOVED)


def ever_had(code: str, tables: QuerySet[models.Table]) -> QuerySet[models.Table]:
    """Those of these tables that have this code, or had it before it was changed."""
    code = codes.normalise(code)
    if len(code) != codes.LENGTH:
        return tables.none()
    return tables.filter(Q(code=code) | Q(former_codes__contains=f" {code}"))


def new_code_for(code: str, digest: str | None) -> str | None:
    """Where a member's table has gone, if they come by a code that the host has changed."""
    mine = models.Table.objects.filter(pk__in=players_with(digest).values("table"))
    return ever_had(code, mine).exclude(code=codes.normalise(code)).values_list("code", flat=True).first()


def table(code: str, digest: str | None, address: str) -> models.Table:
    try:
        return models.Table.objects.defer("snapshot").get(pk=find(code, digest, address).table_id)
    except models.Table.DoesNotExist:  # Deleted since it was found.
        raise UnknownTable from None
