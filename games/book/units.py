"""Amounts as people read them."""

import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from django.utils.formats import number_format
from django.utils.translation import ngettext


@dataclass(frozen=True, slots=True)
class Unit:
    name: str = "points"
    decimals: int = 0

    def value(self, amount: int) -> Decimal:
        return Decimal(amount).scaleb(-self.decimals)

    def short(self, amount: int, *, signed: bool = False) -> str:
        """With a currency's sign, but without a unit that is a word."""
        sign = "\N{MINUS SIGN}" if amount < 0 else "+" if signed and amount else ""
        digits = number_format(self.value(abs(amount)), self.decimals, force_grouping=True)
        return sign + (self.name if self.is_sign else "") + digits

    def show(self, amount: int, *, signed: bool = False) -> str:
        text = self.short(amount, signed=signed)
        if self.name == "points":
            count = abs(amount) // 10**self.decimals
            return ngettext("%(amount)s point", "%(amount)s points", count) % {"amount": text}
        return text if self.is_sign else f"{text} {self.name}"

    @property
    def is_sign(self) -> bool:
        return unicodedata.category(self.name[-1]) == "Sc"
