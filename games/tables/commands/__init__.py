"""Every command, one class each, in modules by topic."""

import pkgutil
from importlib import import_module
from typing import TYPE_CHECKING, Annotated, TypeAlias, Union

from pydantic import Field, TypeAdapter, ValidationError

from games.protocol.commands import Hello, Ping, React
from games.protocol.parsing import invalid
from games.tables.actions import Command

for module in pkgutil.iter_modules(__path__, f"{__name__}."):
    import_module(module.name)

if TYPE_CHECKING:
    AnyCommand: TypeAlias = Command
else:
    AnyCommand = Union[*Command.declared]
ClientFrame: TypeAlias = AnyCommand | Hello | Ping | React

CLIENT_FRAME: TypeAdapter[ClientFrame] = TypeAdapter(Annotated[ClientFrame, Field(discriminator="type")])


def read_frame(text: str | bytes) -> ClientFrame:
    try:
        frame: ClientFrame = CLIENT_FRAME.validator.validate_json(text)
    except ValidationError as problem:
        error = problem.errors()[0]
        raise invalid(error, error["loc"][1:]) from None
    return frame
