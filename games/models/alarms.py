"""When a server must look at a table that nobody has open."""

from django.db import models

from games.models.tables import Table


class Alarm(models.Model):
    """A table's wake-up time. Only a table that has had a slow game or a planned night has one."""

    id = models.CharField(primary_key=True, max_length=16)
    table = models.ForeignKey(Table, models.CASCADE, related_name="alarms")
    at = models.PositiveBigIntegerField(null=True, db_index=True, help_text="Milliseconds since 1970.")

    def __str__(self) -> str:
        return self.id
