"""The two ways in which the solver turns work down."""

from games.engine.errors import Refusal, gettext_noop


class Busy(Refusal):
    code = "rate_limited"

    def __init__(self) -> None:
        super().__init__(gettext_noop("The solver is busy. Try again in a moment."))


class Unavailable(Refusal):
    code = "unavailable"

    def __init__(self) -> None:
        super().__init__(gettext_noop("The solver could not work that out. Try again in a moment."))
