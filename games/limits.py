"""How much one player, socket or address may ask for. Each process keeps its own counts."""

import ipaddress
import time
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache

from django.conf import settings
from django.core.signals import setting_changed

from games.engine.errors import gettext_noop as _
from games.protocol.errors import RateLimited

MAX_WATCHERS = 1000
MAX_SOCKETS_PER_PLAYER = 20

KB, MB, DAY = 1000, 1_000_000, 24 * 3600


@cache
def enforced() -> bool:
    """Kept, since a move asks five times and Django's settings are slow to read."""
    return bool(settings.RATE_LIMITS)


setting_changed.connect(lambda **_: enforced.cache_clear(), weak=False)


class Allowance:
    """A burst that refills at a steady rate, kept for each key as the time at which it is full again."""

    def __init__(self, burst: int, per_second: float, message: str = "") -> None:
        self.burst = burst
        self._cost = 1 / per_second
        self._message = message
        self._full_at: dict[Hashable, float] = {}
        self._tidy_above = 1024

    def wait(self, key: Hashable) -> float:
        """The seconds until something is left: zero or less if something is."""
        return self._full_at.get(key, 0) - time.monotonic() - (self.burst - 1) * self._cost

    def check(self, key: Hashable) -> None:
        """Refuse if nothing is left, without using any."""
        if key in self._full_at and self.wait(key) > 0:
            raise RateLimited(self._message)

    def spend(self, key: Hashable) -> None:
        self.check(key)
        self.charge(key, 1)

    def charge(self, key: Hashable, amount: float) -> None:
        """For work whose size shows only once it is done. It may leave a debt."""
        if not enforced():
            return
        now = time.monotonic()
        self._full_at[key] = max(now, self._full_at.get(key, 0)) + amount * self._cost
        if len(self._full_at) > self._tidy_above:
            self._full_at = {key: full for key, full in list(self._full_at.items()) if full > now}
            self._tidy_above = max(1024, 2 * len(self._full_at))


class Capacity:
    """How many of something each key may have at once."""

    def __init__(self, most: int, message: str) -> None:
        self.most = most
        self._message = message
        self._held: Counter[Hashable] = Counter()

    def check(self, key: Hashable) -> None:
        """Refuse if more than the most are counted."""
        if enforced() and self._held[key] > self.most:
            raise RateLimited(self._message)

    @contextmanager
    def counted(self, key: Hashable) -> Iterator[None]:
        self._held[key] += 1
        try:
            yield
        finally:
            self._held[key] -= 1
            if not self._held[key]:
                del self._held[key]


_TOO_MUCH = _("Too much has come from this network at once. Try again in a moment.")
_DOWNLOADING = _("That is a lot of downloads. Try again in a moment.")

# By player or socket, since a whole pub shares one address.
COMMANDS = Allowance(120, 30, _("That is too many commands at once. Slow down a little."))
FRAMES = Allowance(300, 60, _("This connection sent too much at once."))
HINTS = Allowance(30, 1, _("That is a lot of hints. Wait a moment."))
REACTIONS = Allowance(5, 1, _("That is a lot of reactions. Wait a moment."))

# By table, since each reaction goes to everyone there.
TABLE_REACTIONS = Allowance(100, 20, _("That is a lot of reactions. Wait a moment."))

# By address, where there is no player yet.
NEW_TABLES = Allowance(200, 200 / 3600, _("Too many tables have been opened from here. Try again later."))
JOINS = Allowance(600, 1, _("Too many people have joined from here at once. Try again in a moment."))
WRONG_CODES = Allowance(100, 0.5, _("Too many wrong codes have come from here. Try again in a moment."))
SOLVES = Allowance(200, 10, _("The solver has had too many questions from here. Try again in a moment."))
LOGINS = Allowance(10, 1 / 60, _("Too many logins have been tried from here. Try again in a minute."))

# By address, since one visitor can have many players. Each is well above a pub of 500.
CONNECTIONS = Capacity(4000, _("Too many phones are connected from this network."))  # Sockets and polls.
HELLOS = Allowance(8000, 100, _TOO_MUCH)
ALL_FRAMES = Allowance(20_000, 2000, _TOO_MUCH)  # A poll counts as a frame.
HTTP_COMMANDS = Allowance(2000, 200, _TOO_MUCH)
REQUESTS = Allowance(5000, 100, _TOO_MUCH)
OPEN_REQUESTS = Capacity(1000, _TOO_MUCH)
UPLOADS = Capacity(8, _TOO_MUCH)
DOWNLOADS = Capacity(200, _DOWNLOADING)
DOWNLOADED_BYTES = Allowance(200 * MB, 500 * KB, _DOWNLOADING)

# Bytes stored, by address: within a minute or so, and within a day.
PEOPLE_WRITE = (Allowance(20 * MB, 300 * KB, _TOO_MUCH), Allowance(1000 * MB, 2000 * MB / DAY, _TOO_MUCH))
COMPUTERS_WRITE = (Allowance(100 * KB, 50 * KB), Allowance(20 * MB, 200 * MB / DAY))


@lru_cache(maxsize=4096)
def neighbourhood(address: str) -> str:
    """One subscriber has a whole IPv6 /64, so it counts as one address."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))
    return address
