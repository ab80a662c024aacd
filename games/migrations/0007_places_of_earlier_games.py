"""Work out places and knockouts for the games that were stored without them, by replaying each log.

It uses today's engine, which must replay every released log for ever.
"""

import logging
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from games.engine.errors import Refusal
from games.engine.table.events import Event
from games.engine.table.state import Table
from games.protocol import events as codec

logger = logging.getLogger("games.migrations")

PAGE = 2000


def fill_in(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    seats, games = (apps.get_model("games", name).objects for name in ("Seat", "Game"))
    seats.filter(result="loss").update(place=2)  # The best that can be said where a log is damaged.
    for table_id in list(games.values_list("table", flat=True).distinct()):
        try:
            _replay(apps, table_id)
        except (ValueError, LookupError, AssertionError, Refusal):
            logger.warning("Table %s cannot be replayed to its end. `shutbox audit` says why.", table_id)


def _replay(apps: Apps, table_id: str) -> None:
    seats, turns, commits = (apps.get_model("games", name).objects for name in ("Seat", "Turn", "Commit"))
    table = Table()
    for event in _events(commits.filter(table=table_id)):
        table = table.apply(event)
        if table.game is None:
            continue
        game_id = f"{table_id}/g{table.game.number}"
        if event.type == "round_ended" and event.out:
            of_round = turns.filter(round=f"{game_id}/r{table.game.round.number}")
            of_round.filter(player__ref__in=event.out).update(knocked_out=True)
        elif event.type == "game_ended":
            by_place = defaultdict(list)
            for ref, place in table.game.places.items():
                by_place[place].append(f"{game_id}/{ref}")
            for place, keys in by_place.items():
                seats.filter(pk__in=keys).exclude(place=place).update(place=place)


def _events(commits: Any) -> Iterator[Event]:
    version = 0
    while page := list(
        commits.filter(version__gt=version).order_by("version").values("version", "events")[:PAGE]
    ):
        version = page[-1]["version"]
        for commit in page:
            yield from codec.decode(commit["events"])


class Migration(migrations.Migration):
    dependencies = (("games", "0006_league"),)
    operations = (migrations.RunPython(fill_in, migrations.RunPython.noop),)
