"""Telling our own pages from other sites'."""

from urllib.parse import urlsplit

from django.conf import settings


def is_ours(origin: str, host: str) -> bool:
    """Compared with Host rather than a list, since a pub's server has whatever address it was given."""
    if settings.PUBLIC_URL and origin.lower() == settings.PUBLIC_URL.lower():
        return True
    try:
        parts = urlsplit(origin)
    except ValueError:
        return False
    schemes = ("https",) if settings.PUBLIC_URL.startswith("https:") else ("http", "https")
    return parts.scheme in schemes and bool(host) and parts.netloc.lower() == host.lower()
