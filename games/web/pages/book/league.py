"""The league: a season or one of its nights, its teams, and past results."""

from django.http import Http404, HttpResponse

from games.book.imported import imported_games
from games.book.league.scoring import LeagueNight
from games.imports.sheets.grid import MOST_BYTES
from games.models import Season
from games.web.pages.book.money import page_or_all
from games.web.pages.book.reader import Reader, book_page

PAGE_OF_NIGHTS, PAGE_OF_IMPORTS = 5, 30


@book_page
def season(reader: Reader) -> HttpResponse:
    league, number = reader.league, reader.number("season")
    if not (chosen := league.seasons.get(number) if number else league.current):
        raise Http404
    found = reader.book.once(("season", chosen.number), lambda: league.table(chosen))
    if key := reader.request.GET.get("night"):
        return _night(reader, chosen, next((night for night in found.nights if night.key == key), None))
    before = min(reader.number("before") or len(found.nights), len(found.nights))
    start = max(before - PAGE_OF_NIGHTS * (6 if "before" in reader.request.GET else 1), 0)
    return reader.render(
        "league/league",
        season=found,
        is_current=chosen is league.current,
        page=page_or_all(reader, found.rows),
        own=[found.lines[ref] for ref in reader.you if ref in found.lines],
        nights=lambda: [(night, _tops(reader, night)) for night in reversed(found.nights[start:before])],
        older=start,
        past=reader.book.once("past seasons", league.past),
    )


@book_page
def teams(reader: Reader) -> HttpResponse:
    league = reader.book.state.league
    return reader.render(
        "league/teams",
        season=reader.league.current,
        league=league,
        page=reader.page_of(reader.people.members if reader.owns else []),
        names=sorted({*league.team_names, *league.teams.values()}),
    )


@book_page
def imports(reader: Reader) -> HttpResponse:
    before = reader.number("before")
    standing = reader.table.imports.filter(taken_back=False).defer("games").order_by("-number")
    found = list((standing.filter(number__lt=before) if before else standing)[:PAGE_OF_IMPORTS])
    return reader.render(
        "league/import",
        imports=[(each, reader.league.seasons.get(each.season)) for each in found],
        older=found[-1].number if len(found) == PAGE_OF_IMPORTS else None,
        most_bytes=MOST_BYTES,
    )


def _night(reader: Reader, chosen: Season, night: LeagueNight | None) -> HttpResponse:
    if night is None:
        raise Http404
    found = reader.book.once(("night", chosen.number, night.key), lambda: reader.league.night(chosen, night))

    def scores() -> dict[str, list[int | None]]:
        """The scores of an imported night. One that was played here has its score sheets instead."""
        held = (
            {} if night.games else imported_games(reader.table.id, reader.league.imports, reader.people.ref)
        )
        games = [game for game in held.values() if (game.day, game.season) == (night.day, chosen.number)]
        return {ref: [game.scores.get(ref) for game in games] for ref in found.lines} if games else {}

    page = page_or_all(reader, found.rows)
    return reader.render("league/night", season=found, night=night, page=page, read_scores=scores)


def _tops(reader: Reader, night: LeagueNight) -> list[str]:
    most = max(night.points.values())
    return [reader.people[ref].name for ref, points in night.points.items() if points == most]
