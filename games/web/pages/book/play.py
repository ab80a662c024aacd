"""Standings, past games and score sheets."""

from typing import Any

from django.http import Http404, HttpResponse

from games.book import history, reviews, standings
from games.book.nights import Night, nights
from games.book.sheet import sheet
from games.engine.table.seating import MAX_PLAYERS
from games.web.pages.book.reader import Reader, book_page

PAGE_OF_GAMES = 30
LARGEST_NUMBER = 2**31 - 2


@book_page
def all_standings(reader: Reader) -> HttpResponse:
    return reader.render("play/standings", **figures(reader, nights(reader.table.id)))


@book_page
def games(reader: Reader) -> HttpResponse:
    before = reader.number("before")
    page = history.page(reader.table, reader.people, size=PAGE_OF_GAMES, before=before)
    return reader.render("play/games", games=page, before=before)


@book_page
def score_sheet(reader: Reader, number: int) -> HttpResponse:
    first = reader.number("from") or 1
    if number > LARGEST_NUMBER or not (found := sheet(reader.table, reader.people, number, first)):
        raise Http404
    return reader.render("play/sheet", sheet=found, summary=found.summary, game=found.summary.game)


def figures(reader: Reader, all_nights: list[Night], most: int = MAX_PLAYERS) -> dict[str, Any]:
    rules = standings.latest_rules(reader.table)
    found = standings.standings(reader.table, reader.people, reader.unit, rules, all_nights)
    latest, all_time = (reader.excerpt(rows, most, lambda row: row.player.ref) for rows in found)
    return {
        "rules": rules,
        "night": all_nights[-1] if all_nights else None,
        "latest": latest,
        "all_time": all_time,
        "has_accuracy": any(row.accuracy for row in found.all_time),
        "unreviewed": reviews.backlog.ask(reader.table.id),
    }
