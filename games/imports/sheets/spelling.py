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


def question(names: Iterable[Cell], encoding: str, *, sure: bool) -> Question | None:
    """About a name that came out garbled or, unless the guess is `sure`, that could be spelt otherwise."""
    beyond_ascii = {cell.text: cell for cell in names if not cell.text.isascii()}
    for text in sorted(beyond_ascii, key=_is_plausible):
        typed = text.encode(encoding, "replace")
        spellings: dict[str, str] = {text: encoding} if _is_plausible(text) else {}
        for other in get_args(Encoding):
            if _is_plausible(spelling := typed.decode(other, "replace")):
                spellings.setdefault(spelling, other)
        if spellings.keys() - {text} and not (sure and _is_plausible(text)):
            asked = Question(
                _("The file does not say what its encoding is. How is the name “%(cell)s” spelt?")
            )
            for spelling, name in [
                *islice(spellings.items(), MOST_OPTIONS),
                *[(text, encoding)] * (text not in spellings),
            ]:
                asked.offer("%(name)s", (("encoding",), name), name=spelling)
            return asked.about(beyond_ascii[text])
    return None


def _is_plausible(name: str) -> bool:
    """Whether each word is letters of one alphabet, with capitals where names have them."""
    for word in re.split(r"[\x00-@\[-`{-\x7f’“”–\xa0]+", name):
        scripts = {unicodedata.name(letter, "?").split()[0] for letter in word}
        accents_alone = scripts == {"LATIN"} and len(word) > 2 and not any(map(str.isascii, word))
        odd_capital = not word.isupper() and any(each.isupper() and not each.isascii() for each in word[1:])
        if not word.isascii() and (not word.isalpha() or len(scripts) > 1 or accents_alone or odd_capital):
            return False
    return True
