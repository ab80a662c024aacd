"""What every command is made of: its fields, who may send it, and what it asks of the engine."""

from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from typing import Any, ClassVar, TypeVar, cast

from games.dice import SeededDice
from games.engine.errors import NotHost, Unauthorized
from games.engine.errors import gettext_noop as _
from games.engine.events import PlayerId, Seats
from games.engine.table.events import Event
from games.engine.table.guests import Attendance
from games.engine.table.state import Table
from games.identity.credentials import Caller
from games.protocol.commands import Id
from games.protocol.frames import Reply
from games.protocol.parsing import Message
from games.storage.rows import Row
from games.storage.store import Stored

Answer = TypeVar("Answer")
Events = Sequence[Event]


def dice_of(stored: Stored) -> SeededDice:
    game = stored.table.game
    return _salted(stored.seed, game.start.salts if game else ())


_salted = lru_cache(maxsize=2048)(SeededDice.salted)


def no_place() -> Unauthorized:
    return Unauthorized(_("You have no place at this table. Join it first."))


class Role(Enum):
    PLAYER = auto()
    HOST = auto()  # The owner, or a co-host.
    OWNER = auto()

    def require(self, table: Table, actor: PlayerId) -> None:
        if self is Role.PLAYER or actor == table.owner or (self is Role.HOST and actor in table.cohosts):
            return
        if self is Role.OWNER and table.owner:
            raise NotHost(
                _("Only %(name)s, who owns this table, can do that."), name=table.players[table.owner].name
            )
        raise NotHost(_("Only the host can do that."))


def require_owner(table: Table, caller: Caller) -> None:
    if not (players := caller.players(table)):
        raise no_place()
    if table.owner not in players:
        Role.OWNER.require(table, players[0])


@dataclass
class NeedsSolver(Exception):
    """Raised by a command that needs the solver. It is solved without blocking the table, then retried."""

    question: Hashable
    solve: Callable[[], Awaitable[object]]


@dataclass(slots=True)
class Action:
    """One player's command at one version of the table, and what it gives back besides its events."""

    table_id: str
    stored: Stored
    table: Table
    dice: SeededDice
    actor: PlayerId
    phone: Seats  # Everyone on the actor's phone.
    attendance: Attendance
    now: int
    answers: dict[Hashable, object]
    reply: Reply = field(default_factory=Reply)
    rows: list[Row] = field(default_factory=list)

    @property
    def by_owner(self) -> bool:
        return self.actor == self.table.owner

    @property
    def by_host(self) -> bool:
        return self.actor in self.table.hosts

    @property
    def gone(self) -> set[PlayerId]:
        return self.stored.timing.gone(self.now)

    def solved(self, question: Hashable, solve: Callable[[], Awaitable[Answer]]) -> Answer:
        if question not in self.answers:
            raise NeedsSolver(question, solve)
        return cast(Answer, self.answers[question])


class Command(Message):
    """A subclass with a `type`, in any module of `commands`, is a command that clients can send."""

    role: ClassVar[Role]
    # Whether it shows that a person is there. False if pages send it automatically.
    is_a_tap: ClassVar[bool] = True
    declared: ClassVar[list[type["Command"]]] = []

    id: Id
    by: Id | None = None
    preview: bool = False

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        if "type" in cls.model_fields:
            cls.declared.append(cls)

    def check(self, table: Table) -> None:
        """Refuse values that are invalid at this table. It runs before the sender's role is checked."""

    def needs(self, at: Action) -> Role:
        return self.role

    def events(self, at: Action) -> Events:
        raise NotImplementedError

    def answer(self, reply: Reply) -> Reply:
        """The ack's payload, derived from the stored reply."""
        return reply


class AboutSomeone(Command):
    """A command that anyone may send about themselves. Naming someone else requires its `role`."""

    player: Id | None = None

    def who(self, at: Action) -> PlayerId:
        return self.player or at.actor

    def needs(self, at: Action) -> Role:
        return Role.PLAYER if self.who(at) == at.actor else self.role
