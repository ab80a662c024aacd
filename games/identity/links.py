"""The personal link, which brings all of one phone's tables to another."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from games import models
from games.engine.errors import Illegal, Unauthorized
from games.engine.errors import gettext_noop as _
from games.identity import credentials, lookup
from games.identity.credentials import Grant

LIFE = timedelta(hours=24)
RETRY = timedelta(minutes=10)  # How long the phone that used a link may retry, in case the response was lost.


def make(phone: str) -> str:
    """Make a link and return its secret. It revokes the phone's earlier link."""
    if not lookup.players_with(phone).exists():
        raise Illegal(_("This phone has no tables to bring."))
    secret = credentials.new_secret()
    link = {"digest": credentials.digest("link", secret), "expires_at": timezone.now() + LIFE, "taken_by": ""}
    models.PersonalLink.objects.update_or_create(link, phone=phone)
    return secret


@transaction.atomic
def take(secret: str, phone: str) -> str:
    """Copy every key of the link's maker to this phone, and return the maker's phone digest."""
    usable = models.PersonalLink.objects.select_for_update().filter(
        Q(taken_by="") | Q(taken_by=phone),
        digest=credentials.digest("link", secret),
        expires_at__gt=timezone.now(),
    )
    if (link := usable.first()) is None:
        raise Unauthorized(_("That link has been used or has expired. Make a new one on your other phone."))
    if link.phone == phone:
        raise Illegal(_("This is the phone that made the link. Open it on the other one."))
    if not link.taken_by:
        usable.update(taken_by=phone, expires_at=timezone.now() + RETRY)
    held = models.Key.objects.filter(digest=link.phone, generation=F("player__generation"))
    credentials.add_keys(
        credentials.key_row(table_id, Grant(player, generation), phone)
        for table_id, player, generation in held.values_list("player__table", "player__ref", "generation")
    )
    return link.phone


def codes_of(phone: str) -> list[str]:
    tables = models.Table.objects.filter(pk__in=lookup.players_with(phone).values("table"))
    return list(tables.values_list("code", flat=True))


def retire(phone: str) -> None:
    models.Key.objects.filter(digest=phone).delete()
