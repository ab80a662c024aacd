"""How pages write a person's accuracy and its trend."""

from babel.numbers import format_percent
from django import template
from django.utils.html import format_html
from django.utils.translation import gettext

from games.book.accuracy import Accuracy
from games.book.units import reader_locale

register = template.Library()

_LOOKS = {"up": ("good", "▲"), "down": ("bad", "▼"), "steady": ("muted", "")}


@register.filter
def percent(share: float) -> str:
    """A share as a percentage. Only flawless play rounds to 100%."""
    return format_percent(min(share, 0.99) if share < 1 else 1, locale=reader_locale())


@register.filter
def trend(accuracy: Accuracy) -> str:
    if accuracy.trend is None:
        return ""
    return format_html('<span class="{}">{} {}</span>', *_LOOKS[accuracy.trend], _words(accuracy))


@register.filter
def accuracy_cell(accuracy: Accuracy | None) -> str:
    if accuracy is None:
        return "–"
    if accuracy.trend in (None, "steady"):
        return percent(accuracy.share)
    look, arrow = _LOOKS[accuracy.trend]
    return format_html(
        '{0}&nbsp;<span class="{1}" role="img" title="{3}" aria-label="{3}">{2}</span>',
        percent(accuracy.share),
        look,
        arrow,
        _words(accuracy),
    )


def _words(accuracy: Accuracy) -> str:
    if accuracy.trend == "steady":
        return gettext("Holding steady")
    line = gettext("Up from %(share)s") if accuracy.trend == "up" else gettext("Down from %(share)s")
    return line % {"share": percent(accuracy.before or 0)}
