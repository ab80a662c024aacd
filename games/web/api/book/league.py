"""A season's table, as JSON and as CSV."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.text import slugify
from ninja import Router
from pydantic_core import to_json

from games.book import edition, export
from games.book.league.points import Line
from games.book.league.seasons import LeagueTable
from games.engine.errors import gettext_noop as _
from games.protocol.errors import NotFound
from games.web.api.book.figures import CSV, csv_download
from games.web.api.common import find_table, raw_answer

router = Router(tags=["league"])


@dataclass(frozen=True, slots=True)
class SeasonName:
    number: int
    name: str
    best_nights: int | None


@dataclass(frozen=True, slots=True)
class TeamRow:
    place: int
    name: str
    points: float
    nights: int
    before: int | None
    latest: float | None


@dataclass(frozen=True, slots=True)
class PlayerRow(TeamRow):
    player: str


@dataclass(frozen=True, slots=True)
class LeagueAnswer:
    asked: bool
    season: SeasonName
    nights: int
    rows: list[PlayerRow]
    teams: list[TeamRow]


@router.get("/tables/{code}/league", response=LeagueAnswer)
def league(request: HttpRequest, code: str, season: int | None = None) -> HttpResponse:
    """A season's table, the best first. `before` is the place before the latest night."""
    book = edition.current(find_table(request, code))
    found = _season(book, season)

    def as_json() -> bytes:
        return to_json(
            LeagueAnswer(
                book.league.asked,
                SeasonName(found.season.number, found.season.name, found.season.best_nights),
                len(found.nights),
                [PlayerRow(*_figures(player.name, line), player.ref) for player, line in found.rows],
                [TeamRow(*_figures(line.key, line)) for line in found.teams],
            )
        )

    return raw_answer(book.once(("league as JSON", found.season.number), as_json))


@router.get("/tables/{code}/league.csv", response={200: None}, openapi_extra=CSV)
def league_csv(request: HttpRequest, code: str, season: int | None = None) -> StreamingHttpResponse:
    """One row for each person in a season, the best first."""
    table = find_table(request, code)
    found = _season(edition.current(table), season)
    name = slugify(f"league {found.season.number} {found.season.name}", allow_unicode=True)
    return csv_download(request, table, name, export.league_csv(found))


def _season(book: edition.Edition, number: int | None) -> LeagueTable:
    if not (season := book.league.current if number is None else book.league.seasons.get(number)):
        raise NotFound(_("This table has had no season %(number)s."), number=number)
    return book.once(("season", season.number), lambda: book.league.table(season))


def _figures(name: str, line: Line) -> tuple[int, str, float, int, int | None, float | None]:
    return line.place, name, line.points, line.nights, line.before, line.latest
