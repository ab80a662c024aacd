"""Reading a link as a person typed it."""

from contextlib import suppress

from pydantic import HttpUrl, ValidationError

from games.engine.errors import Invalid
from games.engine.errors import gettext_noop as _

MAX_LINK = 300


def clean_link(typed: str) -> str:
    return _https(
        typed, _("A payment link starts with https://, names a website, and has at most %(most)s characters.")
    )


def clean_call_link(typed: str) -> str:
    return _https(
        typed, _("A link starts with https://, names a website, and has at most %(most)s characters.")
    )


def _https(typed: str, refusal: str) -> str:
    """Parse and normalise a link as a browser would, so that the site shown is the one that opens."""
    if len(text := typed.strip()) <= MAX_LINK and " " not in text:
        with suppress(ValidationError):
            url = HttpUrl(text if ":" in text else f"https://{text}")
            if url.scheme == "https" and "." in (url.host or "") and not (url.username or url.password):
                return str(url)
    raise Invalid(refusal, most=MAX_LINK)
