"""The two ways in which the solver turns work down."""

from games.engine.errors import gettext_noop
from games.protocol import errors


class Busy(errors.RateLimited):
    def __init__(self) -> None:
        super().__init__(gettext_noop("The solver is busy. Try again in a moment."))


class Unavailable(errors.Unavailable):
    def __init__(self) -> None:
        super().__init__(gettext_noop("The solver could not work that out. Try again in a moment."))
