"""The site's heartbeat, and the outages that are found from it."""

from django.db import transaction

from games import models
from games.engine.table.timing import DAY_MS, ClocksHeld

KEPT_MS = 90 * DAY_MS
SKEW_MS = 2000  # The clock skew allowed between servers.


def last_beat() -> int | None:
    return models.Uptime.objects.values_list("beat_at", flat=True).first()


def beat(now: int, outage: ClocksHeld | None = None) -> None:
    """Store the heartbeat and any outage. Idempotent, since several servers may write at once."""
    with transaction.atomic():
        if outage:
            models.Outage.objects.filter(until__lt=now - KEPT_MS).delete()
            models.Outage.objects.bulk_create(
                [models.Outage(outage.until, outage.since)], ignore_conflicts=True
            )
        models.Uptime.objects.bulk_create(
            [models.Uptime(1, now)], update_conflicts=True, update_fields=["beat_at"], unique_fields=["id"]
        )


def recorded(now: int) -> list[ClocksHeld]:
    """The outages, oldest first. Future ones date from before the clock was set back, and are ignored."""
    past = models.Outage.objects.filter(until__lte=now + SKEW_MS).order_by("until")
    return [ClocksHeld(since, until) for since, until in past.values_list("since", "until")]


def alarm_is_set() -> bool:
    return models.Alarm.objects.filter(at__gt=0).exists()
