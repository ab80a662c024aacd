"""What a person is told when the solver's worker fails."""

from games.engine.errors import gettext_noop
from games.protocol import errors


class Unavailable(errors.Unavailable):
    def __init__(self) -> None:
        super().__init__(gettext_noop("The solver could not work that out. Try again in a moment."))
