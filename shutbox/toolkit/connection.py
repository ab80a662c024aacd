"""Requests to a server's HTTP interface, sent again for as long as that might help."""

import json
import re
import time
from dataclasses import dataclass
from http.client import HTTPException
from random import uniform
from typing import Any, Self
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

from games.engine.errors import Invalid, Refusal

TIMEOUT_S = 30  # A server holds a poll for 20 s at most.
FIRST_PAUSE_S, LONGEST_PAUSE_S = 0.1, 2
PASSING = (408, 429, 500, 502, 503, 504)


class Refused(Refusal):
    """The server's own code and sentence, or `unavailable` if it could not be reached."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code  # type: ignore[misc]

    def __reduce__(self) -> tuple[type[Self], tuple[str, str]]:
        """So that it can come back from a bot in a pool of processes."""
        return type(self), (self.code, self.message)


@dataclass(slots=True, repr=False)
class Connection:
    url: str
    token: str | None = None

    def __post_init__(self) -> None:
        try:
            parts = urlsplit(self.url)
            valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
            valid = valid and re.fullmatch(r"[!-~]*", parts.path) and not (parts.query or parts.fragment)
        except (ValueError, AttributeError, TypeError):
            valid = False
        if not valid:
            raise Invalid(f"{self.url!r} is not a server's address, like http://localhost:8000.")

    def call(self, path: str, body: object = None, *, patience_s: float) -> Any:
        """A body must carry an `id`, so that it takes effect once however often it is sent."""
        pause, give_up = FIRST_PAUSE_S, None
        while True:
            try:
                return self._once(path, body)
            except Refused as refusal:
                give_up = give_up or time.monotonic() + patience_s
                if refusal.code not in ("unavailable", "rate_limited") or time.monotonic() >= give_up:
                    raise
            time.sleep(uniform(pause / 2, pause))  # noqa: S311 - So that many bots do not return at once.
            pause = min(2 * pause, LONGEST_PAUSE_S)

    def _once(self, path: str, body: object) -> Any:
        request = Request(f"{self.url.rstrip('/')}/api/v1{path}")  # noqa: S310 - Only http and https.
        if body is not None:
            request.data = json.dumps(body).encode()
            request.add_header("Content-Type", "application/json")
        if self.token:
            request.add_unredirected_header("Authorization", f"Bearer {self.token}")
        try:
            status, text = _send(request)
        except (OSError, HTTPException) as error:
            raise Refused("unavailable", f"{self.url} cannot be reached: {error}") from error
        try:
            answer = json.loads(text)
            if status < 300:
                return answer
            raise Refused(answer["code"], answer["message"])
        except (ValueError, KeyError, TypeError):  # A proxy's page, or another site's.
            code = "unavailable" if status in PASSING else "not_found"
            raise Refused(code, f"{self.url} did not answer as a Shutbox server (HTTP {status}).") from None


def _send(request: Request) -> tuple[int, bytes]:
    try:
        response = urlopen(request, timeout=TIMEOUT_S)  # noqa: S310
    except HTTPError as error:
        response = error
    with response:
        return response.status, response.read()
