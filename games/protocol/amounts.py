"""Reading an amount as a person typed it, in the table's unit."""

import re
import unicodedata

from games.engine.errors import Invalid
from games.engine.errors import gettext_noop as _

_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>[,. '])\d{3}(?:(?P=mark)\d{3})*", re.ASCII)
_SPLIT = re.compile(r"(?P<whole>[\d,. ']*?)(?:(?P<point>[,.])(?P<fraction>\d*))?", re.ASCII)


def read_amount(typed: str, unit: str, decimals: int) -> int:
    """`0.50`, `0,50`, `.5` and `£0.50` are all 50 at a table in pounds."""
    number = _bare_number(typed, unit)
    if number.startswith(("-", "\N{MINUS SIGN}")):
        raise Invalid(_("An amount cannot be less than nothing."))
    grouped = _GROUPED.fullmatch(number)
    if grouped and grouped["mark"] in ",." and number.count(grouped["mark"]) == 1:
        thousands, units = number.split(grouped["mark"])
        raise Invalid(
            _("“%(typed)s” is ambiguous. Type %(small)s or %(large)s, whichever you mean."),
            typed=typed.strip(),
            small=f"{thousands}.{units}".rstrip("0").rstrip("."),
            large=thousands + units,
        )
    whole, fraction = (number, "") if grouped else _split(number, typed, unit)
    if len(fraction := fraction.rstrip("0")) > decimals:
        if not decimals:
            raise Invalid(_("This table counts in whole %(unit)s."), unit=unit)
        raise Invalid(_("An amount in %(unit)s has at most %(most)s decimals."), unit=unit, most=decimals)
    return int("0" + re.sub(r"\D", "", whole) + fraction.ljust(decimals, "0"))


def _bare_number(typed: str, unit: str) -> str:
    text, unit = (unicodedata.normalize("NFKC", part).casefold().strip() for part in (typed, unit))
    return text if unit.isdigit() else text.removeprefix(unit).removesuffix(unit).strip()


def _split(number: str, typed: str, unit: str) -> tuple[str, str]:
    if parts := _SPLIT.fullmatch(number):
        whole, fraction = parts["whole"], parts["fraction"] or ""
        grouped = _GROUPED.fullmatch(whole)
        if whole.isdigit() or (fraction and not whole) or (grouped and grouped["mark"] != parts["point"]):
            return whole, fraction
    raise Invalid(_("“%(typed)s” is not an amount in %(unit)s."), typed=typed.strip(), unit=unit)
