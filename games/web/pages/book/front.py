"""The book's first page: what its reader owes, and the top of every other page."""

from django.http import HttpResponse

from games.book import history
from games.book.money import balances, chart, ledger
from games.book.nights import nights
from games.web.pages.book.money import settling
from games.web.pages.book.play import figures
from games.web.pages.book.reader import Reader, book_page

RECENT_GAMES, RECENT_ENTRIES, TOP = 4, 4, 6


@book_page
def book(reader: Reader) -> HttpResponse:
    table, people, league = reader.table, reader.people, reader.league
    all_nights = nights(table.id)
    course = balances.course(table, people, reader.unit, all_nights, reader.you)
    season = league.table(league.current) if league.asked else None
    return reader.render(
        "book",
        chart=chart.chart(course) if course else None,
        games=history.page(table, people, size=RECENT_GAMES),
        entries=ledger.page(table, people, size=RECENT_ENTRIES),
        season=season,
        league_rows=season and reader.excerpt(season.rows, TOP, lambda row: row[0].ref),
        **settling(reader, TOP),
        **figures(reader, all_nights, TOP),
    )
