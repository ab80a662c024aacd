"""Writing the rows of many tables at once.

`bulk_create` does the same, but building model instances costs more than the rest of a move.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import DateTimeField, Field, JSONField, Model

from games import models

# The columns that an upsert changes. For any other model, a second row with the same key is a conflict.
UPDATES: dict[type[Model], tuple[str, ...]] = {
    models.Player: ("name", "status", "balance", "generation", "merged_into_id"),
    models.Game: ("seed", "ended_at", "ended_early", "last_version"),
    models.Round: ("seats", "winners", "finished", "ended_at"),
    models.Pool: ("amount", "paid_at"),
    models.Club: ("name", "banker", "said", "links"),
    models.Season: ("name", "best_nights", "first_game", "teams"),
    models.Import: ("taken_back", "games"),
    models.TakenDown: ("by", "score"),
    models.Alarm: ("at",),
}

MAX_PARAMETERS = 30_000  # Within SQLite's 32,766 for a statement.


class Row(NamedTuple):
    model: type[Model]
    values: dict[str, Any]  # By column. All rows of a model name the same columns in the same order.


def insert(rows: Iterable[Row]) -> None:
    by_model: dict[type[Model], list[dict[str, Any]]] = defaultdict(list)
    for model, values in rows:
        by_model[model].append(values)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        for model, batch in by_model.items():
            at_once = MAX_PARAMETERS // len(batch[0])
            for start in range(0, len(batch), at_once):
                _insert(cursor, model, batch[start : start + at_once])


def _insert(cursor: CursorWrapper, model: type[Model], batch: Sequence[dict[str, Any]]) -> None:
    columns, parameters = tuple(batch[0]), list(chain.from_iterable(map(dict.values, batch)))
    for place, field in _adapted(model, columns):
        column = slice(place, None, len(columns))
        # Adapt each value once: a commit's rows share one time.
        distinct = {id(value): value for value in parameters[column]}
        adapted = {key: field.get_db_prep_save(value, cursor.db) for key, value in distinct.items()}
        parameters[column] = [adapted[id(value)] for value in parameters[column]]
    head, placeholders, tail = _statement(model, columns)
    cursor.execute(head + ",".join([placeholders] * len(batch)) + tail, parameters)


@cache
def _adapted(model: type[Model], columns: tuple[str, ...]) -> list[tuple[int, "Field[Any, Any]"]]:
    """The columns whose values need converting for the database: datetimes and JSON."""
    fields = [model._meta.get_field(column) for column in columns]
    return [
        (place, field) for place, field in enumerate(fields) if isinstance(field, DateTimeField | JSONField)
    ]


@cache
def _statement(model: type[Model], columns: tuple[str, ...]) -> tuple[str, str, str]:
    names = ",".join(f'"{column}"' for column in columns)
    changes = ",".join(f'"{column}"=excluded."{column}"' for column in UPDATES.get(model, ()))
    return (
        f'INSERT INTO "{model._meta.db_table}" ({names}) VALUES ',  # noqa: S608 (names come from the models)
        "(" + ",".join(["%s"] * len(columns)) + ")",
        f" ON CONFLICT (id) DO UPDATE SET {changes}" if changes else "",
    )
