"""The projection of a table's club rows: its name, seasons, imports and settling up."""

from collections.abc import Iterator
from datetime import datetime

from games import models
from games.engine.table.events import Event, Named
from games.engine.table.league import ImportTakenBack, ResultsImported
from games.engine.table.settling import SettlingEvent
from games.engine.table.state import Table
from games.storage import row_keys
from games.storage.rows import Row


def after(table_id: str, before: Table, table: Table, event: Event, now: datetime) -> Iterator[Row]:
    changed = table.settling is not before.settling
    # A link's event must make a row even once erased, or the audit's replay would not account for it.
    if isinstance(event, Named | SettlingEvent) or (changed and _said(table) != _said(before)):
        yield Row(
            models.Club, {"id": table_id, "table_id": table_id, "name": table.name or "", **_said(table)}
        )
    if table.league is not before.league:
        yield from _seasons(table_id, before, table)
    if isinstance(event, ResultsImported | ImportTakenBack):
        yield _import(table_id, event, now)


def _said(table: Table) -> dict[str, object]:
    settling = table.settling
    said = [[each.payer, each.payee, each.amount] for each in settling.said]
    return {"banker": settling.banker or "", "said": said, "links": settling.links}


def _seasons(table_id: str, before: Table, table: Table) -> Iterator[Row]:
    for number, season in table.league.seasons.items():
        if season != before.league.seasons.get(number):
            values = {
                "id": row_keys.season(table_id, number),
                "table_id": table_id,
                "number": number,
                "name": season.name,
                "best_nights": season.best_nights,
                "first_game": season.first_game,
                "teams": season.teams,
            }
            yield Row(models.Season, values)


def _import(table_id: str, event: ResultsImported | ImportTakenBack, now: datetime) -> Row:
    """An import's row. Taking one back upserts it, which changes only `taken_back` and `games`."""
    made = event if isinstance(event, ResultsImported) else None
    games = [list(game) for game in made.games] if made else []
    values = {
        "id": row_keys.import_(table_id, event.number),
        "table_id": table_id,
        "number": event.number,
        "at": now,
        "season": made.season if made else 0,
        "best": made.best if made else "",
        "results": sum(len(scores) for _day, _name, scores in games),
        "taken_back": made is None,
        "games": games,
    }
    return Row(models.Import, values)
