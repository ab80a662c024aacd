"""The address of every page."""

from functools import partial

from django.urls import path, re_path

from games.web.pages import app, common, guide, home, language, practice, review, table
from games.web.pages.book import front, league, money, play

urlpatterns = [
    path("", home.home, name="home"),
    path("host", home.host, name="host"),
    path("join", home.join, name="join"),
    path("me", home.me, name="me"),
    path("recover", home.recover, name="recover"),
    path("console", home.console_link, name="console"),
    path("app", app.launch, name="app"),
    path("app.webmanifest", app.manifest, name="manifest"),
    path("app/edition", app.edition),
    path("app/offline", app.offline),
    path("service-worker.js", app.service_worker),
    path("privacy", home.privacy, name="privacy"),
    path("practice", practice.practice, name="practice"),
    path("rules", guide.guide, name="guide"),
    path("rules/choices.json", guide.form_choices),
    path("t/<str:code>", partial(table.show, template="frontend/table.html"), name="table"),
    path("t/<str:code>/tv", partial(table.show, template="frontend/screen.html"), name="screen"),
    path("t/<str:code>/qr.svg", table.qr_code, name="qr"),
    path("t/<str:code>/games/<int:number>", review.review, name="review"),
    path("t/<str:code>/book", front.book, name="book"),
    path("t/<str:code>/book/settle", money.settle, name="settle"),
    path("t/<str:code>/book/settle.txt", money.summary),
    path("t/<str:code>/book/parties", money.parties),
    path("t/<str:code>/book/bar", money.bar_list, name="bar"),
    path("t/<str:code>/book/kitty", money.kitty_account, name="kitty"),
    path("t/<str:code>/book/ledger", money.entries, name="ledger"),
    path("t/<str:code>/book/repeat", money.repeat, name="repeat"),
    path("t/<str:code>/book/standings", play.all_standings, name="standings"),
    path("t/<str:code>/book/games", play.games, name="history"),
    path("t/<str:code>/book/games/<int:number>", play.score_sheet, name="sheet"),
    path("t/<str:code>/book/league", league.season, name="league"),
    path("t/<str:code>/book/league/teams", league.teams, name="teams"),
    path("t/<str:code>/book/league/import", league.imports, name="imports"),
    path("language", language.menu, name="language"),
    path("language/<code>", language.choose, name="choose-language"),
    path("jsi18n", language.Catalogue.as_view(), name="javascript-catalog"),
    path("jsi18n/first", language.FirstCatalogue.as_view(), name="first-catalog"),
    re_path(r"^(?!api/|admin/)(?P<page>\w.*?)/$", common.without_slash),
]
