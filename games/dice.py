"""Dice that follow from a seed, so that anyone can check them once it is revealed."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import Self

# 252 is the largest multiple of six that a byte can reach. Higher bytes would favour the low faces.
_UNFAIR_BYTES = bytes(range(252, 256))
_FACES = bytes(byte % 6 + 1 for byte in range(256))


def new_seed() -> str:
    return secrets.token_hex(32)


def commitment(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


@dataclass(frozen=True, slots=True)
class SeededDice:
    seed: str = field(repr=False)
    digest: str

    @classmethod
    def salted(cls, seed: str, salts: Iterable[str]) -> Self:
        return cls(seed, hashlib.sha256("\n".join(salts).encode()).hexdigest())

    def of(self, seat: str, /) -> Self:
        """A seat's own dice, so that nobody's timing changes anyone's rolls."""
        return type(self)(self.seed, f"{self.digest}:{seat}")

    def roll(self, n: int, dice: int, /) -> tuple[int, ...]:
        """The `n`th roll of these dice in the game, counted from 1."""
        key, blocks, faces = bytes.fromhex(self.seed), count(), b""
        while len(faces) < dice:
            message = f"shutbox/1:{self.digest}:{n}:{next(blocks)}".encode()
            # Not `hmac.digest`, which releases the GIL and then has to wait to get it back.
            block = hmac.new(key, message, "sha256").digest()
            faces += block.translate(_FACES, delete=_UNFAIR_BYTES)
        return tuple(faces[:dice])
