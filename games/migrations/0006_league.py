"""Places on seats, tie-breaks on rounds, and what the league and settling up need."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("games", "0005_rules_key"),)
    operations = (
        migrations.RenameField("seat", "place", "order"),
        migrations.AddField(
            "seat",
            "place",
            models.PositiveIntegerField(default=1, help_text="1 plus the number of seats that did better."),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="turn",
            name="knocked_out",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="round",
            name="tie_break",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                ("id", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=64)),
                (
                    "banker",
                    models.CharField(
                        help_text="The ref of whoever everyone settles with, if anyone.", max_length=8
                    ),
                ),
                (
                    "said",
                    models.JSONField(
                        help_text="Payments that wait to be confirmed: payer, payee and amount."
                    ),
                ),
                ("links", models.JSONField(help_text="Payment links, by players' refs.")),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="clubs", to="games.table"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("number", models.PositiveIntegerField()),
                ("at", models.DateTimeField()),
                ("season", models.PositiveIntegerField()),
                ("best", models.CharField(help_text="Which score wins: low or high.", max_length=4)),
                ("results", models.PositiveIntegerField()),
                ("taken_back", models.BooleanField()),
                (
                    "games",
                    models.JSONField(help_text="Each game's date, its name, and scores by players' refs."),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="imports", to="games.table"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reopening",
            fields=[
                ("id", models.CharField(max_length=48, primary_key=True, serialize=False)),
                ("by", models.CharField(max_length=8)),
                ("entries", models.PositiveBigIntegerField(help_text="How many the ledger then held.")),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reopenings",
                        to="games.game",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reopenings",
                        to="games.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("number", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=64)),
                ("best_nights", models.PositiveIntegerField(null=True)),
                (
                    "first_game",
                    models.PositiveIntegerField(
                        help_text="Empty if it has only imported results.", null=True
                    ),
                ),
                ("teams", models.JSONField(help_text="Teams' names, by players' refs.")),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seasons", to="games.table"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TakenDown",
            fields=[
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("ref", models.CharField(help_text="Whose score it was.", max_length=8)),
                ("by", models.CharField(max_length=8)),
                ("score", models.PositiveBigIntegerField()),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="taken_down",
                        to="games.round",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "scores taken down",
            },
        ),
    )
