"""The book opens at the first of its tabs that the table has."""

from django.http import HttpResponseBase

from games.web.pages.book import league, money, play
from games.web.pages.book.reader import Reader, book_page


@book_page
def book(reader: Reader) -> HttpResponseBase:
    if reader.book.has_money:
        return money.settle(reader)
    return league.season(reader) if reader.league.asked else play.games(reader)
