"""The two tunnel programs: how each is started, and what its output means.

Neither has been run by the tests, only stand-ins. What is relied on, from each one's source and manual:

Tailscale 1.52 or later (cmd/tailscale/cli, ipn/ipnlocal/serve.go)
- `status --json` has `BackendState`, which is "Running" once it is signed in and connected.
- `funnel TARGET` prints "Available on the internet:" and then the address. The funnel ends with the process.
- If the account has not allowed Funnel, it prints an indented link at which to do so, and may wait there.
- On Linux, a user who is not its operator is told "Access denied".
- It keeps `Host`, and replaces `X-Forwarded-For` and `X-Forwarded-Proto`.

cloudflared (cmd/cloudflared/tunnel/quick_tunnel.go; Cloudflare's pages on Quick Tunnels and HTTP headers)
- `tunnel --url TARGET` logs a new address inside a box, and later "Registered tunnel connection".
- A quick tunnel does not work beside a configuration file, and it updates itself unless told not to.
- It carries 200 requests at once.
- Cloudflare keeps `Host`, sets `X-Forwarded-Proto`, and appends the caller to `X-Forwarded-For`.
"""

import json
import os
import re
import shutil
import subprocess
from abc import ABC, abstractmethod
from typing import ClassVar

from shutbox.operations.errors import CannotProceed

STATUS_SECONDS = 10


class Service(ABC):
    program: ClassVar[str]
    name: ClassVar[str]
    download: ClassVar[str]
    remark: ClassVar[str]  # For the console, under the address.

    def __init__(self, path: str) -> None:
        self.path = path

    @abstractmethod
    def command(self, target: str) -> list[str]:
        """The command that opens a tunnel to `target`. Refuses if that is known not to work."""

    @abstractmethod
    def address(self, output: str) -> str | None:
        """The public address, once the output so far shows that it works. Refuses if it never will."""

    @abstractmethod
    def failure(self, output: str) -> CannotProceed:
        """For a program that ended, or went quiet, with no address."""


class Tailscale(Service):
    program, name, download = "tailscale", "Tailscale Funnel", "https://tailscale.com/download"
    remark = (
        "Tailscale keeps this address the same from week to week. A new one can take ten minutes to work."
    )

    def command(self, target: str) -> list[str]:
        if (state := self._state()) is None:
            raise _or_cloudflare("Tailscale is not running: start its app or service")
        if state != "Running":
            raise _or_cloudflare("Tailscale is signed out or disconnected: run `tailscale up`")
        return [self.path, "funnel", target]

    def _state(self) -> str | None:
        try:
            asked = [self.path, "status", "--json"]
            status = subprocess.run(asked, capture_output=True, timeout=STATUS_SECONDS, check=False)  # noqa: S603
            return str(json.loads(status.stdout)["BackendState"])
        except (subprocess.TimeoutExpired, ValueError, KeyError):
            return None

    def address(self, output: str) -> str | None:
        if found := re.search(r"Available on the internet:\s+(https://[\w.:-]+)/?\s", output):
            return found[1]
        if found := re.search(r"^ +(https://\S+)\s", output, re.MULTILINE):
            raise _or_cloudflare(f"Your Tailscale account has not allowed Funnel: allow it at {found[1]}")
        return None

    def failure(self, output: str) -> CannotProceed:
        if "Access denied" in output:
            return CannotProceed(
                "Tailscale takes no orders from this user: run `sudo tailscale set --operator=$USER` once."
            )
        if "already exists" in output:
            return _or_cloudflare(
                "Tailscale is serving something else: stop what `tailscale funnel status` lists"
            )
        return _or_cloudflare(f"Tailscale opened no funnel ({_complaint(output)}): mend that")


class Cloudflare(Service):
    program, name = "cloudflared", "a Cloudflare quick tunnel"
    download = "https://github.com/cloudflare/cloudflared/releases"
    remark = (
        "This address will change each time the tunnel starts. It holds 200 connections at once,\n"
        "so plan on 100 phones at most. With Tailscale installed, the address would stay the same."
    )

    def command(self, target: str) -> list[str]:
        return [self.path, "tunnel", "--no-autoupdate", "--config", os.devnull, "--url", target]

    def address(self, output: str) -> str | None:
        found = re.search(r"\|\s+(https://[\w.:-]+)\s+\|", output)
        return found[1] if found and "Registered tunnel connection" in output else None

    def failure(self, output: str) -> CannotProceed:
        if "429 Too Many Requests" in output:
            return CannotProceed(
                "Cloudflare has had too many requests from here: try again in a few minutes."
            )
        return CannotProceed(
            f"Cloudflare opened no tunnel ({_complaint(output)}): "
            "check that this computer is online and may call out on port 7844."
        )


SERVICES: dict[str, type[Service]] = {"tailscale": Tailscale, "cloudflare": Cloudflare}  # The better first.


def find(wanted: str | None) -> Service:
    """The service of this name, or else the first whose program is installed."""
    kinds = [SERVICES[wanted]] if wanted else list(SERVICES.values())
    for kind in kinds:
        if path := shutil.which(kind.program):
            return kind(path)
    choices = " or ".join(f"`{kind.program}` ({kind.download})" for kind in kinds)
    raise CannotProceed(f"To go online, install {choices}, and see that it is on your PATH.")


def _or_cloudflare(advice: str) -> CannotProceed:
    return CannotProceed(f"{advice} and try again, or use `--online cloudflare`.")


def _complaint(output: str) -> str:
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    errors = [line for line in lines if re.search(r"\bERR\b|[Ee]rror|[Ff]ailed", line)]
    return (errors or lines or ["it said nothing"])[-1][:300]
