"""The record of one game: all that anyone needs to check it."""

from typing import Annotated, Literal, NamedTuple, TypeAlias, get_args

from pydantic import BaseModel, Field

from games.engine.events import GameEvent, PlayerId, Reseeded
from games.engine.settings import Settings
from games.engine.table.player import Level

Version: TypeAlias = Literal["shutbox-game/1", "shutbox-game/2", "shutbox-game/3"]
FORMATS = get_args(Version)  # Each only adds to the one before, so one model reads them all.
FORMAT: Version = FORMATS[-1]


class Entrant(BaseModel):
    name: str
    level: Level | None


class Record(BaseModel):
    format: Version
    number: int
    settings: Settings
    players: dict[PlayerId, Entrant]
    commitment: str  # The commitment that the game started with.
    restored: str | None = None  # The commitment drawn at the latest restore before it.
    salts: tuple[str, ...]
    seed: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")] | None
    events: list[Annotated[GameEvent, Field(discriminator="type")]]


class Stretch(NamedTuple):
    """The part of a game that was played under one seed."""

    first_event: int
    commitment: str
    seed: str | None


def seeds(record: Record) -> list[Stretch]:
    """A game's stretches: one to begin with, and another after each restore."""
    stretches, first, commitment = [], 0, record.commitment
    for index, event in enumerate(record.events):
        if isinstance(event, Reseeded):
            stretches.append(Stretch(first, commitment, event.former))
            first, commitment = index, event.commitment
    return [*stretches, Stretch(first, commitment, record.seed)]
