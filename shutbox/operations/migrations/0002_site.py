from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("operations", "0001_shared_secret")]

    operations = [
        migrations.CreateModel(
            name="Site",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mark", models.CharField(help_text="In the names of this site's backups.", max_length=6)),
            ],
        ),
    ]
