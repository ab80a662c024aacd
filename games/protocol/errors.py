"""Refusals that come from the server rather than from the rules."""

from games.engine.errors import Refusal
from games.engine.errors import gettext_noop as _


class UnknownTable(Refusal):
    code = "unknown_table"

    def __init__(self) -> None:
        super().__init__(_("No table has that code. Check it with the host."))


class NotFound(Refusal):
    code = "not_found"


class RateLimited(Refusal):
    code = "rate_limited"


class Unavailable(Refusal):
    """A transient failure, safe to retry.

    If the command was in fact stored, the retry is just acknowledged.
    """

    code = "unavailable"


def database_away() -> Unavailable:
    return Unavailable(_("The server cannot reach its records just now. Nothing is lost: try again shortly."))
