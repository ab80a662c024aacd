from django.db import migrations


class Migration(migrations.Migration):
    dependencies = (("games", "0001_initial"),)
    operations = (migrations.RunSQL("ALTER TABLE games_commit ADD COLUMN moved text"),)
