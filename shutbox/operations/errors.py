from games.engine.errors import Refusal


class CannotProceed(Refusal):
    """Told to the operator in a sentence, with what to do about it. Nothing has changed."""

    code = "cannot_proceed"
