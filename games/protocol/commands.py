"""What a client can send. The base class of a command says who may send it."""

from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError
from pydantic_core import from_json

from games.engine.names import clean_name, clean_note
from games.engine.table.player import Level
from games.engine.table.seating import MAX_PLAYERS
from games.protocol.parsing import Message, invalid
from games.protocol.settings import Amount, SettingsChange, TileList

MAX_ID = 64

Name: TypeAlias = Annotated[str, AfterValidator(clean_name)]
Id: TypeAlias = Annotated[str, Field(min_length=1, max_length=MAX_ID)]
Ids: TypeAlias = Annotated[list[Id], Field(max_length=MAX_PLAYERS)]
Reaction: TypeAlias = Literal["cheer", "clap", "laugh", "wow", "groan", "beer"]


class AnyPlayers(Message):
    id: Id
    by: Id | None = None


class Moves(AnyPlayers):
    """For the seat at the box."""

    step: int


class Hosts(AnyPlayers):
    """For the host."""


class OwnOrHosts(AnyPlayers):
    """About the sender, unless the host names someone else."""

    player: Id | None = None


class Roll(Moves):
    type: Literal["roll"]
    dice: int = Field(ge=1, le=2)


class Shut(Moves):
    type: Literal["shut"]
    tiles: TileList


class Undo(Moves):
    type: Literal["undo"]


class Hint(Moves):
    type: Literal["hint"]


class Score(Moves):
    """The host may also send it, for any seat."""

    type: Literal["score"]
    open: TileList


class Salt(AnyPlayers):
    type: Literal["salt"]
    value: str = Field(pattern=r"^[0-9a-fA-F]{16,64}$")


class Leave(AnyPlayers):
    type: Literal["leave"]


class TakeHost(AnyPlayers):
    type: Literal["take_host"]


class Pay(AnyPlayers):
    """For the payee or the host."""

    type: Literal["pay"]
    payer: Id
    payee: Id
    amount: Amount


class SitIn(OwnOrHosts):
    type: Literal["sit_in"]


class SitOut(OwnOrHosts):
    type: Literal["sit_out"]


class Rename(OwnOrHosts):
    type: Literal["rename"]
    name: Name


class Forget(OwnOrHosts):
    type: Literal["forget"]


class SeatPass(OwnOrHosts):
    type: Literal["seat_pass"]


class Start(Hosts):
    type: Literal["start"]
    sit_out: Ids = []


class EndGame(Hosts):
    type: Literal["end_game"]


class Configure(Hosts):
    type: Literal["configure"]
    settings: SettingsChange


class AddComputer(Hosts):
    type: Literal["add_computer"]
    level: Level


class AddPlayer(Hosts):
    type: Literal["add_player"]
    name: Name


class Remove(Hosts):
    type: Literal["remove"]
    player: Id


class Reorder(Hosts):
    type: Literal["reorder"]
    order: Ids


class PassHost(Hosts):
    type: Literal["pass_host"]
    player: Id


class Merge(Hosts):
    type: Literal["merge"]
    player: Id
    into: Id


class Pause(Hosts):
    type: Literal["pause"]
    on: bool


class Lock(Hosts):
    type: Literal["lock"]
    on: bool


class ChangeCode(Hosts):
    type: Literal["change_code"]


class StandIn(Hosts):
    type: Literal["stand_in"]
    step: int


class Correct(Hosts):
    type: Literal["correct"]
    debit: Id
    credit: Id
    amount: Amount
    note: Annotated[str, AfterValidator(clean_note)]
    corrects: int | None = None


class UndoScore(Hosts):
    type: Literal["undo_score"]
    step: int


class ConfirmRound(Hosts):
    type: Literal["confirm_round"]
    step: int


class DeleteTable(Hosts):
    type: Literal["delete_table"]


class Hello(Message):
    type: Literal["hello"]
    token: str | None = Field(None, max_length=200)
    chances: bool = False


class Ping(Message):
    type: Literal["ping"]


class React(Message):
    type: Literal["react"] = "react"
    reaction: Reaction
    by: Id | None = None


Move: TypeAlias = Roll | Shut | Undo | Hint | Score
Personal: TypeAlias = SitIn | SitOut | Rename | Forget | SeatPass
GameControl: TypeAlias = Start | EndGame | Pause | StandIn | UndoScore | ConfirmRound
SeatControl: TypeAlias = AddComputer | AddPlayer | Remove | Reorder | PassHost | Merge
TableControl: TypeAlias = Configure | Lock | ChangeCode | Correct | DeleteTable
Command: TypeAlias = (
    Move | Salt | Leave | TakeHost | Pay | Personal | GameControl | SeatControl | TableControl
)
ClientFrame: TypeAlias = Command | Hello | Ping | React

CLIENT_FRAME: TypeAdapter[ClientFrame] = TypeAdapter(Annotated[ClientFrame, Field(discriminator="type")])


def read_frame(text: str | bytes) -> ClientFrame:
    try:
        return CLIENT_FRAME.validate_json(text)
    except ValidationError as problem:
        error = problem.errors()[0]
        raise invalid(error, error["loc"][1:]) from None


def id_in(text: str | bytes) -> str | None:
    """The id of a frame that could not be read, so that its refusal can still be matched to it."""
    try:
        frame = from_json(text)
    except ValueError:
        return None
    given = frame.get("id") if isinstance(frame, dict) else None
    return given if isinstance(given, str) and len(given) <= MAX_ID else None
