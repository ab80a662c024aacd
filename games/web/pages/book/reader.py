"""What every page of the book starts from: the table, its people, and who is reading."""

from collections.abc import Callable, Sequence
from functools import cached_property, wraps
from typing import Any, Generic, NamedTuple, TypeVar

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.book.league.seasons import League
from games.book.money import ledger
from games.book.money.debts import club_of
from games.book.people import People
from games.models import Table
from games.web.levels import shown_name
from games.web.pages.common import View, phone_players, table_page

T = TypeVar("T")


class Excerpt(NamedTuple, Generic[T]):
    rows: Sequence[T]
    left_out: int


class Reader:
    def __init__(self, request: HttpRequest, table: Table) -> None:
        self.request, self.table, self.people = request, table, People(table)
        for player in self.people.all:
            player.name = shown_name(player.name, player.level)
        self.club = club_of(table)
        self.league = League(table, self.people)
        self.entries, self.unit = ledger.latest(table)

    @cached_property
    def you(self) -> list[str]:
        """The refs of this phone's players."""
        return list(phone_players(self.request).filter(table=self.table).values_list("ref", flat=True))

    def number(self, name: str) -> int | None:
        """From the query. A link that has been mangled leads to the start of its list."""
        text = self.request.GET.get(name, "")
        return int(text) if len(text) < 14 and text.isascii() and text.isdigit() else None

    def excerpt(self, rows: Sequence[T], most: int, ref: Callable[[T], str]) -> Excerpt[T]:
        """The first few, and the reader's own."""
        shown = [row for place, row in enumerate(rows) if place < most or ref(row) in self.you]
        return Excerpt(shown, len(rows) - len(shown))

    def render(self, name: str, **context: Any) -> HttpResponse:
        shared = {"reader": self, "table": self.table, "people": self.people, "unit": self.unit}
        return render(self.request, f"frontend/book/{name}.html", shared | context)


def book_page(view: View) -> View:
    @require_safe
    @never_cache
    @table_page
    @wraps(view)
    def wrapped(request: HttpRequest, table: Table, **named: Any) -> HttpResponseBase:
        return view(Reader(request, table), **named)

    return wrapped
