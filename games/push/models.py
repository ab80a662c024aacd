"""Which phones have asked to be told about a table, and what each is still to be told."""

from collections.abc import Collection

from django.db import models
from django.dispatch import receiver

from games import signals
from games.models import Key, Table


class Subscription(models.Model):
    """One browser at one table. It is told about whichever players its cookie stands for at the time."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="subscriptions", db_index=False)
    phone = models.CharField(max_length=64, help_text="The hash of the browser's cookie.")
    endpoint = models.TextField(help_text="Its address at its push service.")
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    language = models.CharField(max_length=16)
    origin = models.TextField(help_text="The site's address when it subscribed.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("table", "phone"), name="one_subscription_a_phone"),)

    def __str__(self) -> str:
        return f"A subscription at {self.table_id}"


class Delivery(models.Model):
    """The outbox. A row outlives its sending for as long as its news holds, so that nobody is told twice."""

    subscription = models.ForeignKey(Subscription, models.CASCADE, related_name="deliveries", db_index=False)
    topic = models.CharField(max_length=64)
    version = models.PositiveBigIntegerField(help_text="Of the table, when the news was found.")
    due_at = models.PositiveBigIntegerField(
        null=True, db_index=True, help_text="Milliseconds since 1970. Null once it is sent or seen."
    )

    class Meta:
        verbose_name_plural = "deliveries"
        constraints = (models.UniqueConstraint(fields=("subscription", "topic"), name="news_is_told_once"),)

    def __str__(self) -> str:
        return self.topic


def subscriptions_of(table_id: str, players: Collection[str]) -> models.QuerySet[Subscription]:
    """Those of every browser that has ever stood for one of these players."""
    phones = Key.objects.filter(player__table=table_id, player__ref__in=players).values("digest")
    return Subscription.objects.filter(table=table_id, phone__in=phones)


@receiver(signals.player_forgotten)
def erase_subscriptions(table_id: str, refs: Collection[str], **_signal: object) -> None:
    subscriptions_of(table_id, refs).delete()
