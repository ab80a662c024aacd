"""The rules and strategy page. Every figure on it is worked out by the solver."""

import asyncio

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games import database
from games.book.levels import LEVELS
from games.engine.presets import BOXES
from games.engine.rules import Rules, Tiles
from games.identity import codes
from games.solver.results import Opening, SeatOdds, Strategy
from games.web import requester
from games.web.choices import BOX_WORDS, choices
from games.workers import solving

# The rules must not wait on a solver that is busy with someone's review.
PATIENCE_S = 8

STUDIED = ("classic", "full_house", "three_down", "jackpot")

Row = list[str]


@require_safe
async def guide(request: HttpRequest) -> HttpResponse:
    box = request.GET.get("box", "").replace("-", "_")
    box = box if box in STUDIED else "classic"
    strategy = await _strategy(BOXES[box], requester.address(request))
    code = codes.normalise(request.GET.get("table", ""))
    context = {
        "table": code if len(code) == codes.LENGTH else None,
        "box": box,
        "boxes": {key: BOX_WORDS[key][0] for key in STUDIED},
        "weaker_levels": list(LEVELS.values())[:-1],
        "figures": _figures(strategy) if strategy else None,
    }
    return await database.run_long(
        render, request, "frontend/guide.html", context, share=requester.address(request)
    )


@require_safe
def form_choices(request: HttpRequest) -> HttpResponse:
    return JsonResponse(choices())


async def _strategy(rules: Rules, asker: str) -> Strategy | None:
    try:
        return await asyncio.wait_for(solving.strategy(rules, asker=asker), PATIENCE_S)
    except (TimeoutError, solving.Busy, solving.Unavailable):
        return None


def _figures(strategy: Strategy) -> dict[str, object]:
    """A strategy, written out for the reader."""
    odds = strategy.odds
    return {
        "shut_chance": _percent(odds.shut_chance, 2),
        "one_in": _number(1 / odds.shut_chance, 0),
        "mean_score": _number(odds.mean_score, 1),
        "openings": [_opening_row(opening) for opening in strategy.openings],
        "seats": [_seats_row(table) for table in strategy.seats],
        "ladder": [_ladder_row(level, strategy.ladder) for level in list(LEVELS)[1:]],
        "exact": all(table.exact for table in strategy.seats),
    }


def _opening_row(opening: Opening) -> Row:
    return [
        _sum(opening.dice or (opening.total,)),
        _sum(opening.to_shut),
        _percent(opening.shut_chance),
        _sum(opening.to_score),
        _number(opening.mean_score, 1),
    ]


def _seats_row(table: SeatOdds) -> Row:
    shares, stakes = table.win_share, table.net_stakes
    return [
        str(len(shares)),
        _percent(shares[0]),
        _percent(shares[-1]),
        _signed(stakes[0]),
        _signed(stakes[-1]),
    ]


def _ladder_row(level: str, ladder: dict[str, float]) -> Row:
    shares = (ladder.get(f"{level}>{weaker}") for weaker in list(LEVELS)[:-1])
    return [str(LEVELS[level]), *("" if share is None else _percent(share) for share in shares)]


def _sum(tiles: Tiles) -> str:
    return "+".join(map(str, tiles))


def _number(value: float, places: int) -> str:
    return number_format(f"{value:.{places}f}", places)


def _signed(value: float) -> str:
    return ("−" if round(value, 2) < 0 else "+") + _number(abs(value), 2)


def _percent(chance: float, places: int = 1) -> str:
    return _("%(number)s%%") % {"number": _number(100 * chance, places)}
