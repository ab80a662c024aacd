"""A caller's arguments, as the solver or the server needs them, or else an `Invalid` that names the cause."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from operator import index
from typing import Any

from games.engine.errors import Invalid
from games.engine.rules import Rules, Throw, Tiles
from games.engine.settings import MAX_STAKE


def whole_number(name: str, given: int, least: int, most: int) -> int:
    with suppress(TypeError):
        if least <= (number := index(given)) <= most:
            return number
    raise Invalid(f"{name} must be a whole number from {least} to {most}, not {given!r}.")


def whole_numbers(name: str, given: Iterable[int]) -> tuple[int, ...]:
    try:
        return tuple(sorted(map(index, given)))
    except TypeError:
        raise Invalid(f"{name} must be a list of whole numbers, like [4, 5], not {given!r}.") from None


def house_rules(given: Rules) -> Rules:
    if not isinstance(given, Rules):
        raise Invalid(f"rules must be a Rules, like Rules(tiles=12), not {given!r}.")
    return given


def open_tiles(rules: Rules, given: Iterable[int]) -> Tiles:
    tiles = whole_numbers("The open tiles", given)
    if not tiles:
        raise Invalid("A position needs at least one tile open.")
    if len(set(tiles)) < len(tiles):
        raise Invalid("The open tiles name a tile twice.")
    if stray := set(tiles) - set(rules.box):
        raise Invalid(f"Tile {min(stray)} is not in this box, which has {', '.join(map(str, rules.box))}.")
    if rules.first in tiles and tiles != rules.box:
        raise Invalid(f"Tile {rules.first} must go first, so it cannot be open once another is shut.")
    return tiles


def roll_for(rules: Rules, tiles: Tiles, given: Iterable[int]) -> Throw:
    roll = whole_numbers("The roll", given)
    if len(roll) not in (1, 2) or not all(1 <= die <= 6 for die in roll):
        raise Invalid("A roll is one or two dice, each from 1 to 6, like 4,5.")
    if len(roll) not in rules.dice(tiles):
        raise Invalid("These rules do not allow one die with those tiles open. Give both dice, like 4,5.")
    return roll


def stake(given: int) -> int:
    return whole_number("max_stake", given, 0, MAX_STAKE)


def token(given: str) -> str:
    """It may have come from a file, with its line ending."""
    if not (isinstance(given, str) and re.fullmatch(r"[!-~]+", given.strip())):
        raise Invalid("A token must be the text of an earlier client's `token`.")
    return given.strip()


def json_object(name: str, given: Mapping[str, Any] | None) -> dict[str, Any]:
    try:
        return dict(json.loads(json.dumps({**(given or {})}, allow_nan=False)))
    except (TypeError, ValueError) as error:
        raise Invalid(f"{name} must be a dict of plain values, as in JSON: {error}.") from None
