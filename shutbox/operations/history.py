"""The models as they stood at a given set of migrations, which is how old data stays readable."""

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from shutbox.operations.errors import CannotProceed

Migrations = list[tuple[str, str]]
Model = type[models.Model]


def applied_migrations() -> Migrations:
    return sorted(MigrationRecorder(connection).applied_migrations())


def refuse_if_newer(migrations: Migrations, subject: str) -> None:
    loader = MigrationLoader(None)
    known = {
        *loader.disk_migrations,
        *(key for found in loader.replacements.values() for key in found.replaces),
    }
    if unknown := [f"{app}.{name}" for app, name in migrations if (app, name) not in known]:
        raise CannotProceed(
            f"{subject} comes from a later release of Shutbox, or from another program: "
            f"this one does not know its migration {unknown[0]}. Upgrade Shutbox."
        )


def latest(migrations: Migrations) -> Migrations:
    """The last of `migrations` in each app. Migrating to these applies them all."""
    graph = MigrationLoader(None).graph
    present = {key for key in migrations if key in graph.nodes}
    superseded = {
        parent.key for key in present for parent in graph.node_map[key].parents if parent[0] == key[0]
    }
    return sorted(present - superseded)


def models_at(migrations: Migrations) -> dict[str, Model]:
    """The historical models, keyed by the name of their database table."""
    apps = MigrationLoader(None).project_state(latest(migrations)).apps
    stored = (model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy)
    return {model._meta.db_table: model for model in stored if model._meta.managed}
