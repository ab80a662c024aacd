"""The pages of a table's book."""

from django.urls import path

from games.web.pages.book import front, league, money, play

urlpatterns = [
    path("t/<str:code>/book", front.book, name="book"),
    path("t/<str:code>/book/settle", money.settle, name="settle"),
    path("t/<str:code>/book/ledger", money.entries, name="ledger"),
    path("t/<str:code>/book/repeat", money.repeat, name="repeat"),
    path("t/<str:code>/book/standings", play.all_standings, name="standings"),
    path("t/<str:code>/book/games", play.games, name="history"),
    path("t/<str:code>/book/games/<int:number>", play.score_sheet, name="sheet"),
    path("t/<str:code>/book/league", league.season, name="league"),
    path("t/<str:code>/book/league/teams", league.teams, name="teams"),
    path("t/<str:code>/book/league/import", league.imports, name="imports"),
]
