"""One notice, worded, encrypted and posted to a push service. It blocks, so it runs in a thread.

No real service has been called, only a stand-in. What is relied on, from RFC 8030 and Apple's "Sending web
push notifications in web apps and browsers":
- `TTL` is required, and a service keeps a message that long for a phone that is off.
- 404 and 410 mean that the subscription has ended. 429 and 5xx mean that the message was not taken.
- The VAPID token must name a contact, and be good for a day at most.
"""

import logging
import re
from http import HTTPStatus
from urllib.parse import urlsplit

import requests
from django.conf import settings
from django.templatetags.static import static
from django.utils import translation
from django.utils.translation import gettext, gettext_noop
from webpush import WebPush
from webpush.types import WebPushSubscription

from games.push import services
from games.push.outbox import Letter, Outcome

logger = logging.getLogger(__name__)

CONNECT_SECONDS, ANSWER_SECONDS = 3, 4
USUAL_LIFE_SECONDS = 3600

# None may hold an amount, since they show on a lock screen. The phone fills in the time, in its own zone.
WORDS = {
    "turn": gettext_noop("It is your turn. Play by %(time)s."),
    "last_call": gettext_noop("Last call: play by %(time)s, or the computer will play your turn."),
    "night": gettext_noop("The games are about to start: %(time)s."),
    "ask": gettext_noop("A phone asks for the seat of %(name)s."),
}

_session = requests.Session()


def send(letter: Letter, now: int) -> Outcome:
    browser, keys, time = letter.subscription, services.site_keys(), letter.notice.time
    life = max((time - now) // 1000, 0) if time else USUAL_LIFE_SECONDS
    to = {"endpoint": browser.endpoint, "keys": {"p256dh": browser.p256dh, "auth": browser.auth}}
    sealer = WebPush(keys.private_pem, keys.public_pem, _contact(browser.origin), ttl=life)
    message = sealer.get(_news(letter), WebPushSubscription.model_validate(to))
    headers = {name: str(value) for name, value in message.headers.items()} | {"urgency": "high"}
    host = urlsplit(browser.endpoint).hostname
    try:
        status = _session.post(
            browser.endpoint,
            message.encrypted,
            headers=headers,
            timeout=(CONNECT_SECONDS, ANSWER_SECONDS),
            allow_redirects=False,
        ).status_code
    except requests.RequestException as error:  # Its text has the subscription's address, which is private.
        logger.warning("The push service %s did not answer: %s.", host, type(error).__name__)
        # After a time-out the service may well have the message, and nobody is told twice.
        return Outcome.LATER if isinstance(error, requests.ConnectionError) else Outcome.DONE
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return Outcome.GONE
    if status >= HTTPStatus.MULTIPLE_CHOICES:
        logger.warning("The push service %s refused a notification with %s.", host, status)
    busy = status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR
    return Outcome.LATER if busy else Outcome.DONE


def _news(letter: Letter) -> dict[str, object]:
    """As the service worker takes it. The link is whole, because the site may have moved since."""
    notice, table, browser = letter.notice, letter.table, letter.subscription
    with translation.override(browser.language):
        return {
            "title": table.name or f"Shutbox {table.code}",
            "body": gettext(WORDS[notice.kind]) % {"name": notice.name, "time": "%(time)s"},
            "time": notice.time,
            "language": browser.language,
            "dir": "rtl" if translation.get_language_bidi() else "ltr",
            "tag": f"{table.code}/{notice.topic}",
            "url": f"{settings.PUBLIC_URL or browser.origin}/t/{table.code}",
            "icon": static("img/icon-192.png"),
        }


def _contact(origin: str) -> str:
    given = settings.CONTACT.removeprefix("mailto:")
    return given if re.fullmatch(r"[\w.+-]+@[\w.-]+", given) else f"shutbox@{urlsplit(origin).hostname}"
