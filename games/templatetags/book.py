"""How the book's pages write amounts, times and the names of things."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from typing import Any

from babel.dates import format_date, format_datetime
from babel.lists import format_list
from babel.numbers import format_decimal
from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe
from django.utils.translation import gettext, ngettext, pgettext

from games.book.levels import LEVELS
from games.book.units import Unit, reader_locale
from games.engine.rules import Rules
from games.models import Game, Season

register = template.Library()


@register.filter
def money(amount: int, unit: Unit) -> str:
    return unit.show(amount)


@register.filter
def net(amount: int, unit: Unit) -> str:
    return unit.short(amount, signed=True)


@register.filter
def typed(amount: int, unit: Unit) -> str:
    return unit.typed(amount)


@register.filter
def size(amount: int, unit: Unit) -> str:
    return unit.short(abs(amount))


@register.filter
def owing(balance: int, unit: Unit) -> str:
    """A balance in words, since a sign or a colour could be mistaken for winnings."""
    if not balance:
        # Translators: This and the next two say how a person's balance stands, after their name or a colon.
        return gettext("all square")
    words = gettext("owes %(amount)s") if balance < 0 else gettext("is owed %(amount)s")
    return words % {"amount": unit.show(abs(balance))}


@register.filter
def winnings(amount: int, unit: Unit) -> str:
    return _won_or_lost(amount, unit.short)


@register.filter
def winnings_by_unit(stakes: dict[Unit, int], present: Unit) -> str:
    """Winnings, a line for each unit. The unit is left unnamed only if it is the table's present one."""
    stakes = {unit: amount for unit, amount in stakes.items() if amount} or {present: 0}
    named = stakes.keys() != {present}
    lines = (_won_or_lost(amount, unit.show if named else unit.short) for unit, amount in stakes.items())
    return format_html_join(mark_safe(" <br>"), "{}", ((line,) for line in lines))


def _won_or_lost(amount: int, written: Callable[[int], str]) -> str:
    if not amount:
        return pgettext("neither won nor lost at stakes", "even")
    words = gettext("lost %(amount)s") if amount < 0 else gettext("won %(amount)s")
    return words % {"amount": written(abs(amount))}


@register.filter
def figure(value: float | None) -> str:
    return "–" if value is None else format_decimal(round(value, 2), locale=reader_locale())


@register.filter
def tenths(value: float | None) -> str:
    return "–" if value is None else format_decimal(value, "0.0", reader_locale())


@register.filter
def names(people: Sequence[str], most: int = 5) -> str:
    shown = [format_html("<bdi>{}</bdi>", name) for name in people[:most]]
    if (more := len(people) - len(shown)) > 0:
        shown.append(
            format_html("{}", ngettext("%(count)s other", "%(count)s others", more) % {"count": more})
        )
    return mark_safe(format_list(shown, locale=reader_locale()))  # noqa: S308 - Each part is escaped.


@register.filter
def at(mapping: dict[str, Any], key: str) -> Any:
    return mapping.get(key)


@register.filter
def season_name(season: Season) -> str:
    return season.name or gettext("Season %(number)s") % {"number": season.number}


@register.filter
def in_wins(value: float | None) -> str:
    if value is None:
        return "–"
    shown = round(value, 2)
    sign = "+" if shown > 0 else "−" if shown < 0 else ""
    return format_html('<bdi dir="ltr">{}{}</bdi>', sign, format_decimal(abs(shown), "0.00", reader_locale()))


@register.simple_tag
def when(moment: date, style: str = "time") -> str:
    """A `<time>` element in UTC, which the page's script converts to local time. A bare date has no zone."""
    text = format_date(moment, locale=reader_locale())
    if not isinstance(moment, datetime):
        return format_html('<time datetime="{}">{}</time>', moment.isoformat(), text)
    if style == "time":
        text = format_datetime(moment, "long", locale=reader_locale())
    return format_html('<time datetime="{}" data-style="{}">{}</time>', moment.isoformat(), style, text)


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
        case "cup":
            name = ngettext("Cup, %(count)s round a stage", "Cup, %(count)s rounds a stage", rounds)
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
    parts = [ngettext("%(count)s tile", "%(count)s tiles", rules.tiles) % {"count": rules.tiles}]
    if rules.start:
        parts.append(gettext("starting with %(tiles)s") % {"tiles": " ".join(map(str, rules.start))})
    if rules.first:
        parts.append(gettext("%(tile)s to go") % {"tile": rules.first})
    if rules.unlucky:
        parts.append(gettext("unlucky %(total)s") % {"total": rules.unlucky})
    parts += filter(None, map(differences.get, (rules.pay, rules.one_die, rules.scoring)))
    return format_list(parts, "unit", reader_locale())


@register.filter
def level_name(level: str) -> str:
    return str(LEVELS[level])
