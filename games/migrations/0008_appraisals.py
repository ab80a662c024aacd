"""Accuracy and a lesson for each seat. Games that were reviewed without them are reviewed again."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("games", "0007_places_of_earlier_games"),)

    operations = (
        migrations.CreateModel(
            name="Appraisal",
            fields=[
                ("id", models.CharField(max_length=48, primary_key=True, serialize=False)),
                (
                    "decisions",
                    models.PositiveIntegerField(
                        help_text="Unaided choices between moves of different worth."
                    ),
                ),
                (
                    "at_stake",
                    models.FloatField(help_text="What the worst move would have given up, over all of them."),
                ),
                ("given_up", models.FloatField()),
                ("lesson", models.JSONField(help_text="Only people have one.", null=True)),
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="appraisal", to="games.seat"
                    ),
                ),
            ],
        ),
        migrations.RunSQL("UPDATE games_game SET reviewed = FALSE WHERE reviewed", migrations.RunSQL.noop),
    )
