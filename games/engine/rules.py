"""The house rules of a box: what can pay a roll, when one die will do, and what is left scores."""

from dataclasses import dataclass, field, fields
from functools import lru_cache
from itertools import combinations
from operator import index
from typing import Literal, TypeAlias, get_args, get_origin

from games.engine.errors import Illegal, Invalid
from games.engine.errors import gettext_noop as _

Tiles: TypeAlias = tuple[int, ...]  # Always ascending.
Throw: TypeAlias = tuple[int, ...]
Pay: TypeAlias = Literal["any", "two_at_most", "jackpot"]
OneDie: TypeAlias = Literal["high_shut", "under_six", "six_or_less", "never"]
Scoring: TypeAlias = Literal["sum", "digital", "count"]

BOX_SIZES = range(9, 13)
ROLL_TOTALS = range(2, 13)


@dataclass(frozen=True, slots=True)
class Rules:
    tiles: int = field(default=9, metadata={"description": "the size of the box, from 9 to 12"})
    start: Tiles | None = field(
        default=None, metadata={"description": "the tiles open at the start (default: all)"}
    )
    pay: Pay = field(default="any", metadata={"description": "which tiles may pay a roll"})
    one_die: OneDie = field(default="high_shut", metadata={"description": "when one die may be thrown"})
    scoring: Scoring = field(default="sum", metadata={"description": "what open tiles cost"})
    first: int | None = field(
        default=None, metadata={"description": "a tile that each turn's first payment must include"}
    )
    unlucky: int | None = field(default=None, metadata={"description": "a total that can never be paid"})

    def __post_init__(self) -> None:
        self._check_types()
        if self.tiles not in BOX_SIZES:
            raise Invalid(_("A box has 9, 10, 11 or 12 tiles."))
        if self.start is not None:
            self._check_start(self.start)
        if self.first is not None and self.first not in self.box:
            raise Invalid(_("The tile that must go first has to be one that starts open."))
        if self.unlucky is not None and self.unlucky not in ROLL_TOTALS:
            raise Invalid(_("The unlucky number must be from 2 to 12."))

    def _check_types(self) -> None:
        """Validate the types, since Python callers do not go through pydantic."""
        for rule in fields(self):
            if get_origin(rule.type) is Literal and getattr(self, rule.name) not in get_args(rule.type):
                choices = ", ".join(get_args(rule.type))
                raise Invalid(_("%(rule)s must be one of: %(choices)s."), rule=rule.name, choices=choices)
        try:  # Coerce to plain ints: NumPy's compare equal to them, and would leak into every cache.
            for name in ("tiles", "start", "first", "unlucky"):
                if (given := getattr(self, name)) is not None:
                    plain = tuple(map(index, given)) if name == "start" else index(given)
                    object.__setattr__(self, name, plain)
        except TypeError:
            raise Invalid(
                _("Tiles and totals are whole numbers, and the starting tiles are a list of them.")
            ) from None

    def _check_start(self, start: Tiles) -> None:
        if not start:
            raise Invalid(_("At least one tile must start open."))
        if len(set(start)) < len(start):
            raise Invalid(_("The starting tiles name a tile twice."))
        if not all(tile in range(1, self.tiles + 1) for tile in start):
            raise Invalid(_("The starting tiles must be between 1 and %(tiles)s."), tiles=self.tiles)

    @property
    def key(self) -> str:
        """A stable key for storing the rule set. Defaults are left out, so a new rule changes no old key."""
        values = ((rule, getattr(self, rule.name)) for rule in fields(self))
        return ";".join(f"{rule.name}={value}" for rule, value in values if value != rule.default)

    @property
    def box(self) -> Tiles:
        """The tiles that are open when a turn starts."""
        return tuple(sorted(self.start) if self.start else range(1, self.tiles + 1))

    def ways(self, tiles: Tiles, roll: Throw) -> tuple[Tiles, ...]:
        """Every legal way to pay the roll from these tiles, the fewest tiles first."""
        if (total := sum(roll)) == self.unlucky:
            return ()
        if self.pay == "jackpot":
            ways: tuple[Tiles, ...] = tuple((tile,) for tile in tiles if tile in roll or tile == total)
        else:
            ways = _sums(tiles, total, 2 if self.pay == "two_at_most" else 4)
        if self.first is not None and tiles == self.box:
            return tuple(way for way in ways if self.first in way)
        return ways

    def why_not(self, roll: Throw, way: Tiles) -> Illegal:
        """The refusal that explains why `way` does not pay this roll."""
        if self.pay == "jackpot" and (len(way) != 1 or way[0] not in (*roll, sum(roll))):
            return Illegal(_("In Jackpot you flip exactly one tile: either die, or their sum."))
        if self.pay != "jackpot" and sum(way) != sum(roll):
            return Illegal(
                _("Those tiles make %(made)s, but the roll is %(roll)s."), made=sum(way), roll=sum(roll)
            )
        if self.pay == "two_at_most" and len(way) > 2:
            return Illegal(_("At this table you may flip two tiles at most."))
        return Illegal(
            _("At this table the %(tile)s must be among the first tiles you shut."), tile=self.first
        )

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
                return not tiles or max(tiles) <= 6
            case "under_six":
                return sum(tiles) < 6
            case "six_or_less":
                return sum(tiles) <= 6
            case "never":
                return False


@lru_cache(maxsize=8192)
def without(tiles: Tiles, taken: Tiles) -> Tiles:
    return tuple(tile for tile in tiles if tile not in taken)


@lru_cache(maxsize=8192)
def _sums(tiles: Tiles, total: int, most: int) -> tuple[Tiles, ...]:
    # Five different tiles make at least 15, so no roll ever takes more than four.
    small = [tile for tile in tiles if tile <= total]
    return tuple(way for size in range(1, most + 1) for way in combinations(small, size) if sum(way) == total)
