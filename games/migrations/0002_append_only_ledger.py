"""Have the database itself refuse to edit a ledger entry.

SQLite drops a table's triggers when a migration rebuilds it, so such a migration must run `guard` again.
"""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

STATEMENTS = {
    "sqlite": [
        (
            "CREATE TRIGGER ledger_is_append_only BEFORE UPDATE ON games_ledgerentry "
            "BEGIN SELECT RAISE(ABORT, 'The ledger is append-only.'); END"
        ),
    ],
    "postgresql": [
        (
            "CREATE OR REPLACE FUNCTION games_refuse_edit() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
            "RAISE integrity_constraint_violation USING MESSAGE = 'The ledger is append-only.'; END $$"
        ),
        (
            "CREATE TRIGGER ledger_is_append_only BEFORE UPDATE ON games_ledgerentry "
            "FOR EACH ROW EXECUTE FUNCTION games_refuse_edit()"
        ),
    ],
}


def guard(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in STATEMENTS[editor.connection.vendor]:
        editor.execute(statement, None)


def unguard(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    on_table = " ON games_ledgerentry" if editor.connection.vendor == "postgresql" else ""
    editor.execute(f"DROP TRIGGER ledger_is_append_only{on_table}", None)


class Migration(migrations.Migration):
    dependencies = (("games", "0001_initial"),)
    operations = (migrations.RunPython(guard, unguard),)
