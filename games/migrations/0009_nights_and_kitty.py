"""Planned nights, the kitty, who intervened in a game, and outages."""

from importlib import import_module

import django.db.models.deletion
from django.db import migrations, models

# SQLite rebuilds the ledger to change its constraint, which drops the trigger.
append_only = import_module("games.migrations.0002_append_only_ledger")


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_appraisals"),
    ]

    operations = [
        migrations.CreateModel(
            name="Intervention",
            fields=[
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("round", models.PositiveIntegerField()),
                ("by", models.CharField(max_length=8)),
                ("act", models.CharField(max_length=8)),
                (
                    "ref",
                    models.CharField(
                        help_text="Whose seat it was. Empty for the end of the game.", max_length=8
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Outage",
            fields=[
                (
                    "until",
                    models.PositiveBigIntegerField(
                        help_text="Milliseconds since 1970.", primary_key=True, serialize=False
                    ),
                ),
                ("since", models.PositiveBigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Uptime",
            fields=[
                ("id", models.PositiveSmallIntegerField(primary_key=True, serialize=False)),
                ("beat_at", models.PositiveBigIntegerField(help_text="Milliseconds since 1970.")),
            ],
        ),
        migrations.RunPython(append_only.unguard, append_only.guard),
        migrations.RemoveConstraint(
            model_name="ledgerentry",
            name="an_entry_fits_its_kind",
        ),
        migrations.AlterField(
            model_name="ledgerentry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("ante", "Ante"),
                    ("double", "Double"),
                    ("win", "Win"),
                    ("refund", "Refund"),
                    ("payment", "Payment"),
                    ("correction", "Correction"),
                    ("merge", "Merge"),
                    ("house", "Between computer seats"),
                    ("award", "From the kitty"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="status",
            field=models.CharField(
                choices=[
                    ("seated", "Seated"),
                    ("sitting_out", "Sitting Out"),
                    ("left", "Left"),
                    ("removed", "Removed"),
                    ("kitty", "Kitty"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="pool",
            name="kind",
            field=models.CharField(
                choices=[("round", "Round"), ("game", "Game"), ("night", "Night")], max_length=5
            ),
        ),
        migrations.AddConstraint(
            model_name="ledgerentry",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("amount__lt", 0),
                        ("kind__in", ("ante", "double")),
                        ("pool__isnull", False),
                        ("share__isnull", True),
                    ),
                    models.Q(
                        ("amount__gte", 0),
                        ("kind__in", ("win", "refund")),
                        ("pool__isnull", False),
                        ("share__isnull", False),
                    ),
                    models.Q(
                        ("kind__in", ("payment", "correction", "merge", "house", "award")),
                        ("pool__isnull", True),
                    ),
                    _connector="OR",
                ),
                name="an_entry_fits_its_kind",
            ),
        ),
        migrations.RunPython(append_only.guard, append_only.unguard),
        migrations.AddField(
            model_name="intervention",
            name="game",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="interventions", to="games.game"
            ),
        ),
    ]
