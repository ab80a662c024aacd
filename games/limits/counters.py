"""The two kinds of count that a limit keeps, and what counts as one address."""

import ipaddress
import time
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any

from django.conf import settings
from django.core.signals import setting_changed

from games.protocol.errors import RateLimited


@cache
def enforced() -> bool:
    """Cached, since a move asks five times and Django's settings are slow to read."""
    return bool(settings.RATE_LIMITS)


setting_changed.connect(lambda **_: enforced.cache_clear(), weak=False)


class Allowance:
    """A token bucket for each key, kept as the time at which it will be full again."""

    def __init__(self, burst: int, per_second: float, message: str = "") -> None:
        self.burst, self.per_second = burst, per_second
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
        if enforced():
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


def address_of(scope: Mapping[str, Any]) -> str:
    """What an ASGI connection is counted against."""
    return neighbourhood((scope.get("client") or [""])[0])
