"""The league: a season or one of its nights, its teams, and past results."""

from django.http import Http404, HttpResponse

from games.book.league.scoring import LeagueNight
from games.book.results import sheets
from games.book.results.stored import imported_games
from games.models import Season
from games.web.pages.book.reader import Reader, book_page

PAGE_OF_NIGHTS, PAGE_OF_IMPORTS = 5, 30


@book_page
def season(reader: Reader) -> HttpResponse:
    league, number = reader.league, reader.number("season")
    if not (chosen := league.seasons.get(number) if number else league.current):
        raise Http404
    found = league.table(chosen)
    if key := reader.request.GET.get("night"):
        return _night(reader, chosen, next((night for night in found.nights if night.key == key), None))
    before = min(reader.number("before") or len(found.nights), len(found.nights))
    start = max(before - PAGE_OF_NIGHTS * (6 if "before" in reader.request.GET else 1), 0)
    return reader.render(
        "league/league",
        season=found,
        own=[row for row in found.rows if row[0].ref in reader.you],
        nights=[(night, _tops(reader, night)) for night in reversed(found.nights[start:before])],
        older=start,
        past=league.past(),
    )


@book_page
def teams(reader: Reader) -> HttpResponse:
    current = reader.league.current
    return reader.render(
        "league/teams",
        season=current,
        members=[(player, current.teams.get(player.ref, "")) for player in reader.people.members],
        names=sorted(set(current.teams.values())),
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
        high_wins=bool(found) and found[0].best == "high",
        most_bytes=sheets.MOST_BYTES,
    )


def _night(reader: Reader, chosen: Season, night: LeagueNight | None) -> HttpResponse:
    if night is None:
        raise Http404
    found, people = reader.league.night(chosen, night), reader.people
    held = {} if night.games else imported_games(reader.table.id, reader.league.imports, people.ref)
    games = [game for game in held.values() if (game.day, game.season) == (night.day, chosen.number)]
    scores = {player.ref: [game.scores.get(player.ref) for game in games] for player, _line in found.rows}
    return reader.render("league/night", season=found, night=night, scores=scores if games else None)


def _tops(reader: Reader, night: LeagueNight) -> list[str]:
    most = max(night.points.values())
    return [reader.people[ref].name for ref, points in night.points.items() if points == most]
