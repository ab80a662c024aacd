"""One seat at a table, played by a program."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, fields
from secrets import token_urlsafe
from typing import Any, Self, TypeAlias
from urllib.parse import quote

from games.engine.errors import Illegal, Invalid, Refusal
from games.engine.rules import Roll, Rules, Tiles, without
from shutbox.toolkit import checks
from shutbox.toolkit.connection import Connection, Refused

State: TypeAlias = dict[str, Any]  # As docs/interface.md describes it.

BRIEF_PATIENCE_S = 3  # For joining and leaving: a wrong address should fail soon.
OVERTAKEN = ("stale", "not_your_turn", "illegal")


@dataclass(frozen=True, slots=True)
class Turn:
    """With a roll to pay, choose one of `ways`. Otherwise choose one of `dice`."""

    open: Tiles
    roll: Roll | None
    ways: tuple[Tiles, ...]
    dice: tuple[int, ...]
    to_flip: Tiles  # The open tiles, or for a tug's opener the shut ones.
    rules: Rules
    state: State = field(repr=False)


Choose: TypeAlias = Callable[[Turn], Iterable[int] | int | None]


class Client:
    """Made by `join`. As a context manager, it leaves the table at the end, so that nobody waits for it."""

    def __init__(self, connection: Connection, code: str, player: str, patience_s: float) -> None:
        self.player = player
        self.state: State = {"code": code}
        self._connection, self._patience_s = connection, patience_s
        self._answered: int | None = None
        self._take(connection.call(self._path, patience_s=patience_s))
        self._awaited = self._games_ended() + 1

    @classmethod
    def join(cls, url: str, code: str, name: str, *, patience_s: float = 300) -> Self:
        """Sit down at a table. Once seated, it waits up to `patience_s` for a server that has gone."""
        if not isinstance(name, str):
            raise Invalid(f"A name must be text, not {name!r}.")
        connection, body = Connection(url), {"name": name, "id": token_urlsafe()}
        seat = connection.call(
            f"/tables/{quote(str(code), safe='')}/players", body, patience_s=BRIEF_PATIENCE_S
        )
        connection.token = seat["token"]
        return cls(connection, seat["code"], seat["player"], patience_s)

    def play(self, choose: Choose) -> State:
        """Play until a game ends, waiting for one to start if need be, and return the table's state."""
        while self._games_ended() < self._awaited:
            if turn := self._turn_to_answer():
                self._answer(turn, choose)
            self._follow()
        self._awaited = self._games_ended() + 1
        return self.state

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(Refusal):  # The table or the server has gone already.
            self._send({"type": "leave"}, BRIEF_PATIENCE_S)

    @property
    def _path(self) -> str:
        return f"/tables/{self.state['code']}"

    def _games_ended(self) -> int:
        game = self.state["game"]
        return int(game["number"] - (not game["over"])) if game else 0

    def _turn_to_answer(self) -> State | None:
        turn: State | None = self.state["turn"] or self.state.get("turns", {}).get(self.player)
        if not turn or turn["player"] != self.player or turn["step"] == self._answered:
            return None
        if self.state["settings"]["real_dice"]:
            raise Illegal("This table keeps score for a wooden box, so a program has no moves to make.")
        return None if turn["stand_in"] or self.state["door"]["paused"] else turn

    def _answer(self, turn: State, choose: Choose) -> None:
        asked = _turn_from(turn, self.state)
        try:
            self._send(_command(asked, choose(asked)) | {"step": turn["step"]}, self._patience_s)
            self._answered = turn["step"]
        except Refusal as refusal:
            # The move was legal as we saw the table, so a pause or the stand-in has come first.
            if not isinstance(refusal, Refused) or refusal.code not in OVERTAKEN:
                raise

    def _send(self, command: State, patience_s: float) -> None:
        self._connection.call(
            f"{self._path}/commands", command | {"id": token_urlsafe()}, patience_s=patience_s
        )

    def _follow(self) -> None:
        news = self._connection.call(
            f"{self._path}/updates?after={self._version}", patience_s=self._patience_s
        )
        for frame in news["frames"]:
            self._take(frame)
            if self._games_ended() >= self._awaited:  # The next game may have begun in this same answer.
                return

    def _take(self, frame: State) -> None:
        if frame["type"] in ("state", "update"):
            self._version, self.state = frame["version"], self.state | frame["state"]
        if frame["type"] == "state":  # After a restore from backup, a step can come again.
            self._answered = None


def _turn_from(turn: State, state: State) -> Turn:
    known = {rule.name for rule in fields(Rules)}
    rules = Rules(**{name: value for name, value in state["settings"]["rules"].items() if name in known})
    tiles = tuple(turn["open"])
    return Turn(
        open=tiles,
        roll=tuple(turn["roll"]) if turn["roll"] else None,
        ways=tuple(map(tuple, turn["ways"])),
        dice=tuple(turn["dice"]),
        to_flip=without(rules.box, tiles) if turn["reopening"] else tiles,
        rules=rules,
        state=state,
    )


def _command(turn: Turn, choice: Any) -> State:
    if turn.roll:
        if (tiles := checks.whole_numbers("The choice for a roll", choice)) not in turn.ways:
            raise Invalid(f"{tiles} does not pay the roll {turn.roll}. The ways are {turn.ways}.")
        return {"type": "shut", "tiles": tiles}
    if isinstance(choice, Iterable) or choice not in turn.dice:
        raise Invalid(f"With no roll to pay, choose a number of dice from {turn.dice}, not {choice!r}.")
    return {"type": "roll", "dice": int(choice)}
