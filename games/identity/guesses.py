"""How often one address may guess at a key or a password, or ask for a way back in."""

from django.conf import settings
from django.utils.crypto import constant_time_compare

from games.engine.errors import Unauthorized
from games.engine.errors import gettext_noop as _
from games.limits import Allowance

_TOO_MANY = _("That has been asked too often from here. Try again in a minute.")

# By address and table, so that nobody elsewhere can keep an owner out.
WRONG_KEYS = Allowance(10, 1 / 60, _("Too many wrong keys have come from here. Try again in a minute."))
SEAT_REQUESTS = Allowance(100, 0.1, _TOO_MANY)

# By address.
WRONG_PASSWORDS = Allowance(
    10, 1 / 60, _("Too many wrong passwords have come from here. Try again in a minute.")
)
PERSONAL_LINKS = Allowance(60, 0.1, _TOO_MANY)


def check_host_password(given: str | None, address: str) -> None:
    if not settings.HOST_PASSWORD:
        return
    # A phone's keyboard adds a space after a word.
    if not (given := (given or "").strip()):
        raise Unauthorized(_("Hosting on this server needs its password. Ask whoever runs it."))
    WRONG_PASSWORDS.check(address)
    if not constant_time_compare(given, settings.HOST_PASSWORD.strip()):
        WRONG_PASSWORDS.spend(address)
        raise Unauthorized(_("That is not the password for hosting."))
