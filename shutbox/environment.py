"""Reads the environment for the settings. A value that cannot work is refused by name."""

import os
import secrets
import tempfile
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import to_language
from filelock import FileLock
from pydantic import AfterValidator, BeforeValidator, Field, HttpUrl, TypeAdapter

Seconds = Annotated[float, Field(ge=0, allow_inf_nan=False)]
WholeSeconds = Annotated[int, Field(ge=0)]
LogLevel = Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)]


def text(name: str) -> str:
    """A variable's raw text. django-environ would treat a password that starts with $ as a reference."""
    return os.environ.get(name, "").strip()


def read(name: str, kind: Any, default: Any, wanted: str) -> Any:
    """A variable, cast by pydantic. django-environ would read "sometimes" as off and "2m" as two seconds."""
    cast = TypeAdapter(kind).validate_python
    try:
        return environ.Env()(name, lambda value: cast(value.strip())) if text(name) else default
    except (ValueError, ImproperlyConfigured):  # Never repeat the value, which may hold a password.
        raise ImproperlyConfigured(f"{name} must be {wanted}.") from None


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    def parse(listed: str) -> list[IPv4Network | IPv6Network]:
        return [ip_network(item, strict=False) for item in listed.replace(",", " ").split()]

    wanted = "a list of addresses or networks, such as 127.0.0.1,10.0.0.0/8"
    return list(read(name, Annotated[str, AfterValidator(parse)], [], wanted))


def _url(name: str, schemes: set[str], example: str) -> str:
    def check(url: str) -> str:
        if urlsplit(url).scheme not in schemes or urlsplit(url).port == 0:
            raise ValueError
        return url

    wanted = f"like {example}, with any punctuation in the password percent-encoded"
    return str(read(name, Annotated[str, AfterValidator(check)], "", wanted))


def public_url() -> str:
    """The site's origin as a browser writes it: lower case, in ASCII, with no default port."""

    def origin(url: HttpUrl) -> str:
        if (url.path or "").strip("/") or url.query or url.fragment or url.username or url.port == 0:
            raise ValueError
        return str(url).rstrip("/?#")

    wanted = "like https://shutbox.example.org: a host, with no path after it"
    return str(read("SHUTBOX_PUBLIC_URL", Annotated[HttpUrl, AfterValidator(origin)], "", wanted))


def redis_url() -> str:
    return _url("REDIS_URL", {"redis", "rediss", "unix"}, "redis://:password@host:6379")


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
    """Write a new secret atomically and under a lock, since several processes may start together."""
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
    example = "postgres://user:password@host:5432/shutbox"
    if not (url := _url("DATABASE_URL", {"postgres", "postgresql", "sqlite"}, example)):
        return sqlite
    config: dict[str, Any] = environ.Env.db_url_config(url)
    if config.get("NAME") in (None, "", ":memory:"):
        raise ImproperlyConfigured(f"DATABASE_URL must end with the database's name, as in {example}.")
    if config["ENGINE"] == sqlite["ENGINE"]:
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
