"""Text that people type: kept as typed, but tidy, visible and told apart."""

import unicodedata
from functools import lru_cache

from games.engine.errors import Invalid
from games.engine.errors import gettext_noop as _

MAX_NAME = 32
MAX_NOTE = 200
MAX_UNIT = 12

# These would turn the text around them back to front.
_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Letters and symbols by category, blank on a screen.
_BLANKS = frozenset("\u115f\u1160\u2800\u3164\uffa0\u034f") | {chr(c) for c in range(0xFE00, 0xFE10)}


def clean_name(text: str) -> str:
    return _clean(text, MAX_NAME, _("Enter a name."), _("A name can have at most %(most)s characters."))


def clean_note(text: str) -> str:
    return _clean(
        text,
        MAX_NOTE,
        _("Say what the correction is for."),
        _("A note can have at most %(most)s characters."),
    )


def clean_unit(text: str) -> str:
    return _clean(
        text, MAX_UNIT, _("Name the table's unit."), _("A unit can have at most %(most)s characters.")
    )


@lru_cache(maxsize=4096)
def likeness(name: str) -> str:
    """Equal for names that people would take for the same."""
    visible = "".join(c for c in name if c not in _BLANKS and unicodedata.category(c) != "Cf")
    return "".join(unicodedata.normalize("NFKC", visible).casefold().split())


def _clean(text: str, most: int, empty: str, too_long: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(text) > most:
        raise Invalid(too_long, most=most)
    if any(c in _OVERRIDES or unicodedata.category(c) in ("Cc", "Cs") for c in text):
        raise Invalid(_("That has a character that cannot be shown."))
    if not likeness(text):
        raise Invalid(empty)
    return text
