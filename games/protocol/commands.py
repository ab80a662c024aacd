"""The fields that commands share, and the frames from a client that are not commands."""

from typing import Annotated, Literal, TypeAlias, final

from pydantic import AfterValidator, Field
from pydantic_core import from_json

from games.engine.names import clean_name
from games.engine.table.seating import MAX_PLAYERS
from games.protocol.parsing import Message

MAX_ID = 64

Name: TypeAlias = Annotated[str, AfterValidator(clean_name)]
Id: TypeAlias = Annotated[str, Field(min_length=1, max_length=MAX_ID)]
Ids: TypeAlias = Annotated[list[Id], Field(max_length=MAX_PLAYERS)]
Reaction: TypeAlias = Literal["cheer", "clap", "laugh", "wow", "groan", "beer"]


@final
class Hello(Message):
    type: Literal["hello"]
    token: str | None = Field(None, max_length=200)
    chances: bool = False
    patches: bool = False
    moves: bool = True


@final
class Ping(Message):
    type: Literal["ping"]


@final
class React(Message):
    type: Literal["react"] = "react"
    reaction: Reaction
    by: Id | None = None


def id_in(text: str | bytes) -> str | None:
    """The id of a frame that could not be read, so that its refusal can still be matched to it."""
    try:
        frame = from_json(text)
    except ValueError:
        return None
    given = frame.get("id") if isinstance(frame, dict) else None
    return given if isinstance(given, str) and len(given) <= MAX_ID else None
