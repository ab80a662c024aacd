"""How much one player, socket or address may ask for. Each process keeps its own counts."""

import ipaddress
import time
from collections.abc import Hashable

from django.conf import settings

from games.engine.errors import gettext_noop as _
from games.protocol.errors import RateLimited

MAX_WATCHERS = 1000
MAX_SOCKETS_PER_PLAYER = 20


class Allowance:
    """A burst that refills at a steady rate, kept for each key as the time at which it is full again."""

    def __init__(self, burst: int, per_second: float, message: str) -> None:
        self.burst = burst
        self._cost = 1 / per_second
        self._message = message
        self._full_at: dict[Hashable, float] = {}
        self._tidy_above = 1024

    def check(self, key: Hashable) -> None:
        """Refuse if nothing is left, without using any."""
        if self._full_at.get(key, 0) - time.monotonic() > (self.burst - 1) * self._cost:
            raise RateLimited(self._message)

    def spend(self, key: Hashable) -> None:
        if not settings.RATE_LIMITS:
            return
        self.check(key)
        now = time.monotonic()
        self._full_at[key] = max(now, self._full_at.get(key, 0)) + self._cost
        if len(self._full_at) > self._tidy_above:
            self._full_at = {key: full for key, full in list(self._full_at.items()) if full > now}
            self._tidy_above = max(1024, 2 * len(self._full_at))


# By player or socket, since a whole pub shares one address.
COMMANDS = Allowance(120, 30, _("That is too many commands at once. Slow down a little."))
FRAMES = Allowance(300, 60, _("This connection sent too much at once."))
HINTS = Allowance(30, 1, _("That is a lot of hints. Wait a moment."))
REACTIONS = Allowance(5, 1, _("That is a lot of reactions. Wait a moment."))

# By address, where there is no player yet.
NEW_TABLES = Allowance(200, 200 / 3600, _("Too many tables have been opened from here. Try again later."))
JOINS = Allowance(600, 1, _("Too many people have joined from here at once. Try again in a moment."))
WRONG_CODES = Allowance(100, 0.5, _("Too many wrong codes have come from here. Try again in a moment."))
SOLVES = Allowance(200, 10, _("The solver has had too many questions from here. Try again in a moment."))
LONG_BOOKS = Allowance(20, 0.1, _("That is a lot of downloads. Try again in a moment."))
LOGINS = Allowance(10, 1 / 60, _("Too many logins have been tried from here. Try again in a minute."))


def neighbourhood(address: str) -> str:
    """One subscriber has a whole IPv6 /64, so it counts as one address."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))
    return address
