"""Amounts as people read them, in their own language."""

import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from babel import Locale
from babel.localedata import locale_identifiers
from babel.numbers import NumberPattern, format_decimal, parse_pattern
from django.utils.translation import get_language, gettext, ngettext, to_locale


@dataclass(frozen=True, slots=True)
class Unit:
    name: str = "points"
    decimals: int = 0

    def value(self, amount: int) -> Decimal:
        return Decimal(amount).scaleb(-self.decimals)

    def short(self, amount: int, *, signed: bool = False) -> str:
        """The amount with its currency sign. A unit that is a word is left off."""
        sign = "\N{MINUS SIGN}" if amount < 0 else "+" if signed and amount else ""
        locale = reader_locale()
        pattern = _pattern(locale, self.decimals, currency=self.is_sign)
        digits: str = pattern.apply(self.value(abs(amount)), locale)
        return sign + digits.replace("¤", self.name)

    def show(self, amount: int, *, signed: bool = False) -> str:
        text = self.short(amount, signed=signed)
        if self.name == "points":
            count = abs(amount) // 10**self.decimals
            return ngettext("%(amount)s point", "%(amount)s points", count) % {"amount": text}
        return text if self.is_sign else gettext("%(amount)s %(unit)s") % {"amount": text, "unit": self.name}

    def typed(self, amount: int) -> str:
        """The amount as it would be typed into a form."""
        return format_decimal(self.value(abs(amount)), "0." + "0" * self.decimals, reader_locale())

    @property
    def is_sign(self) -> bool:
        return unicodedata.category(self.name[-1]) == "Sc"


def reader_locale() -> Locale:
    return _locale(get_language())


@lru_cache
def _locale(language: str) -> Locale:
    return Locale.negotiate([to_locale(language), language[:2]], locale_identifiers()) or Locale("en")


@lru_cache
def _pattern(locale: Locale, decimals: int, *, currency: bool) -> NumberPattern:
    """The language's own pattern, with the table's decimals in place of a currency's."""
    pattern = parse_pattern(
        (locale.currency_formats["standard"] if currency else locale.decimal_formats[None]).pattern
    )
    pattern.frac_prec = (decimals, decimals)
    return pattern
