"""Reads the environment for the settings. A value that cannot work is refused by name."""

import ipaddress
import math
import os
import secrets
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import to_language
from filelock import FileLock

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

SWITCH = {"on": True, "true": True, "yes": True, "1": True}
SWITCH |= {"off": False, "false": False, "no": False, "0": False}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def choice(name: str, default: str, allowed: list[str]) -> str:
    value = text(name).lower() or default
    if value not in allowed:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(allowed)}, not {value!r}.")
    return value


def switch(name: str, *, default: bool) -> bool:
    value = text(name).lower()
    if value and value not in SWITCH:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return SWITCH.get(value, default)


def seconds(name: str, default: float) -> float:
    with suppress(ValueError):
        value = float(text(name) or default)
        if 0 <= value < math.inf:
            return value
    raise ImproperlyConfigured(f"{name} must be a number of seconds, not {text(name)!r}.")


def networks(name: str) -> tuple[Network, ...]:
    try:
        return tuple(
            ipaddress.ip_network(item, strict=False) for item in text(name).replace(",", " ").split()
        )
    except ValueError as error:
        raise ImproperlyConfigured(
            f"{name} must list addresses or networks, such as 127.0.0.1,10.0.0.0/8: {error}."
        ) from None


def _url(name: str, schemes: set[str], example: str) -> SplitResult:
    """The refusal never repeats the value, which may hold a password."""
    with suppress(ValueError):
        parts = urlsplit(text(name))
        if parts.scheme in schemes and parts.port != 0:
            return parts
    raise ImproperlyConfigured(
        f"{name} must look like {example}. Percent-encode any punctuation in a password."
        if "@" in example
        else f"{name} must look like {example}."
    )


def public_url() -> str:
    """The site's origin as a browser writes it: lower case, in ASCII, with no default port."""
    name, example = "SHUTBOX_PUBLIC_URL", "https://shutbox.example.org"
    if not text(name):
        return ""
    parts = _url(name, {"http", "https"}, example)
    with suppress(UnicodeError):
        host = (parts.hostname or "").encode("idna").decode()
        extras = parts.path.strip("/") or parts.query or parts.fragment or parts.username or " " in host
        if host and not extras:
            port = "" if parts.port in (None, 443 if parts.scheme == "https" else 80) else f":{parts.port}"
            return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{port}"
    raise ImproperlyConfigured(f"{name} must look like {example}: a host, with no path after it.")


def redis_url() -> str:
    if text("REDIS_URL"):
        _url("REDIS_URL", {"redis", "rediss", "unix"}, "redis://:password@host:6379")
    return text("REDIS_URL")


def data_dir() -> Path:
    folder = Path(text("SHUTBOX_DATA_DIR") or platformdirs.user_data_dir("shutbox", appauthor=False))
    folder = folder.expanduser().absolute()
    try:
        # Only the owner may look in: the database holds the seeds of games in play.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(_unusable(folder, error)) from None
    return folder


def _unusable(folder: Path, error: OSError) -> str:
    return f"{folder} cannot be the data folder: {error.strerror}. Choose another with --data-dir."


def secret_key(folder: Path) -> str:
    if given := text("SHUTBOX_SECRET_KEY"):
        return given
    path = folder / "secret-key"
    try:
        if not path.exists():
            _make_secret(path)
        kept = path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(_unusable(folder, error)) from None
    if not kept:
        raise ImproperlyConfigured(f"{path} is empty. Delete it, and a new secret will be made.")
    return kept


def _make_secret(path: Path) -> None:
    """Of several processes that start together one wins, and none can read half a secret."""
    with FileLock(path.with_suffix(".lock")):
        if path.exists():
            return
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(path)


def database(folder: Path) -> dict[str, Any]:
    """The engine and its address, from DATABASE_URL or else a file in the data folder."""
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(folder / "shutbox.sqlite3")}
    if not text("DATABASE_URL"):
        return sqlite
    example = "postgres://user:password@host:5432/shutbox"
    parts = _url("DATABASE_URL", {"postgres", "postgresql", "sqlite"}, example)
    config: dict[str, Any] = environ.Env.db_url_config(text("DATABASE_URL"))
    if config.get("NAME") in (None, "", ":memory:"):
        raise ImproperlyConfigured(f"DATABASE_URL must end with the database's name, as in {example}.")
    if parts.scheme == "sqlite":
        return sqlite | {"NAME": str(Path(config["NAME"]).absolute())}
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise ImproperlyConfigured(
            "DATABASE_URL names PostgreSQL, whose driver is missing. "
            'Install Shutbox with its extra: pip install ".[postgres]" in a copy of the source.'
        )
    return config


def translations(folder: Path) -> list[tuple[str, str]]:
    """The languages that have a compiled catalogue in `folder`."""
    codes = sorted({to_language(path.parent.parent.name) for path in folder.glob("*/LC_MESSAGES/*.mo")})
    return [(code, code) for code in codes]
