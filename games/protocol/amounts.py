"""Reading an amount as a person typed it, in the table's unit."""

import re
import unicodedata
from contextlib import suppress

from babel import UnknownLocaleError
from babel.numbers import get_decimal_symbol

from games.engine.errors import Invalid
from games.engine.errors import gettext_noop as _

_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>[,. '])\d{3}(?:(?P=mark)\d{3})*", re.ASCII)
_SPLIT = re.compile(r"(?P<whole>[\d,. ']*?)(?:(?P<point>[,.])(?P<fraction>\d*))?", re.ASCII)
_MARKS = str.maketrans("\N{ARABIC THOUSANDS SEPARATOR}\N{ARABIC COMMA}’", "','")
_ARABIC_POINT = "\N{ARABIC DECIMAL SEPARATOR}"

_CENTS = r"c|ct|cts|¢|cents?|centimes?|céntimos?|centavos?"
_HUNDREDTHS = {"£": r"p|pence", "€": _CENTS, "$": _CENTS}


def read_amount(typed: str, unit: str, decimals: int, language: str = "en") -> int:
    """An amount in the smallest unit: `0.50`, `0,50`, `.5`, `£0.50` and `50p` are all 50 in pounds.

    The language matters only for the likes of `1,125`, where the mark could be a decimal point or a thousands
    separator.
    """
    number = _bare_number(typed, unit)
    if number.startswith(("-", "\N{MINUS SIGN}")):
        raise Invalid(_("An amount cannot be less than nothing."))
    if (words := _HUNDREDTHS.get(unit[-1])) and (small := re.fullmatch(rf"(\d+) ?(?:{words})", number)):
        whole, fraction = small[1].zfill(3)[:-2], small[1].zfill(3)[-2:]
    elif _ARABIC_POINT in number:
        whole, fraction = _split(number.replace(_ARABIC_POINT, "."), typed, unit)
    elif not (grouped := _GROUPED.fullmatch(number)):
        whole, fraction = _split(number, typed, unit)
    elif grouped["mark"] in ",." and number.count(grouped["mark"]) == 1:
        whole, fraction = number.split(grouped["mark"])
        if decimals < len(fraction) or grouped["mark"] != _point(language):
            raise _ambiguous(typed, whole, fraction, decimals, language)
    else:
        whole, fraction = number, ""
    if len(fraction := fraction.rstrip("0")) > decimals:
        if not decimals:
            raise Invalid(_("This table counts in whole %(unit)s."), unit=unit)
        raise Invalid(_("An amount in %(unit)s has at most %(most)s decimals."), unit=unit, most=decimals)
    return int("0" + re.sub(r"\D", "", whole) + fraction.ljust(decimals, "0"))


def _ambiguous(typed: str, whole: str, fraction: str, decimals: int, language: str) -> Invalid:
    """The refusal for an ambiguous amount. Both of its suggestions are valid at this table."""
    kept = fraction[:decimals].rstrip("0")
    return Invalid(
        _("“%(typed)s” is ambiguous. Type %(small)s or %(large)s, whichever you mean."),
        typed=typed.strip(),
        small=whole + _point(language) + fraction[:decimals] if kept else whole,
        large=whole + fraction,
    )


def _point(language: str) -> str:
    with suppress(UnknownLocaleError, ValueError):
        return get_decimal_symbol(language.partition("-")[0])
    return "."


def _bare_number(typed: str, unit: str) -> str:
    text, unit = (unicodedata.normalize("NFKC", part).casefold() for part in (typed, unit))
    text = "".join(c for c in text if unicodedata.category(c) != "Cf").strip()
    text = text if unit.isdigit() else text.removeprefix(unit).removesuffix(unit).strip()
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text).translate(_MARKS)


def _split(number: str, typed: str, unit: str) -> tuple[str, str]:
    if parts := _SPLIT.fullmatch(number):
        whole, fraction = parts["whole"], parts["fraction"] or ""
        grouped = _GROUPED.fullmatch(whole)
        if whole.isdigit() or (fraction and not whole) or (grouped and grouped["mark"] != parts["point"]):
            return whole, fraction
    raise Invalid(_("“%(typed)s” is not an amount in %(unit)s."), typed=typed.strip(), unit=unit)
