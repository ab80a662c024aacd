"""The table's book: settling up, standings, past games and the ledger."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.book import balances, chart, history, ledger, reviews, standings
from games.book.people import People
from games.book.units import Unit
from games.models import Table
from games.web.pages.common import table_page

RECENT_GAMES, RECENT_ENTRIES = 8, 6
PAGE_OF_GAMES, PAGE_OF_ENTRIES = 30, 100
LARGEST_NUMBER = 2**31 - 2


@require_safe
@never_cache
@table_page
def book(request: HttpRequest, table: Table) -> HttpResponse:
    people, (_, unit) = People(table), ledger.latest(table)
    course = balances.course(table, people, unit)
    return _render(
        request,
        "book",
        table,
        people,
        unit=unit,
        debts=people.debts(),
        balances=sorted((party for party in people.parties() if party.balance), key=lambda p: -p.balance),
        chart=chart.chart(course) if course else None,
        unreviewed=reviews.backlog.ask(table.id),
        games=history.page(table, people, size=RECENT_GAMES),
        entries=ledger.page(table, people, size=RECENT_ENTRIES),
        **_standings(table, people, unit),
    )


@require_safe
@never_cache
@table_page
def entries(request: HttpRequest, table: Table) -> HttpResponse:
    people, before = People(table), _number(request.GET.get("before"))
    page = ledger.page(table, people, size=PAGE_OF_ENTRIES, before=before)
    return _render(request, "ledger", table, people, entries=page, before=before)


@require_safe
@never_cache
@table_page
def games(request: HttpRequest, table: Table) -> HttpResponse:
    people, before = People(table), _number(request.GET.get("before"))
    page = history.page(table, people, size=PAGE_OF_GAMES, before=before)
    return _render(request, "games", table, people, games=page, before=before)


@require_safe
@never_cache
@table_page
def sheet(request: HttpRequest, table: Table, number: int) -> HttpResponse:
    people, first = People(table), _number(request.GET.get("from")) or 1
    if number > LARGEST_NUMBER or not (found := history.sheet(table, people, number, first)):
        raise Http404
    return _render(request, "sheet", table, people, sheet=found, summary=found.summary)


def _standings(table: Table, people: People, unit: Unit) -> dict[str, Any]:
    rules, evening = standings.latest_rules(table), standings.latest_evening(table)
    all_time = standings.standings(table, people, unit, rules)
    since = evening.since if evening else None
    return {
        "rules": rules,
        "evening": evening,
        "is_tonight": evening and timezone.now() - evening.last_round_at < standings.BREAK,
        "all_time": all_time,
        "tonight": standings.standings(table, people, unit, rules, since) if since else None,
    }


def _number(text: str | None) -> int | None:
    """A place in a list. A link that has been mangled leads to the list's start."""
    plain = text and len(text) < 10 and text.isascii() and text.isdigit()
    return int(text) if text and plain else None


def _render(request: HttpRequest, name: str, table: Table, people: People, **context: Any) -> HttpResponse:
    return render(request, f"frontend/book/{name}.html", {"table": table, "people": people, **context})


urlpatterns = [
    path("t/<str:code>/book", book, name="book"),
    path("t/<str:code>/book/ledger", entries, name="ledger"),
    path("t/<str:code>/book/games", games, name="history"),
    path("t/<str:code>/book/games/<int:number>", sheet, name="sheet"),
]
