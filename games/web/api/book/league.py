"""The league. Anyone who knows a table's code may read it."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from ninja import Router

from games.book import export
from games.book.league.points import Line
from games.book.league.seasons import League, LeagueTable
from games.book.people import People
from games.engine.errors import gettext_noop as _
from games.models import Table
from games.protocol.errors import NotFound
from games.web.api.book.figures import CSV, csv_download
from games.web.api.common import answer, find_table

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
    asked, found = _season(find_table(request, code), season)
    return answer(
        LeagueAnswer(
            asked,
            SeasonName(found.season.number, found.season.name, found.season.best_nights),
            len(found.nights),
            [PlayerRow(*_figures(player.name, line), player.ref) for player, line in found.rows],
            [TeamRow(*_figures(line.key, line)) for line in found.teams],
        )
    )


@router.get("/tables/{code}/league.csv", response={200: None}, openapi_extra=CSV)
def league_csv(request: HttpRequest, code: str, season: int | None = None) -> StreamingHttpResponse:
    """One row for each person in a season, the best first."""
    table = find_table(request, code)
    return csv_download(request, table, "league", export.league_csv(_season(table, season)[1]))


def _season(table: Table, number: int | None) -> tuple[bool, LeagueTable]:
    found = League(table, People(table))
    if not (season := found.current if number is None else found.seasons.get(number)):
        raise NotFound(_("This table has had no season %(number)s."), number=number)
    return found.asked, found.table(season)


def _figures(name: str, line: Line) -> tuple[int, str, float, int, int | None, float | None]:
    return line.place, name, line.points, line.nights, line.before, line.latest
