"""Every address of the site, taken from Django's own list so that a new one cannot be missed."""

import re

from django.urls import URLResolver, get_resolver


def _walk(patterns, prefix="/"):
    for entry in patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from _walk(entry.url_patterns, route)
        else:
            yield re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route)


def routes():
    """Such as `/t/{code}/book`. The admin's are left out, as is the API's own catch-all."""
    found = set(_walk(get_resolver().url_patterns))
    return sorted(route for route in found if not route.startswith("/admin/") and route != "/api/v1/")


POSTED = {
    "/api/v1/tables",
    "/api/v1/tables/{code}/players",
    "/api/v1/tables/{code}/claims",
    "/api/v1/tables/{code}/commands",
    "/api/v1/tables/{code}/reactions",
}


def readable(code, number=1):
    """The address of everything that can be read about a table and one of its games, by route."""
    return {
        route: route.format(code=code, number=number, player="p2")
        for route in routes()
        if route not in POSTED
    }
