"""The Games tab: standings, past games and score sheets."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.http import Http404, HttpResponse

from games.book import history, standings
from games.book.paging import Leaf, leaf
from games.book.sheet import sheet
from games.book.standings import Standing
from games.engine.table import hosting
from games.reviews import backlog
from games.web.pages.book.reader import PAGE_OF_ROWS, Reader, book_page

RECENT_GAMES, PAGE_OF_GAMES, LEADERS = 8, 30, 6
LARGEST_NUMBER = 2**31 - 2


class Board(NamedTuple):
    """One page of a ranking, and the reader's own rows if they are on another."""

    page: Leaf[Standing]
    own: list[Standing]
    left_out: int


@book_page
def games(reader: Reader) -> HttpResponse:
    book, before = reader.book, reader.number("before")
    size = PAGE_OF_GAMES if before else RECENT_GAMES
    page = book.once(
        ("games", before), lambda: history.page(book.table, book.people, size=size, before=before)
    )
    book.once("reviews asked for", lambda: backlog.ask(book.table.id))
    figures = {} if before else _figures(reader, 1, LEADERS)
    return reader.render("play/games", games=page, before=before, reopens=_reopens(reader), **figures)


@book_page
def all_standings(reader: Reader) -> HttpResponse:
    in_full = reader.request.GET.get("figures") == "all"
    # A review changes luck and choices without a commit, so the number pending is part of the cache key.
    unreviewed = backlog.ask(reader.table.id) if in_full else None
    figures = _figures(reader, reader.number("page") or 1, PAGE_OF_ROWS, unreviewed)
    return reader.render("play/standings", in_full=in_full, **figures)


@book_page
def score_sheet(reader: Reader, number: int) -> HttpResponse:
    book, first = reader.book, min(reader.number("from") or 1, LARGEST_NUMBER)
    found = number <= LARGEST_NUMBER and book.once(
        ("sheet", number, first), lambda: sheet(book.table, book.people, number, first, book.state.game)
    )
    if not found:
        raise Http404
    own = [line.entrant for line in found.result.lines if line.entrant.player.ref in reader.you]
    shown = {"sheet": found, "summary": found.summary, "game": found.summary.game}
    return reader.render("play/sheet", own=own, reopens=_reopens(reader), **shown)


def _reopens(reader: Reader) -> dict[str, Any] | None:
    """The game whose latest round the owner may reopen, and the closed season that it counts for, if any."""
    table = reader.book.state
    if not (reader.owns and table.game and hosting.can_reopen(table)):
        return None
    return {"game": table.game.number, "closed": reader.league.closed(table.game.number)}


def _figures(reader: Reader, page: int, size: int, unreviewed: int | None = None) -> dict[str, Any]:
    book = reader.book
    rules = book.once("rules", lambda: standings.latest_rules(book.table))
    found = book.once(
        ("standings", unreviewed),
        lambda: standings.standings(book.table, book.people, book.unit, rules, book.nights),
    )

    def board(name: str, rows: Sequence[Standing]) -> Board | None:
        if len(rows) <= (page - 1) * size and name == "latest":
            return None
        shown, by_ref = leaf(rows, page, size), book.once((name, unreviewed), lambda: _by_ref(rows))
        here = _by_ref(shown.rows)
        own = [by_ref[ref] for ref in reader.you if ref in by_ref and ref not in here]
        return Board(shown, own, len(rows) - len(here) - len(own))

    return {
        "rules": rules,
        "night": book.nights[-1] if book.nights else None,
        "latest": board("latest", found.latest),
        "all_time": board("all time", found.all_time),
        "has_accuracy": found.has_accuracy,
        "unreviewed": unreviewed,
    }


def _by_ref(rows: Sequence[Standing]) -> dict[str, Standing]:
    return {row.player.ref: row for row in rows}
