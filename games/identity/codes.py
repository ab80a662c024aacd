"""The short codes by which people find a table."""

import re
import secrets
import unicodedata

# No two of these are easily confused on a screen across a room: no O or 0, I or 1, S or 5, and so on.
ALPHABET = "ABCDEFHJKMNPQRTWXY234679"
LENGTH = 6
MOST_TYPED = 400  # Room for a pasted link. Normalising more could take quadratic time.

_TIDY = re.compile(r"[A-Z0-9]{6}")
_IN_LINK = re.compile(r"/(?:T|TABLES)/([^/?#\s]+)")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def normalise(typed: str) -> str:
    """`abc 234`, `ABC-234` and a pasted link all give `ABC234`."""
    if _TIDY.fullmatch(typed):
        return typed
    text = unicodedata.normalize("NFKC", typed.strip()[:MOST_TYPED]).upper()
    if link := _IN_LINK.search(text):
        text = link[1].replace("%20", "")
    return re.sub(r"[^A-Z0-9]", "", text)[: LENGTH * 4]
