"""What the server sends."""

from typing import Annotated, Any, Literal, NotRequired, TypeAlias

from pydantic import Field, TypeAdapter
from pydantic_core import to_json
from typing_extensions import TypedDict

from games.engine.events import PlayerId, Seats
from games.engine.rules import Tiles
from games.engine.table.guests import Starters
from games.protocol.commands import Reaction
from games.protocol.events import AnyEvent
from games.protocol.patches import Operation
from games.protocol.preview import Preview
from games.protocol.state import State
from games.solver.results import Advice, Move, Objective


class Option(TypedDict):
    tiles: NotRequired[Tiles]
    dice: NotRequired[int]
    value: float


class BestMove(Option):
    exact: bool
    objective: Objective
    options: list[Option]


# What an ack can carry. The functional syntax is needed because `pass` is a keyword.
Reply = TypedDict(
    "Reply", {"hint": BestMove, "pass": str, "player": PlayerId, "key": str, "preview": Preview}, total=False
)


class AckFrame(Reply):
    type: Literal["ack"]
    id: str
    version: int


class ErrorFrame(TypedDict):
    type: Literal["error"]
    id: NotRequired[str | None]
    code: str
    message: str


class StateFrame(TypedDict):
    type: Literal["state"]
    version: int
    state: State
    you: Seats
    now: int


class UpdateFrame(TypedDict):
    type: Literal["update"]
    version: int
    events: list[AnyEvent]
    state: NotRequired[State]
    patch: NotRequired[list[Operation]]  # In place of `state`, for a client that asked for patches.


class Unattended(TypedDict):
    """What a seated guest may do while no host is there."""

    start: Starters | None
    stand_in: list[PlayerId]
    resume: bool


class PresenceFrame(TypedDict):
    """`present`, or for a client that asked for patches and knows who was, `came` and `went`."""

    type: Literal["presence"]
    present: NotRequired[list[PlayerId]]
    came: NotRequired[list[PlayerId]]
    went: NotRequired[list[PlayerId]]
    watchers: int
    unattended: NotRequired[Unattended]


class Shares(TypedDict):
    chances: dict[PlayerId, float]
    exact: bool


class ChancesFrame(Shares):
    type: Literal["chances"]
    step: int
    game: NotRequired[Shares]


class ReactionFrame(TypedDict):
    type: Literal["reaction"]
    player: PlayerId
    reaction: Reaction


class ChangedFrame(TypedDict):
    """All that is sent to a client that follows no moves: the book may have changed by this version."""

    type: Literal["changed"]
    version: int
    code: str
    spread: int  # Fetch at a random moment within so many ms, since the whole room has been told at once.


class PongFrame(TypedDict):
    type: Literal["pong"]
    now: int


ServerFrame: TypeAlias = (
    AckFrame
    | ErrorFrame
    | StateFrame
    | UpdateFrame
    | PresenceFrame
    | ChancesFrame
    | ReactionFrame
    | ChangedFrame
    | PongFrame
)


def encode(frame: ServerFrame) -> bytes:
    return to_json(frame)


def best_move(advice: Advice) -> BestMove:
    return {
        **_option(advice.move, advice.value),
        "exact": advice.exact,
        "objective": advice.objective,
        "options": [_option(option.move, option.value) for option in advice.options],
    }


def _option(move: Move, value: float) -> Option:
    return {"dice": move.dice, "value": value} if move.dice else {"tiles": move.tiles or (), "value": value}


def json_schema(client: TypeAdapter[Any]) -> dict[str, Any]:
    """`#/$defs/ClientFrame` and `#/$defs/ServerFrame`, in one document."""
    server: TypeAdapter[ServerFrame] = TypeAdapter(Annotated[ServerFrame, Field(discriminator="type")])
    roots, shared = TypeAdapter.json_schemas(
        [("ClientFrame", "validation", client), ("ServerFrame", "serialization", server)]
    )
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Shutbox frames, version 1",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name, _mode in roots],
        "$defs": shared["$defs"] | {name: schema for (name, _mode), schema in roots.items()},
    }
