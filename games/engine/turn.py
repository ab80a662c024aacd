"""One seat's go at the box."""

from dataclasses import dataclass
from typing import Self

from games.engine.events import PlayerId
from games.engine.rules import Rules, Throw, Tiles, without
from games.engine.values import replace


@dataclass(frozen=True)
class Turn:
    player: PlayerId
    tiles: Tiles  # Still to flip: the open tiles, or the shut ones for a tug's opener.
    roll: Throw | None = None
    last_choice: tuple[Tiles, Throw] | None = None
    reopening: bool = False
    spare: bool = False
    stand_in: bool = False
    step: int = 0  # Goes up with each move. A command that quotes an earlier step is stale.

    def open(self, rules: Rules) -> Tiles:
        return without(rules.box, self.tiles) if self.reopening else self.tiles

    def ways(self, rules: Rules) -> tuple[Tiles, ...]:
        return rules.ways(self.tiles, self.roll) if self.roll else ()

    def is_stuck(self, rules: Rules) -> bool:
        return self.roll is not None and not self.ways(rules)

    def rolled(self, rules: Rules, roll: Throw, step: int, doubles_earn_spare: bool) -> Self:
        spare = self.spare or (doubles_earn_spare and len(roll) == 2 and roll[0] == roll[1])
        if spare and not rules.ways(self.tiles, roll):
            return replace(self, roll=None, last_choice=None, spare=False, step=step)
        return replace(self, roll=roll, last_choice=None, spare=spare, step=step)

    def flipped(self, tiles: Tiles, step: int) -> Self:
        assert self.roll is not None
        return replace(
            self, tiles=without(self.tiles, tiles), roll=None, last_choice=(tiles, self.roll), step=step
        )

    def undone(self, step: int) -> Self:
        assert self.last_choice is not None
        tiles, roll = self.last_choice
        return replace(self, tiles=tuple(sorted(self.tiles + tiles)), roll=roll, last_choice=None, step=step)
