"""The four computer levels that follow a rule of thumb."""

from typing import Literal, TypeAlias

from games.engine.rules import Rules, Throw, Tiles
from games.solver.results import Move

SimpleLevel: TypeAlias = Literal["beginner", "easy", "medium", "hard"]

SIMPLE_LEVELS: tuple[SimpleLevel, ...] = ("beginner", "easy", "medium", "hard")


def simple_move(level: SimpleLevel, rules: Rules, tiles: Tiles, roll: Throw | None) -> Move:
    """The level's answer to a roll that can be paid, or with no roll its number of dice."""
    if roll is None:
        return Move(dice=min(rules.dice(tiles)) if level == "hard" else 2)
    return Move(tiles=_way(level, rules.ways(tiles, roll), roll))


def _way(level: SimpleLevel, ways: tuple[Tiles, ...], roll: Throw) -> Tiles:
    if level == "beginner":
        return min(ways, key=lambda way: (-len(way), way[::-1]))
    total, faces = sum(roll), tuple(sorted(roll))
    if level == "medium" and total in (7, 8, 9) and (total,) in ways:
        return (total,)
    if level != "hard" and faces in ways:
        return faces
    return max(ways, key=lambda way: (-len(way), way[::-1]))
