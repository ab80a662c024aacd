"""How the book's pages write amounts, times and the names of things."""

from datetime import datetime

from django import template
from django.utils.formats import date_format, number_format
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext

from games.book.units import Unit
from games.engine.rules import Rules
from games.models import Game
from games.web.levels import LEVELS

register = template.Library()


@register.filter
def money(amount: int, unit: Unit) -> str:
    return unit.show(amount)


@register.filter
def net(amount: int, unit: Unit) -> str:
    return unit.short(amount, signed=True)


@register.filter
def typed(amount: int, unit: Unit) -> str:
    """As it would be typed into a form."""
    return str(unit.value(abs(amount)))


@register.filter
def tone(amount: float | None) -> str:
    shown = round(amount or 0, 2)
    return "good" if shown > 0 else "bad" if shown < 0 else ""


@register.filter
def in_wins(value: float | None) -> str:
    if value is None:
        return "–"
    shown = round(value, 2)
    return ("+" if shown > 0 else "−" if shown < 0 else "") + number_format(f"{abs(shown):.2f}")


@register.simple_tag
def when(at: datetime, style: str = "time") -> str:
    """In UTC, until the page's script puts it in the reader's own time."""
    text = date_format(at, "j M Y, H:i e" if style == "time" else "j M Y")
    return format_html('<time datetime="{}" data-style="{}">{}</time>', at.isoformat(), style, text)


@register.filter
def format_name(game: Game) -> str:
    rounds = game.settings["format"]["rounds"]
    match game.kind:
        case "knockout":
            return gettext("Knockout at %(limit)s") % {"limit": game.limit}
        case "race":
            return gettext("Race to %(limit)s") % {"limit": game.limit}
        case "tug":
            return gettext("Tug")
        case "totals":
            name = ngettext("Total of %(count)s round", "Total of %(count)s rounds", rounds)
        case _ if rounds is None:
            return gettext("Open-ended rounds")
        case _:
            name = ngettext("%(count)s round", "%(count)s rounds", rounds)
    return name % {"count": rounds}


@register.filter
def box_name(rules: Rules) -> str:
    """The size of the box, and whatever else differs from the usual rules."""
    differences = {
        "two_at_most": gettext("two tiles at most"),
        "jackpot": gettext("Jackpot"),
        "under_six": gettext("one die under six"),
        "six_or_less": gettext("one die at six or less"),
        "never": gettext("always two dice"),
        "digital": gettext("digital scoring"),
        "count": gettext("a point a tile"),
    }
    parts = [gettext("%(count)s tiles") % {"count": rules.tiles}]
    if rules.start:
        parts.append(gettext("starting with %(tiles)s") % {"tiles": " ".join(map(str, rules.start))})
    parts += filter(None, map(differences.get, (rules.pay, rules.one_die, rules.scoring)))
    return ", ".join(parts)


@register.filter
def level_name(level: str) -> str:
    return str(LEVELS[level])
