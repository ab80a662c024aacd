"""Encrypting the seeds in a backup that leaves the data folder.

Whoever else can read a synced folder or a stick could otherwise foretell the rolls of a game in play.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from django.utils.crypto import salted_hmac

Row: TypeAlias = Sequence[Any]


@dataclass(frozen=True)
class SeedCipher:
    """A stream cipher with HMAC-SHA256 as its keystream. An encrypted seed has the form of a seed."""

    secret: str | None = field(repr=False)  # None if it is not known, in which case the seeds are left out.
    nonce: str  # New for each backup, since a restored table draws other seeds at the same versions.

    @property
    def key_id(self) -> str:
        """For the backup's header: the nonce, and proof of which secret was used."""
        return f"{self.nonce}:{self._keystream('key id').hex()}"

    @classmethod
    def of(cls, key_id: str, secret: str) -> "SeedCipher":
        cipher = cls(secret, key_id.partition(":")[0])
        return cipher if cipher.key_id == key_id else cls(None, cipher.nonce)

    def applied(self, table: str, columns: list[str], rows: Iterable[Row]) -> Iterator[Row]:
        """Encrypts or decrypts. A snapshot holds a seed too, but is only a cache, and is dropped."""
        for row in rows:
            if table == "games_table":
                yield _changed(columns, row, snapshot="", snapshot_version=0)
            elif table == "games_commit" and (seed := row[columns.index("seed")]):
                yield _changed(columns, row, seed=self._xor(seed, row[columns.index("id")]))
            else:
                yield row

    def _xor(self, seed: str, commit_id: int) -> str:
        if self.secret is None:
            return ""
        return f"{int(seed, 16) ^ int.from_bytes(self._keystream(commit_id)):064x}"

    def _keystream(self, purpose: object) -> bytes:
        return salted_hmac(
            "shutbox.backup-seeds", f"{self.nonce}:{purpose}", self.secret, algorithm="sha256"
        ).digest()


def _changed(columns: list[str], row: Row, **values: object) -> Row:
    return [values.get(column, value) for column, value in zip(columns, row, strict=True)]
