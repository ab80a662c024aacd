"""Which rows belong to a table, as the models' foreign keys have it."""

from functools import cache
from graphlib import TopologicalSorter

from django.apps import apps
from django.db.models import ForeignKey, Model

from games import models


@cache
def ways_to_table() -> dict[type[Model], str]:
    """For each model that belongs to a table, the lookup that leads there: `game__table__`. Parents first."""
    links = {
        model: [
            (field, field.related_model)
            for field in model._meta.fields
            if isinstance(field, ForeignKey) and field.related_model is not model
        ]
        for model in apps.get_app_config("games").get_models()
    }
    parents = {model: [parent for _field, parent in fields] for model, fields in links.items()}
    ways: dict[type[Model], str] = {models.Table: ""}
    for model in TopologicalSorter(parents).static_order():
        owners = [(field, parent) for field, parent in links[model] if not field.null and parent in ways]
        if found := [f"{field.name}__{ways[parent]}" for field, parent in owners]:
            ways[model] = min(found, key=lambda way: way.count("__"))
    return ways
