"""Validation of typed names and notes: tidy them, refuse invisible ones, and detect look-alikes."""

import unicodedata
from functools import lru_cache

from games.engine.errors import Invalid
from games.engine.errors import gettext_noop as _

MAX_NAME = 32
MAX_NOTE = 200
MAX_UNIT = 12

# Bidirectional overrides, which could reverse the text around them.
_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Characters that render as blank, though Unicode does not class them as spaces.
_BLANKS = frozenset("\u115f\u1160\u2800\u3164\uffa0\u034f") | {chr(c) for c in range(0xFE00, 0xFE10)}
# Each mark, and what keyboards and autocorrect put in its place.
_TWINS = {
    "'": "`\u00b4\u02b9\u02bb\u02bc\u02bd\u02be\u02bf\u02c8\u02ca\u02cb\u0384\u055a\u05f3\u1fbd\u1fbf"
    "\u2018\u2019\u201b\u2032\u2035\u2039\u203a\u275b\u275c\ua78b\ua78c",
    "''": '"\u00ab\u00bb\u02ba\u02dd\u02ee\u05f4\u201c\u201d\u201e\u201f\u275d\u275e\u301d\u301e',
    "-": "\u02d7\u058a\u05be\u2010\u2012\u2013\u2014\u2015\u2043\u2212\u2500\u2796\u2e3a",
    ".": "\u00b7\u06d4\u2022\u2027\u2219\u22c5\u3002\u30fb",
    ",": "\u00b8\u060c\u066b\u201a\u3001",
    ":": "\u02d0\u0589\u05c3\u2236\ua789",
    "!": "\u01c3\u2757",
    "?": "\u061f\u2753",
    "/": "\u2044\u2215\u29f8",
    "\\": "\u2216\u29f5",
    "|": "\u00a6\u01c0\u2223\u2502",
    "*": "\u066d\u204e\u2217",
    "~": "\u02dc\u2053\u223c\u301c",
    "^": "\u02c6",
    "_": "\u02cd",
}
_PLAIN_MARKS = str.maketrans({twin: mark for mark, twins in _TWINS.items() for twin in twins})
_MOST_COMPOSED = 4  # No character is composed of more code points than this.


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
    """A comparison key, equal for names that people would take for the same."""
    visible = "".join(c for c in name if c not in _BLANKS and unicodedata.category(c) != "Cf")
    # Translate before NFKC, which splits a lone accent in two, and after, as it narrows full-width marks.
    plain = unicodedata.normalize("NFKC", visible.translate(_PLAIN_MARKS)).translate(_PLAIN_MARKS)
    return "".join(plain.casefold().split())


def _clean(text: str, most: int, empty: str, too_long: str) -> str:
    text = " ".join(text.split())
    # Normalising a run of combining marks takes quadratic time, so what cannot fit is refused first.
    if len(text) > most * _MOST_COMPOSED or len(text := unicodedata.normalize("NFC", text)) > most:
        raise Invalid(too_long, most=most)
    if any(c in _OVERRIDES or unicodedata.category(c) in ("Cc", "Cs") for c in text):
        raise Invalid(_("That has a character that cannot be shown."))
    if not likeness(text):
        raise Invalid(empty)
    return text
