"""Tables, the people at them, and the log of everything that happened."""

from django.db import models


class OpenTables(models.Manager["Table"]):
    def get_queryset(self) -> models.QuerySet["Table"]:
        return super().get_queryset().filter(deleted_at=None)


class Table(models.Model):
    id = models.CharField(primary_key=True, max_length=16)
    code = models.CharField(max_length=6, unique=True)
    former_codes = models.TextField(default="", help_text="Members who follow an old link are sent on.")
    opened_at = models.DateTimeField()
    snapshot = models.TextField(default="", help_text="A recent state, to spare replaying the whole log.")
    snapshot_version = models.PositiveBigIntegerField(default=0)
    solo = models.BooleanField(db_default=False, help_text="Opened to play alone or against the computer.")
    deleted_at = models.DateTimeField(null=True, help_text="It can be brought back for 30 days from then.")

    objects = OpenTables()  # The default manager hides deleted tables.
    with_deleted = models.Manager()  # noqa: DJ012 (it takes the line above for a field)

    class Meta:
        indexes = (
            models.Index(
                fields=("deleted_at",), condition=models.Q(deleted_at__isnull=False), name="deleted_tables"
            ),
        )

    def __str__(self) -> str:
        return self.code


class Player(models.Model):
    """A person, a computer seat or the kitty, at one table."""

    class Status(models.TextChoices):
        SEATED = "seated"
        SITTING_OUT = "sitting_out"
        LEFT = "left"
        REMOVED = "removed"
        KITTY = "kitty"

    id = models.CharField(primary_key=True, max_length=32)
    table = models.ForeignKey(Table, models.CASCADE, related_name="players")
    ref = models.CharField(max_length=8, help_text="The id in frames and records.")
    name = models.CharField(max_length=64)
    level = models.CharField(max_length=8, default="", help_text="Empty for a person.")
    status = models.CharField(max_length=12, choices=Status)
    balance = models.BigIntegerField(default=0)
    generation = models.PositiveIntegerField(help_text="Only keys of this generation work. 0: no phone.")
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="aliases")

    def __str__(self) -> str:
        return self.name


class Key(models.Model):
    """The hash of a token or of a phone's cookie, and the player whom it stands for."""

    id = models.CharField(primary_key=True, max_length=112)
    digest = models.CharField(max_length=64, db_index=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="keys")
    generation = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"A key of {self.player_id}"


class RecoveryKey(models.Model):
    """The hash of a key that an owner has kept on paper. The table's state says which number still works."""

    digest = models.CharField(primary_key=True, max_length=64)
    table = models.ForeignKey(Table, models.CASCADE, related_name="recovery_keys")
    number = models.PositiveIntegerField(help_text="From 1, within the table.")

    def __str__(self) -> str:
        return f"Recovery key {self.number} of {self.table_id}"


class PersonalLink(models.Model):
    """The hash of the latest link that a phone has made to bring its tables to another."""

    phone = models.CharField(primary_key=True, max_length=64)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    taken_by = models.CharField(max_length=64, default="", help_text="The only phone that may use it again.")

    def __str__(self) -> str:
        return f"A link until {self.expires_at}"


class Commit(models.Model):
    """The events of one command."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="commits", db_index=False)
    version = models.PositiveBigIntegerField()
    at = models.PositiveBigIntegerField(help_text="Milliseconds since 1970.")
    events = models.TextField()
    command = models.CharField(max_length=80, null=True, help_text="The sender and their id for it.")  # noqa: DJ001
    reply = models.TextField(default="", help_text="What the ack carried, for a command that is sent again.")
    seed = models.CharField(max_length=64, default="", help_text="Secret until its game ends.")
    names = models.CharField(max_length=8, null=True, help_text="The player whose name is in it.")  # noqa: DJ001

    class Meta:
        constraints = (
            # The compare-and-swap between processes.
            models.UniqueConstraint(fields=("table", "version"), name="one_commit_for_a_version"),
            models.UniqueConstraint(fields=("table", "command"), name="a_command_takes_effect_once"),
        )
        indexes = (
            models.Index(
                fields=("table", "names"), condition=models.Q(names__isnull=False), name="named_commits"
            ),
        )

    def __str__(self) -> str:
        return f"{self.table_id} version {self.version}"
