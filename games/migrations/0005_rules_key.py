"""Give each game the key of its house rules, so that games from any release can be compared."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from pydantic import TypeAdapter

from games.engine.rules import Rules


def fill_in(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    games, rules = apps.get_model("games", "Game").objects, TypeAdapter(Rules)
    for stored in list(games.values_list("settings__rules", flat=True).distinct()):
        games.filter(settings__rules=stored).update(rules_key=rules.validate_python(stored).key)


class Migration(migrations.Migration):
    dependencies = (("games", "0004_alarms"),)
    operations = (
        migrations.AddField(
            "game",
            "rules_key",
            models.TextField(default="", help_text="Equal for equal house rules, in any release."),
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
    )
