"""Events as JSON: the same text is stored and broadcast."""

from collections.abc import Iterable
from typing import Annotated, Any, get_args

from pydantic import Field, TypeAdapter

from games.engine.table.events import Event

AnyEvent = Annotated[Event, Field(discriminator="type")]

_LIST: TypeAdapter[list[Event]] = TypeAdapter(list[AnyEvent])
_BY_CLASS: dict[type, TypeAdapter[Any]] = {kind: TypeAdapter(kind) for kind in get_args(Event)}


def encode(events: Iterable[Event]) -> str:
    # Each by its own class, which is several times quicker than through the union.
    return "[" + ",".join([_BY_CLASS[type(event)].dump_json(event).decode() for event in events]) + "]"


def decode(text: str) -> list[Event]:
    return _LIST.validate_json(text)
