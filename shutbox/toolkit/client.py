"""One seat at a table, played by a program."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from secrets import token_urlsafe
from typing import Any, Self, TypeAlias
from urllib.parse import quote

import jsonpatch

from games.engine.errors import Illegal, Invalid, Refusal
from games.engine.rules import Rules, Throw, Tiles, without
from shutbox.toolkit import checks
from shutbox.toolkit.connection import Connection, Refused
from shutbox.toolkit.stakes import StakeLimit, highest_stake

State: TypeAlias = dict[str, Any]  # As docs/interface.md describes it.

BRIEF_PATIENCE_S = 3  # For joining and leaving: a wrong address should fail soon.
OVERTAKEN = ("stale", "not_your_turn", "illegal")
SAT_OUT_BY_THE_TABLE = ("stakes", "away", "missed")  # Not by a host, whose word stands.


@dataclass(frozen=True, slots=True)
class Turn:
    """With a roll to pay, choose one of `ways`. Otherwise choose one of `dice`."""

    open: Tiles
    roll: Throw | None
    ways: tuple[Tiles, ...]
    dice: tuple[int, ...]
    to_flip: Tiles  # The open tiles, or for a tug's opener the shut ones.
    rules: Rules
    state: State = field(repr=False)


Choose: TypeAlias = Callable[[Turn], Iterable[int] | int | None]


class Client:
    """Made by `join`, `host` or `resume`. As a context manager, it leaves the table at the end."""

    def __init__(self, connection: Connection, first: State, limit: StakeLimit, patience_s: float) -> None:
        if not first["you"]:
            raise Refused("unauthorized", "That token has no place at this table.")
        self.player: str = first["you"][0]
        self.state: State = {}
        self._connection, self._limit, self._patience_s = connection, limit, patience_s
        self._answered: int | None = None
        self._take(first)
        self._awaited = self._games_ended() + 1

    @classmethod
    def join(cls, url: str, code: str, name: str, *, max_stake: int = 0, patience_s: float = 300) -> Self:
        """Sit down at a table, unless a stake there is above `max_stake`, in the table's smallest unit.

        Once seated, it waits up to `patience_s` for a server that has gone.
        """
        connection, body = Connection(url), _arrival(name)
        checks.stake(max_stake)
        state = connection.call(_table_path(code), patience_s=BRIEF_PATIENCE_S)["state"]
        (limit := StakeLimit.at(state, max_stake)).require(state)
        body["terms"] = state["door"]["terms"]
        first = _sit_down(connection, f"{_table_path(code)}/players", body, patience_s)
        return cls(connection, first, limit, patience_s)

    @classmethod
    def host(
        cls,
        url: str,
        name: str,
        settings: Mapping[str, Any] | None = None,
        *,
        password: str | None = None,
        max_stake: int | None = None,
        patience_s: float = 300,
    ) -> Self:
        """Open a table and sit down at it. Unless it is given a `max_stake`, it agrees to no raise."""
        connection = Connection(url)
        body = _arrival(name) | {"settings": checks.json_object("settings", settings), "password": password}
        most = None if max_stake is None else checks.stake(max_stake)
        first = _sit_down(connection, "/tables", body, patience_s)
        limit = StakeLimit.at(first["state"], highest_stake(first["state"]) if most is None else most)
        return cls(connection, first, limit, patience_s)

    @classmethod
    def resume(
        cls, url: str, code: str, token: str, *, max_stake: int | None = None, patience_s: float = 300
    ) -> Self:
        """Take up a seat again by its `token`. Unless it is given a `max_stake`, it agrees to no raise."""
        connection = Connection(url, checks.token(token))
        most = None if max_stake is None else checks.stake(max_stake)
        first = connection.call(_table_path(code), patience_s=BRIEF_PATIENCE_S)
        if most is None:
            mine = (player for player in first["state"]["players"] if player["id"] in first["you"])
            most = highest_stake(first["state"]) if any(p["status"] == "seated" for p in mine) else 0
        return cls(connection, first, StakeLimit.at(first["state"], most), patience_s)

    @property
    def code(self) -> str:
        return str(self.state["code"])

    @property
    def token(self) -> str:
        """Secret: whoever has it has the seat."""
        assert self._connection.token is not None
        return self._connection.token

    def send(self, type: str, **fields: Any) -> State:  # noqa: A002 - The interface's own word.
        """Send any command, and return its ack. `state` then shows what it did."""
        ack = self._send(checks.json_object("A command", fields) | {"type": type}, self._patience_s)
        with suppress(Refused):  # The command may have ended the table, or this seat.
            while self._version < ack["version"]:
                self._follow(until=lambda: self._version >= ack["version"])
        if type in ("configure", "sit_in") and self._me.get("status") == "seated":  # The author's own yes.
            self._limit = self._limit.widened_to(self.state)
        self._awaited = self._games_ended() + 1
        return ack

    def play(self, choose: Choose) -> State:
        """Play until a game ends, waiting for one to start if need be, and return the table's state."""
        awaited = self._awaited
        while self._games_ended() < awaited:
            self._keep_to_limit()
            if turn := self._turn_to_answer():
                self._answer(turn, choose)
            if self._games_ended() < awaited:  # `choose` may have sent commands of its own.
                self._follow(until=lambda: self._games_ended() >= awaited)
        self._awaited = self._games_ended() + 1
        return self.state

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(Refusal):  # The table or the server has gone already.
            self._send({"type": "leave"}, BRIEF_PATIENCE_S)

    @property
    def _me(self) -> State:
        return next((player for player in self.state["players"] if player["id"] == self.player), {})

    def _games_ended(self) -> int:
        game = self.state["game"]
        return int(game["number"] - (not game["over"])) if game else 0

    def _keep_to_limit(self) -> None:
        """Sit in again if the table has sat this seat out and the stakes allow, or else stay out."""
        me, allowed, game = self._me, self._limit.allows(self.state), self.state["game"]
        if allowed and me.get("benched", {}).get("why") in SAT_OUT_BY_THE_TABLE:
            self._try({"type": "sit_in", "terms": self.state["door"]["terms"]})
        elif not allowed and me.get("status") == "seated" and (not game or game["over"]):
            self._try({"type": "sit_out"})  # Never during a game, which would forfeit what is staked.

    def _turn_to_answer(self) -> State | None:
        turn: State | None = self.state["turn"] or self.state.get("turns", {}).get(self.player)
        if not turn or turn["player"] != self.player or turn["step"] == self._answered:
            return None
        if self.state["settings"]["real_dice"]:
            raise Illegal("This table keeps score for a wooden box, so a program has no moves to make.")
        return None if turn["stand_in"] or self.state["door"]["paused"] else turn

    def _answer(self, turn: State, choose: Choose) -> None:
        asked = _turn_from(turn, self.state)
        if self._try(_command(asked, choose(asked)) | {"step": turn["step"]}):
            self._answered = turn["step"]

    def _try(self, command: State) -> bool:
        """False if it was overtaken: it was legal as we saw the table, and something else has come first."""
        try:
            self._send(command, self._patience_s)
        except Refused as refusal:
            if refusal.code not in OVERTAKEN:
                raise
            return False
        return True

    def _send(self, command: State, patience_s: float) -> State:
        return self._call("commands", {"id": token_urlsafe()} | command, patience_s)

    def _call(self, route: str, body: State | None, patience_s: float) -> State:
        """It follows the table to a new code."""
        path = _table_path(self.code)
        try:
            return dict(self._connection.call(f"{path}/{route}", body, patience_s=patience_s))
        except Refused as refusal:
            if refusal.code != "unknown_table":
                raise
            if not (code := self._connection.call(f"{path}/forwarding", {}, patience_s=patience_s)["code"]):
                raise
        self.state = self.state | {"code": code}
        return self._call(route, body, patience_s)

    def _follow(self, until: Callable[[], bool]) -> None:
        """One poll. Frames after the one that is awaited are left for the next."""
        news = self._call(f"updates?patches=true&after={self._version}", None, self._patience_s)
        for frame in news["frames"]:
            self._take(frame)
            if until():
                return

    def _take(self, frame: State) -> None:
        if frame["type"] == "update":
            self._version, self.state = frame["version"], jsonpatch.apply_patch(self.state, frame["patch"])
        elif frame["type"] == "state":
            self._version, self.state = frame["version"], frame["state"]
            self._answered = None  # After a restore from backup, a step can come again.


def _table_path(code: str) -> str:
    return f"/tables/{quote(str(code), safe='')}"


def _arrival(name: str) -> State:
    if not isinstance(name, str):
        raise Invalid(f"A name must be text, not {name!r}.")
    return {"name": name, "id": token_urlsafe()}


def _sit_down(connection: Connection, path: str, body: State, patience_s: float) -> State:
    """Take a seat, and give the table's first frame."""
    seat = connection.call(path, body, patience_s=BRIEF_PATIENCE_S)
    connection.token = seat["token"]
    return dict(connection.call(_table_path(seat["code"]), patience_s=patience_s))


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
