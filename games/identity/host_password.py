"""The password that a server may ask of those who host."""

from django.conf import settings
from django.utils.crypto import constant_time_compare

from games import limits
from games.engine.errors import Unauthorized
from games.engine.errors import gettext_noop as _


def check_host_password(given: str | None, address: str) -> None:
    if not settings.HOST_PASSWORD:
        return
    # A phone's keyboard adds a space after a word.
    if not (given := (given or "").strip()):
        raise Unauthorized(_("Hosting on this server needs its password. Ask whoever runs it."))
    limits.GUESSES.check((address, "password"))
    if not constant_time_compare(given, settings.HOST_PASSWORD.strip()):
        limits.GUESSES.spend((address, "password"))
        raise Unauthorized(_("That is not the password for hosting."))
