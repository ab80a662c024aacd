"""What every page of the book starts from: the shared edition, and who is reading it."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, Literal, TypeVar

from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.book import edition
from games.book.paging import Leaf, leaf
from games.models import Table
from games.web.pages.book.parts import Parts
from games.web.pages.common import View, found_by, table_page

T = TypeVar("T")

PAGE_OF_ROWS = 50


class Reader:
    def __init__(self, request: HttpRequest, book: edition.Edition) -> None:
        self.request, self.book, self.address = request, book, request.get_full_path()
        self.version = book.exact_until
        self.table, self.people, self.club, self.league = book.table, book.people, book.club, book.league
        self.entries, self.unit = book.entries, book.unit
        self.you = list(found_by(request).players)
        self.owns = book.owner in self.you
        self.parts = Parts(self.you)

    @property
    def audience(self) -> Literal["owner", "player", "visitor"]:
        """All that a shared part may know of its reader."""
        return "owner" if self.owns else "player" if self.you else "visitor"

    @property
    def facts(self) -> dict[str, Any]:
        """The data that the page's Preact components need."""
        unit = {"unit": self.book.stakes.unit, "decimals": self.book.stakes.decimals}
        return {"you": self.you, "owner": self.book.owner, "unit": unit}

    def number(self, name: str) -> int | None:
        """A whole number from the query string. A mangled one gives None, and so the start of the list."""
        return _whole_number(self.request.GET.get(name, ""))

    def page_of(self, rows: Sequence[T], size: int = PAGE_OF_ROWS) -> Leaf[T]:
        return leaf(rows, self.number("page") or 1, size)

    def render(self, name: str, /, **context: Any) -> HttpResponse:
        """Render the whole page or, if the request lists the parts that it holds, only the others as JSON."""
        common = {"reader": self, "book": self.book, "audience": self.audience, "tab": name.partition("/")[0]}
        common |= {"table": self.table, "people": self.people, "unit": self.unit, "query": self.request.GET}
        page = render_to_string(f"frontend/book/{name}.html", common | context, self.request)
        if (held := self.request.headers.get("Book-Parts")) is None:
            return HttpResponse(self.parts.whole(page, self.version))
        return JsonResponse(self.parts.changes(page, self.version, held.split()))


def book_page(view: Callable[..., HttpResponseBase]) -> View:
    """Decorate a view to take a `Reader`. An open page that already has this edition gets a 304."""

    @require_safe
    @never_cache
    @table_page
    def answer(request: HttpRequest, table: Table, **named: Any) -> HttpResponseBase:
        book, has = edition.current(table), _whole_number(request.headers.get("Book-Has", ""))
        if has is not None and book.version <= has <= book.exact_until:
            return HttpResponse(status=304)
        return view(Reader(request, book), **named)

    @wraps(view)
    def wrapped(asker: HttpRequest | Reader, **named: Any) -> HttpResponseBase:
        """One page may show another, by passing on its reader."""
        return view(asker, **named) if isinstance(asker, Reader) else answer(asker, **named)

    return wrapped


def _whole_number(text: str) -> int | None:
    return int(text) if len(text) < 14 and text.isascii() and text.isdigit() else None
