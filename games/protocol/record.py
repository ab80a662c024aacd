"""The record of one game: all that anyone needs to check it."""

from collections.abc import Collection
from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import BaseModel, Field

from games.engine.events import GameEvent, PlayerId, RoundReopened, ScoreMended, TieBreakCalled
from games.engine.rules import Rules
from games.engine.settings import Settings
from games.engine.table.player import Level

Version: TypeAlias = Literal["shutbox-game/1", "shutbox-game/2"]
FORMATS = get_args(Version)
FORMAT = FORMATS[0]

# All that the first release can check, which never changes. Anything else needs the second format.
_FIRST_KINDS = ("rounds", "totals", "knockout", "race", "tug")
_FIRST_CLOCK_SECONDS = 600
_LATER_EVENTS = (ScoreMended, RoundReopened, TieBreakCalled)


def version_of(settings: Settings, kinds: Collection[type]) -> Version:
    """The oldest format that holds a game with these settings and these kinds of event."""
    rules, format_ = settings.rules, settings.format
    first = (
        rules == Rules(rules.tiles, rules.start, rules.pay, rules.one_die, rules.scoring)
        and not format_.together
        and format_.kind in _FIRST_KINDS
        and (settings.clock_s or 0) <= _FIRST_CLOCK_SECONDS
        and not any(kind in kinds for kind in _LATER_EVENTS)
    )
    return "shutbox-game/1" if first else "shutbox-game/2"


class Entrant(BaseModel):
    name: str
    level: Level | None


class Record(BaseModel):
    format: Version
    number: int
    settings: Settings
    players: dict[PlayerId, Entrant]
    commitment: str
    salts: tuple[str, ...]
    seed: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")] | None
    events: list[Annotated[GameEvent, Field(discriminator="type")]]
