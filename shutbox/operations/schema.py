"""The database's tables: how old they are, and bringing them up to date."""

import logging
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from shutbox.operations import damage, locks
from shutbox.operations.backups import dump
from shutbox.operations.errors import CannotProceed
from shutbox.operations.history import applied_migrations, refuse_if_newer

logger = logging.getLogger(__name__)


def upgrade() -> None:
    """Create or migrate the tables. The caller holds `locks.one_at_a_time`."""
    applied = applied_migrations()
    refuse_if_newer(applied, "This database")
    if not is_behind():
        return
    if applied and connection.vendor == "sqlite":
        copy = dated_path("before-upgrade", "shutbox")
        dump.write(copy)
        logger.info("Upgrading the database. `shutbox restore` takes this copy of it: %s", copy)
    migrate()


def create_if_new() -> None:
    """Create the tables if there are none, for a command that may come before a server's first start."""
    with locks.one_at_a_time():
        damage.refuse_if_lost()
        if not applied_migrations():
            migrate()


def migrate() -> None:
    """Migrate in one transaction.

    Django's own can be killed between applying a migration and recording it.
    """

    def after_each(stage: str, *_: object) -> None:
        if stage == "apply_success" and connection.vendor == "postgresql":
            # PostgreSQL will not alter a table that has deferred checks pending.
            connection.check_constraints()

    with connection.constraint_checks_disabled(), transaction.atomic():
        executor = MigrationExecutor(connection, after_each)
        executor.migrate(executor.loader.graph.leaf_nodes())
        call_command("migrate", verbosity=0, skip_checks=True)  # For the admin's permissions.


def require_database() -> None:
    """Refuse if there is no database. Connecting would create a SQLite file, and hide a mistyped folder."""
    damage.refuse_if_lost()
    name = connection.settings_dict["NAME"]
    if (connection.vendor == "sqlite" and not Path(name).exists()) or not applied_migrations():
        raise CannotProceed(f"There is no Shutbox database at {name}. Check --data-dir and DATABASE_URL.")


def require_current() -> None:
    require_database()
    refuse_if_newer(applied_migrations(), "This database")
    if is_behind():
        raise CannotProceed(
            "The database is from an earlier release. Run `shutbox serve` once to upgrade it."
        )


def dated_path(reason: str, suffix: str) -> Path:
    return settings.DATA_DIR / f"{reason}.{datetime.now(UTC):%Y-%m-%d.%H%M%S.%f}.{suffix}"


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
