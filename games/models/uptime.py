"""When no server was running, so that the time is not counted against anyone's turn."""

from django.db import models


class Uptime(models.Model):
    """The heartbeat: one row, which any server refreshes while a turn clock is running."""

    id = models.PositiveSmallIntegerField(primary_key=True)
    beat_at = models.PositiveBigIntegerField(help_text="Milliseconds since 1970.")

    def __str__(self) -> str:
        return f"Heartbeat at {self.beat_at}"


class Outage(models.Model):
    """A server was off, asleep or cut off from the database."""

    until = models.PositiveBigIntegerField(primary_key=True, help_text="Milliseconds since 1970.")
    since = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return f"Outage until {self.until}"
