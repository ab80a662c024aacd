"""The owner's recovery key. Only its hash is stored, so it works under any address and secret."""

from typing import NamedTuple

from django.utils.crypto import salted_hmac

from games import limits, models
from games.engine.errors import Refusal, Unauthorized
from games.engine.errors import gettext_noop as _
from games.engine.table.state import Table
from games.identity import codes, credentials, lookup
from games.protocol.errors import UnknownTable
from games.storage import deletion
from games.storage.rows import Row

GROUPS, GROUP_LENGTH = 5, 4  # 91 bits, which is beyond guessing even from a stolen hash.


class NoSuchKey(UnknownTable):
    """Raised alike for a deleted table and an unknown one. It also says that the key may be mistyped."""

    def __init__(self) -> None:
        Refusal.__init__(self, _("No table has that code and that key. Check both."))


class Match(NamedTuple):
    table: models.Table
    number: int


def key_from(salt: str) -> str:
    number = int.from_bytes(salted_hmac("games.recovery-key", salt, algorithm="sha256").digest())
    base = len(codes.ALPHABET)
    letters = "".join(codes.ALPHABET[number // base**place % base] for place in range(GROUPS * GROUP_LENGTH))
    return "-".join(letters[start : start + GROUP_LENGTH] for start in range(0, len(letters), GROUP_LENGTH))


def row(table_id: str, table: Table, key: str) -> Row:
    """The row for a new key, to be stored with its `KeyMade` event."""
    values = {"digest": _digest(key), "table_id": table_id, "number": table.access.keys_made + 1}
    return Row(models.RecoveryKey, values)


def find(code: str, key: str, address: str) -> Match:
    """Find a table by code and key. A former code will do, since it was written down with the key."""
    guesser = address, codes.normalise(code)
    limits.GUESSES.check(guesser)
    tables = lookup.ever_had(code, deletion.not_gone()).filter(recovery_keys=_digest(key))
    if table := tables.only("code", "deleted_at").first():
        return Match(table, models.RecoveryKey.objects.get(pk=_digest(key)).number)
    limits.GUESSES.spend(guesser)
    try:
        lookup.find(code, None, address)
    except UnknownTable:
        raise NoSuchKey from None
    raise Unauthorized(_("That is not this table’s recovery key. Check it and try again."))


def _digest(key: str) -> str:
    return credentials.digest("recovery", codes.normalise(key))
