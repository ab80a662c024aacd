"""A person or a computer seat at a table."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from games.engine.events import PlayerId

Level: TypeAlias = Literal["beginner", "easy", "medium", "hard", "expert"]
Status: TypeAlias = Literal["seated", "sitting_out", "left", "removed", "kitty"]
# Why someone was sat out: the stakes rose, they were absent, their clock ran out, or a host said so.
Why: TypeAlias = Literal["stakes", "away", "missed", "host"]


@dataclass(frozen=True, slots=True)
class Benched:
    why: Why
    by: PlayerId | None


@dataclass(frozen=True)
class Player:
    id: PlayerId
    name: str
    level: Level | None
    status: Status
    generation: int  # Goes up when they move to another phone, which retires their keys. 0: no phone.
    balance: int = 0
    merged_into: PlayerId | None = None
    played: bool = False
    erased: bool = False
    benched: Benched | None = None
    agreed_ante: int = 0  # The highest ante in force when they sat in or played. A tug has none.
    vouched: bool = False  # Someone else sat them in, so they have not agreed to the stakes.

    @property
    def number(self) -> int:
        """The player's number, from 1 in order of joining. The kitty's is 0."""
        return 0 if self.status == "kitty" else int(self.id[1:])

    @property
    def kept(self) -> PlayerId:
        """Their own id, or that of the entry which theirs was merged into."""
        return self.merged_into or self.id

    @property
    def is_member(self) -> bool:
        return self.status not in ("removed", "kitty")

    @property
    def is_unused(self) -> bool:
        """Whether this is only a name, such as one that an import brought: no phone, game or balance."""
        return self.status == "sitting_out" and not (self.generation or self.played or self.balance)

    @property
    def can_host(self) -> bool:
        return self.generation > 0 and self.status in ("seated", "sitting_out")
