from django.db import OperationalError

from games.engine.errors import Refusal


class CannotProceed(Refusal):
    """Told to the operator in a sentence, with what to do about it. Nothing has changed."""

    code = "cannot_proceed"


class Damaged(OperationalError):
    """The stored data is corrupt. Players are answered as in an outage, and the operator gets `advice`."""

    advice = ""
