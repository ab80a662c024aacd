"""The record of one game: all that anyone needs to check it."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from games.engine.events import GameEvent, PlayerId
from games.engine.settings import Settings
from games.engine.table.player import Level

FORMAT = "shutbox-game/1"


class Entrant(BaseModel):
    name: str
    level: Level | None


class Record(BaseModel):
    format: Literal["shutbox-game/1"]
    number: int
    settings: Settings
    players: dict[PlayerId, Entrant]
    commitment: str
    salts: tuple[str, ...]
    seed: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")] | None
    events: list[Annotated[GameEvent, Field(discriminator="type")]]
