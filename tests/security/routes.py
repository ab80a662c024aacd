"""Every address of the site, taken from Django's own list so that a new one cannot be missed."""

import re
import time

from django.urls import URLResolver, get_resolver

from games.web.api.root import api
from tests.security.scene import Scene


def _walk(patterns, prefix="/"):
    for entry in patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from _walk(entry.url_patterns, route)
        else:
            yield re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route)


def routes():
    """Such as `/t/{code}/book`. Left out are the admin's, and the catch-alls for wrong addresses."""
    found = {
        route.replace("/language/{code}", "/language/en-gb") for route in _walk(get_resolver().url_patterns)
    }
    return sorted(route for route in found if not route.startswith(("/admin/", "/^")) and route != "/api/v1/")


def _operations():
    for _prefix, router in api._routers:
        for path, view in router.path_operations.items():
            yield from ((f"/api/v1{path}", operation) for operation in view.operations)


POSTED = {route for route, operation in _operations() if operation.methods != ["GET"]}
ONLY_POSTED = POSTED - {route for route, operation in _operations() if "GET" in operation.methods}
# Those that only our own pages call, and that the OpenAPI document leaves out.
UNLISTED = {route for route, operation in _operations() if not operation.include_in_schema}


def plan_a_night(scene):
    """For tomorrow, so that the table has a calendar to read."""
    starts_at = int(time.time() + 24 * 3600) * 1000
    scene.do("host", "plan_night", starts_at=starts_at, ends_at=starts_at + 3_600_000, break_s=60)


def after_a_game(server):
    """A table at which every route has something to show."""
    scene = Scene(server, stakes={"round": 5})
    scene.do("host", "start")
    scene.do("seat", "roll", step=scene.turn["step"], dice=2)
    scene.do("host", "end_game")
    plan_a_night(scene)
    return scene


def readable(code, number=1):
    """The address of everything that can be read about a table and one of its games, by route."""
    return {
        route: route.format(code=code, number=number, player="p2")
        for route in routes()
        if route not in ONLY_POSTED
    }
