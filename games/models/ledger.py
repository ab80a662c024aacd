"""The book: betting pools, and every change to a balance."""

from django.db import models

from games.models.games import Game, Round
from games.models.tables import Player, Table


class Pool(models.Model):
    """A betting pool. A night's belongs to the game in which it opened."""

    class Kind(models.TextChoices):
        ROUND = "round"
        GAME = "game"
        NIGHT = "night"

    id = models.CharField(primary_key=True, max_length=48)
    game = models.ForeignKey(Game, models.CASCADE, related_name="pools")
    kind = models.CharField(max_length=5, choices=Kind)
    first_round = models.PositiveIntegerField(null=True, help_text="A carried pool spans several rounds.")
    amount = models.PositiveBigIntegerField(help_text="All that was paid in.")
    paid_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.id


class LedgerEntry(models.Model):
    """A change to a balance. Append-only: a trigger refuses updates, and entries go only with their table."""

    class Kind(models.TextChoices):
        ANTE = "ante"
        DOUBLE = "double"
        WIN = "win"
        REFUND = "refund"
        PAYMENT = "payment"
        CORRECTION = "correction"
        MERGE = "merge"
        HOUSE = "house", "Between computer seats"
        AWARD = "award", "From the kitty"

    id = models.CharField(primary_key=True, max_length=40)
    table = models.ForeignKey(Table, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveBigIntegerField(help_text="From 1, within the table.")
    version = models.PositiveBigIntegerField(help_text="Shared by the entries of one command.")
    at = models.DateTimeField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries")
    kind = models.CharField(max_length=10, choices=Kind)
    amount = models.BigIntegerField(help_text="Added to the player's balance, in the smallest unit.")
    balance = models.BigIntegerField(help_text="The player's balance after it.")
    unit = models.CharField(max_length=24)
    decimals = models.PositiveSmallIntegerField()
    pool = models.ForeignKey(Pool, models.CASCADE, null=True, related_name="entries", db_index=False)
    share = models.PositiveIntegerField(null=True, help_text="From 0, within its pool's payout.")
    round = models.ForeignKey(Round, models.CASCADE, null=True, related_name="entries")
    other = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="+", help_text="The other side."
    )
    recorded_by = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    note = models.TextField(default="")
    corrects = models.PositiveBigIntegerField(null=True, help_text="The number of the entry that it mends.")

    class Meta:
        verbose_name_plural = "ledger entries"
        constraints = (
            models.UniqueConstraint(fields=("table", "number"), name="one_entry_for_a_number"),
            # Every payout has a share 0, so a second payout violates this whoever it pays.
            models.UniqueConstraint(fields=("pool", "share"), name="a_pool_is_paid_once"),
            models.CheckConstraint(
                name="an_entry_fits_its_kind",
                condition=(
                    models.Q(
                        kind__in=("ante", "double"), amount__lt=0, pool__isnull=False, share__isnull=True
                    )
                    | models.Q(
                        kind__in=("win", "refund"), amount__gte=0, pool__isnull=False, share__isnull=False
                    )
                    | models.Q(
                        kind__in=("payment", "correction", "merge", "house", "award"), pool__isnull=True
                    )
                ),
            ),
        )

    def __str__(self) -> str:
        return f"Entry {self.number}"
