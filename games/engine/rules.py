"""The house rules of a box: what can pay a roll, when one die will do, and what is left scores."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Literal, TypeAlias

from games.engine.errors import Invalid
from games.engine.errors import gettext_noop as _

Tiles: TypeAlias = tuple[int, ...]  # Always ascending.
Roll: TypeAlias = tuple[int, ...]
Pay: TypeAlias = Literal["any", "two_at_most", "jackpot"]
OneDie: TypeAlias = Literal["high_shut", "under_six", "six_or_less", "never"]
Scoring: TypeAlias = Literal["sum", "digital", "count"]

BOX_SIZES = range(9, 13)


@dataclass(frozen=True, slots=True)
class Rules:
    tiles: int = 9
    start: Tiles | None = None
    pay: Pay = "any"
    one_die: OneDie = "high_shut"
    scoring: Scoring = "sum"

    def __post_init__(self) -> None:
        if self.tiles not in BOX_SIZES:
            raise Invalid(_("A box has 9, 10, 11 or 12 tiles."))
        if self.start is None:
            return
        if not self.start:
            raise Invalid(_("At least one tile must start open."))
        if len(set(self.start)) < len(self.start):
            raise Invalid(_("The starting tiles name a tile twice."))
        if not all(1 <= tile <= self.tiles for tile in self.start):
            raise Invalid(_("The starting tiles must be between 1 and %(tiles)s."), tiles=self.tiles)

    @property
    def box(self) -> Tiles:
        """The tiles that are open when a turn starts."""
        return tuple(sorted(self.start or range(1, self.tiles + 1)))

    def ways(self, tiles: Tiles, roll: Roll) -> tuple[Tiles, ...]:
        """Every legal way to pay the roll from these tiles, the fewest tiles first."""
        if self.pay == "jackpot":
            return tuple((tile,) for tile in tiles if tile in roll or tile == sum(roll))
        return _sums(tiles, sum(roll), 2 if self.pay == "two_at_most" else 4)

    def dice(self, tiles: Tiles) -> tuple[int, ...]:
        """The numbers of dice that may be thrown with these tiles still to flip."""
        return (1, 2) if self.pay != "jackpot" and self._allows_one_die(tiles) else (2,)

    def score(self, tiles: Tiles) -> int:
        """What these tiles cost when they are left open."""
        match self.scoring:
            case "sum":
                return sum(tiles)
            case "count":
                return len(tiles)
            case "digital":
                return int("".join(map(str, tiles)) or 0)

    def _allows_one_die(self, tiles: Tiles) -> bool:
        match self.one_die:
            case "high_shut":
                return max(tiles, default=0) <= 6
            case "under_six":
                return sum(tiles) < 6
            case "six_or_less":
                return sum(tiles) <= 6
            case "never":
                return False


def without(tiles: Tiles, taken: Tiles) -> Tiles:
    return tuple(tile for tile in tiles if tile not in taken)


@lru_cache(maxsize=8192)
def _sums(tiles: Tiles, total: int, most: int) -> tuple[Tiles, ...]:
    # Five different tiles make at least 15, so no roll ever takes more than four.
    small = [tile for tile in tiles if tile <= total]
    return tuple(way for size in range(1, most + 1) for way in combinations(small, size) if sum(way) == total)
