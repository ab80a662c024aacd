from django.db import migrations


class Migration(migrations.Migration):
    """Where servers on one PostgreSQL keep the secret that they share.

    It is no model, so that backups and the admin cannot hold it and a restore leaves it alone.
    The first release made the table as it started.
    """

    operations = [
        migrations.RunSQL(
            "CREATE TABLE IF NOT EXISTS shutbox_secret (secret text NOT NULL)", "DROP TABLE shutbox_secret"
        ),
    ]
