from django.db import migrations


class Migration(migrations.Migration):
    """Half of this would ruin every table."""

    dependencies = (("frontend", "add_a_column"),)
    operations = (
        migrations.RunSQL("UPDATE games_commit SET moved = events, events = '[]' WHERE version < 20"),
        migrations.RunSQL("ALTER TABLE games_commit RENAME COLUMN events TO old_events"),
    )
