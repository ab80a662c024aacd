"""Clearing away tables that were opened and never played."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games import models
from games.storage import deletion, sqlite_file


def prune(days: int) -> int:
    """Erase tables with no game, import or entry in their book, untouched for so many days. Gives how many.

    A deleted table keeps its thirty days, however it was used, and is purged here if they are up.
    """
    cutoff = timezone.now() - timedelta(days=days)
    unused = models.Table.objects.filter(
        ~Exists(models.Game.objects.filter(table=OuterRef("pk"))),
        ~Exists(models.LedgerEntry.objects.filter(table=OuterRef("pk"))),
        ~Exists(models.Import.objects.filter(table=OuterRef("pk"), taken_back=False)),
        ~Exists(models.Commit.objects.filter(table=OuterRef("pk"), at__gt=cutoff.timestamp() * 1000)),
    )
    pruned = 0
    for table_id in list(unused.values_list("pk", flat=True)):
        with transaction.atomic():
            # Locked and then looked at again, in case its first game has just started.
            list(models.Table.objects.select_for_update().filter(pk=table_id).values_list("pk"))
            pruned += unused.filter(pk=table_id).delete()[1].get(models.Table._meta.label, 0)
    if pruned:
        sqlite_file.note_erasure()
    deletion.purge()
    return pruned
