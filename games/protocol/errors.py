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
    """Worth sending again. The command may even have been stored, and is then only acknowledged."""

    code = "unavailable"


def database_away() -> Unavailable:
    return Unavailable(_("The server cannot reach its records just now. Nothing is lost: try again shortly."))
