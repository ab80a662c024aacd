"""Turning notifications on and off, for one browser at one table."""

from base64 import urlsafe_b64decode
from dataclasses import asdict, dataclass

from cryptography.hazmat.primitives.asymmetric import ec
from django.db.models import Q

from games.engine.errors import Invalid
from games.engine.errors import gettext_noop as _
from games.engine.events import Seats
from games.push import services
from games.push.models import Subscription, subscriptions_of

AUTH_BYTES = 16


@dataclass(frozen=True, slots=True)
class Browser:
    """Where and how a browser wants to be told. It refuses what could not be sent to."""

    endpoint: str
    p256dh: str
    auth: str
    language: str
    origin: str

    def __post_init__(self) -> None:
        if services.service_of(self.endpoint) is None:
            raise Invalid(_("This server does not send notifications through this browser’s push service."))
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(
                ec.SECP256R1(), urlsafe_b64decode(f"{self.p256dh}==")
            )
            usable = len(urlsafe_b64decode(f"{self.auth}==")) == AUTH_BYTES
        except ValueError:
            usable = False
        if not usable:
            raise Invalid(_("The browser’s keys for notifications cannot be read."))


def subscribe(table_id: str, phone: str, players: Seats, browser: Browser) -> None:
    """It replaces what these players asked for under an earlier cookie, or at the site's old address."""
    earlier = Q(endpoint=browser.endpoint) | ~Q(origin=browser.origin)
    subscriptions_of(table_id, players).filter(earlier).exclude(phone=phone).delete()
    Subscription.objects.update_or_create(asdict(browser), table_id=table_id, phone=phone)


def unsubscribe(table_id: str, phone: str) -> None:
    Subscription.objects.filter(table=table_id, phone=phone).delete()


def find(table_id: str, phone: str) -> Subscription | None:
    return Subscription.objects.filter(table=table_id, phone=phone).first()
