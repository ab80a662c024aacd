"""Deletion that can be undone, recovery keys, personal links, and tables for playing alone."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_append_only_ledger"),
    ]

    operations = [
        migrations.CreateModel(
            name="PersonalLink",
            fields=[
                ("phone", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "taken_by",
                    models.CharField(
                        default="", help_text="The only phone that may use it again.", max_length=64
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RecoveryKey",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("number", models.PositiveIntegerField(help_text="From 1, within the table.")),
            ],
        ),
        migrations.AddField(
            model_name="table",
            name="deleted_at",
            field=models.DateTimeField(help_text="It can be brought back for 30 days from then.", null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="solo",
            field=models.BooleanField(
                db_default=False, help_text="Opened to play alone or against the computer."
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("deleted_at__isnull", False)),
                fields=["deleted_at"],
                name="deleted_tables",
            ),
        ),
        migrations.AddField(
            model_name="recoverykey",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="recovery_keys", to="games.table"
            ),
        ),
    ]
