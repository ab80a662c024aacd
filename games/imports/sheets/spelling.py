"""Asking how a CSV file's names are spelt, when its bytes do not say."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice
from typing import get_args

from games.engine.errors import gettext_noop as _
from games.imports.sheets.grid import Cell
from games.imports.sheets.mapping import Encoding
from games.imports.sheets.questions import Question

MOST_OPTIONS = 5


def question(names: Iterable[Cell], encoding: str, *, wary: bool) -> Question | None:
    """A question about a garbled name or, if `wary`, about one that another code page spells plausibly."""
    beyond_ascii = {cell.text: cell for cell in names if not cell.text.isascii()}
    for text in sorted(beyond_ascii, key=_is_plausible):
        typed = text.encode(encoding, "replace")
        spellings = {text: encoding} if _is_plausible(text) else {}
        for other in get_args(Encoding):
            if _is_plausible(spelling := typed.decode(other, "replace")):
                spellings.setdefault(spelling, other)
        rivals = {other for spelling, other in spellings.items() if spelling != text}
        # Western text reads as something in most code pages, but only the Central European is a likely rival.
        is_close = wary and (encoding != "cp1252" or "cp1250" in rivals)
        if rivals and (is_close or text not in spellings):
            return _ask(beyond_ascii[text], dict(islice(spellings.items(), MOST_OPTIONS)) | {text: encoding})
    return None


def _ask(name: Cell, spellings: dict[str, str]) -> Question:
    asked = Question(_("The file does not say what its encoding is. How is the name “%(cell)s” spelt?"))
    for spelling, encoding in spellings.items():
        asked.offer("%(name)s", (("encoding",), encoding), name=spelling)
    return asked.about(name)


def _is_plausible(name: str) -> bool:
    """Whether each word is letters of one alphabet, with capitals where names have them."""
    for word in re.split(r"[\x00-@\[-`{-\x7f’“”–\xa0]+", name):
        scripts = {unicodedata.name(letter, "?").split()[0] for letter in word}
        accents_alone = scripts == {"LATIN"} and len(word) > 2 and not any(map(str.isascii, word))
        odd_capital = not word.isupper() and any(each.isupper() and not each.isascii() for each in word[1:])
        if not word.isascii() and (not word.isalpha() or len(scripts) > 1 or accents_alone or odd_capital):
            return False
    return True
