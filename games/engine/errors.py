"""Refusals: a stable code for programs and a sentence for people."""

from collections.abc import Callable
from typing import ClassVar


def gettext_noop(message: str) -> str:
    """Mark a sentence for `makemessages`. It is translated where the reader's language is known."""
    return message


class Refusal(Exception):
    """A request that was refused. Nothing has changed."""

    code: ClassVar[str]

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message)
        self.message = message
        self.values = values

    def __str__(self) -> str:
        return self.said(str)

    def said(self, translate: Callable[[str], str]) -> str:
        message = translate(self.message)
        return message % self.values if self.values else message


class Invalid(Refusal):
    code = "invalid"


class NameTaken(Refusal):
    code = "name_taken"


class Unauthorized(Refusal):
    code = "unauthorized"


class NotHost(Refusal):
    code = "not_host"


class NotYourTurn(Refusal):
    code = "not_your_turn"


class Stale(Refusal):
    code = "stale"


class Illegal(Refusal):
    code = "illegal"


class TableLocked(Refusal):
    code = "locked"


class TableFull(Refusal):
    code = "table_full"
