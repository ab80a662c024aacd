"""Events as JSON: the same text is stored and broadcast."""

from collections.abc import Iterable
from typing import Annotated, get_args

from pydantic import Field, TypeAdapter

from games.engine.table.events import Event

AnyEvent = Annotated[Event, Field(discriminator="type")]

_LIST: TypeAdapter[list[Event]] = TypeAdapter(list[AnyEvent])
_TO_JSON = {kind: TypeAdapter(kind).serializer.to_json for kind in get_args(Event)}


def encode(events: Iterable[Event]) -> str:
    # Serialising each event by its own class is several times faster than going through the union.
    return f"[{b','.join([_TO_JSON[type(event)](event) for event in events]).decode()}]"


def decode(text: str) -> list[Event]:
    return _LIST.validate_json(text)
